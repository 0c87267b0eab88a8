bni_add_plugin(aten SOURCES plugin.cpp annealing.cpp)
