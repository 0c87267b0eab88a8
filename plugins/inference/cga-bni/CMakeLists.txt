bni_add_plugin(cga-bni
  SOURCES breeder.cpp constraints.cpp founders.cpp paths.cpp plugin.cpp random_starts.cpp)
