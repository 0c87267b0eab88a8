bni_add_plugin(gaussian-mixture SOURCES plugin.cpp)
