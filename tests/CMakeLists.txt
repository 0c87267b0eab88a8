find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests spend their time in the code under test, so optimising them would only slow the build.
set(CMAKE_CXX_FLAGS_RELEASE -O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(test_support STATIC support/harness.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC bni_worker GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
add_dependencies(test_support bni-worker)
# Relative to the test programs, so that a compiler cache can serve several checkouts.
file(RELATIVE_PATH source_from_build ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE BNI_SOURCE_FROM_BUILD="${source_from_build}")

# Sanitisers make stack frames many times larger, too large for a rule nested to the limit.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(launcher prlimit --stack=67108864:)
endif()

# One program for each folder of *_test.cpp files, linked with the host module that it mirrors.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME module)
  string(REPLACE / _ program test_${folder})
  if(NOT TARGET ${program})
    add_executable(${program})
    target_link_libraries(${program} PRIVATE test_support $<TARGET_NAME_IF_EXISTS:bni_data>
      $<TARGET_NAME_IF_EXISTS:bni_models>)
    if(folder MATCHES "^host/" AND NOT module STREQUAL commands)
      target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:bni_${module}>)
    endif()
    add_test(NAME ${program} COMMAND ${launcher} $<TARGET_FILE:${program}>)
  endif()
  target_sources(${program} PRIVATE ${source})
endforeach()

# A folder's own CMakeLists.txt adds what else its tests need.
bni_add_folders(*)
bni_add_folders(*/*)
