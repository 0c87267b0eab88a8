cmake_minimum_required(VERSION 3.25)
project(bni VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Infers Boolean models of gene regulation and compares the methods that do so")

option(BNI_BUILD_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# Off under sanitisers, which make GCC warn falsely within the standard library.
option(CMAKE_COMPILE_WARNING_AS_ERROR "Treat warnings as errors" ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# The build tree has the layout of an installation, so programs find their parts in the same way.
set(BNI_PLUGIN_DIR lib/bni/plugins)
set(BNI_WORKER_DIR libexec/bni)
set(BNI_SHARE_DIR share/bni)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Folders.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(sdk)
add_subdirectory(host)
add_subdirectory(plugins)
include(cmake/Install.cmake)
if(BNI_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
