bni_add_plugin(basc-b SOURCES plugin.cpp)
