bni_add_plugin(edge-detector SOURCES plugin.cpp)
