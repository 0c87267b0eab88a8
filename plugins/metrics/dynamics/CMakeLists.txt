bni_add_plugin(dynamics SOURCES plugin.cpp)
