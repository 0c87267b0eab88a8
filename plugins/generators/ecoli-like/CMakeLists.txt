bni_add_plugin(ecoli-like SOURCES plugin.cpp)
