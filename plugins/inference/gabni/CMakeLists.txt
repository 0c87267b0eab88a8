bni_add_plugin(gabni SOURCES evolution.cpp table_error.cpp plugin.cpp)
