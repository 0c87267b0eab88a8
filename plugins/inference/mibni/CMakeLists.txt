bni_add_plugin(mibni SOURCES gate.cpp plugin.cpp)
