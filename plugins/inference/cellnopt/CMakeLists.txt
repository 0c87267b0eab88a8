bni_add_plugin(cellnopt SOURCES design.cpp fit.cpp plugin.cpp scaffold.cpp search.cpp)
