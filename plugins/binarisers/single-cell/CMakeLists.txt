bni_add_plugin(single-cell SOURCES plugin.cpp)
