bni_add_plugin(basc-a SOURCES plugin.cpp)
