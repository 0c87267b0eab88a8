bni_add_plugin(rfbfe SOURCES plugin.cpp)
