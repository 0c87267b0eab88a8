find_package(hwy REQUIRED)
bni_add_plugin(best-fit SOURCES plugin.cpp kernels.cpp LINK hwy::hwy)
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
