cmake_minimum_required(VERSION 3.25)
project(my-plugin LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(bni REQUIRED)
bni_add_plugin(my-plugin SOURCES plugin.cpp)

enable_testing()
add_test(NAME conformance COMMAND bni::bni plugins check $<TARGET_FILE:my-plugin>)
