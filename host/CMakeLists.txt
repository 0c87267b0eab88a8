# -O3 makes the host no faster, and its build much slower.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# bni_host_module(<library>...): the .cpp files of this folder as the library bni_<folder>.
function(bni_host_module)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main.cpp$")
  add_library(bni_${folder} STATIC ${sources})
  target_include_directories(bni_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/host)
  target_link_libraries(bni_${folder} PUBLIC bni::sdk fmt::fmt ${ARGN})
endfunction()

bni_add_folders(*)
