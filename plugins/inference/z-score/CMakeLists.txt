bni_add_plugin(z-score SOURCES plugin.cpp)
