bni_add_plugin(barabasi-albert SOURCES plugin.cpp)
