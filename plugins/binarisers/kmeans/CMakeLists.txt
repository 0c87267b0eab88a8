bni_add_plugin(kmeans SOURCES plugin.cpp)
