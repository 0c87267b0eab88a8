bni_add_plugin(probabilistic SOURCES plugin.cpp)
