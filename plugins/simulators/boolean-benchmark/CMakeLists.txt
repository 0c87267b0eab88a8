bni_add_plugin(boolean-benchmark SOURCES plugin.cpp knockouts.cpp)
