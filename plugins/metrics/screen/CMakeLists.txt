bni_add_plugin(screen SOURCES plugin.cpp)
