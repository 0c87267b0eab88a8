bni_add_plugin(structure SOURCES plugin.cpp ranking.cpp)
