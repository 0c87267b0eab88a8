bni_add_plugin(rule-search SOURCES plugin.cpp)
