find_library(CADICAL_LIBRARY cadical REQUIRED)
bni_add_plugin(synchronous
  SOURCES cycles.cpp exhaustive.cpp formula.cpp plugin.cpp sat_search.cpp
  LINK ${CADICAL_LIBRARY})
