# The tests choose Highway's instruction set for the plugins that they load.
find_package(hwy REQUIRED)
target_link_libraries(test_plugins_inference PRIVATE hwy::hwy)
