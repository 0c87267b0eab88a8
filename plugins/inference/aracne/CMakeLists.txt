bni_add_plugin(aracne SOURCES plugin.cpp)
