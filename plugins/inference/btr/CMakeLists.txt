bni_add_plugin(btr SOURCES logic.cpp plugin.cpp score.cpp)
