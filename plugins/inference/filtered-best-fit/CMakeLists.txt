bni_add_plugin(filtered-best-fit SOURCES plugin.cpp)
