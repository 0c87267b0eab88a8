# These tests reach inside the plugin, through the objects that it is built from.
find_package(hwy REQUIRED)
target_link_libraries(test_plugins_bayes PRIVATE $<TARGET_OBJECTS:bayes> hwy::hwy)
add_dependencies(test_plugins_bayes bayes)
