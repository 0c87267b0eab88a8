find_package(hwy REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
bni_add_plugin(bayes SOURCES ${sources} LINK hwy::hwy)
# Highway compiles these files once per instruction set, by including them again.
target_include_directories(bayes PRIVATE .)
set_source_files_properties(kernels.cpp series/vector_loops.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(bayes PRIVATE -fno-math-errno)
