bni_add_plugin(gabni SOURCES plugin.cpp table_error.cpp evolution.cpp)
