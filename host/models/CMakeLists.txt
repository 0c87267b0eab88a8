find_package(pugixml REQUIRED)
bni_host_module(bni_tables pugixml::pugixml)
