# find_package(bni) gives the targets bni::sdk and bni::bni, and the function bni_add_plugin().
include(${CMAKE_CURRENT_LIST_DIR}/bniTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/BniPlugin.cmake)
