find_package(Boost 1.74 REQUIRED CONFIG)
bni_add_plugin(bc3net SOURCES plugin.cpp LINK Boost::headers)
