bni_add_plugin(asynchronous SOURCES plugin.cpp)
