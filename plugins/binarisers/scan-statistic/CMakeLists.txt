bni_add_plugin(scan-statistic SOURCES plugin.cpp)
