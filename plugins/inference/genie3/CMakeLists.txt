bni_add_plugin(genie3 SOURCES plugin.cpp)
