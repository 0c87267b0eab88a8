bni_add_plugin(dyngenie3 SOURCES plugin.cpp)
