# The tests choose Highway's instruction set for the plugins that they load.
find_package(hwy REQUIRED)
target_link_libraries(test_plugins_inference PRIVATE hwy::hwy)

# A kernel that is tested on its own, beside its plain twin.
target_sources(test_plugins_inference PRIVATE ${PROJECT_SOURCE_DIR}/plugins/inference/cellnopt/fit.cpp)
