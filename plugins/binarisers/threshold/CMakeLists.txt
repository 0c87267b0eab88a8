bni_add_plugin(threshold SOURCES plugin.cpp)
