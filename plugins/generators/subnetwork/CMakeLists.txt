bni_add_plugin(subnetwork SOURCES plugin.cpp)
