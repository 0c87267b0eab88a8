bni_add_plugin(aten SOURCES annealing.cpp plugin.cpp)
