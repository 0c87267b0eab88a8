bni_add_plugin(mibni SOURCES plugin.cpp gate.cpp)
