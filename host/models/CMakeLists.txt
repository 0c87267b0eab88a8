find_package(pugixml REQUIRED)
bni_host_module(bni_support bni_data pugixml::pugixml)
