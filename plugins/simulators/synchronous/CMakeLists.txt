bni_add_plugin(synchronous SOURCES plugin.cpp)
