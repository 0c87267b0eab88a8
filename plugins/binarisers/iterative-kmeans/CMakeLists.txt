bni_add_plugin(iterative-kmeans SOURCES plugin.cpp)
