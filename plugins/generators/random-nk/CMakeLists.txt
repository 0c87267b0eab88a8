bni_add_plugin(random-nk SOURCES plugin.cpp)
