# Commands tie all the other modules together.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/host ../*/CMakeLists.txt)
list(TRANSFORM modules REPLACE "(.*)/CMakeLists.txt" "bni_\\1")
list(REMOVE_ITEM modules bni_commands)
bni_host_module(${modules})
# They only orchestrate, so their build time matters more than their speed.
target_compile_options(bni_commands PRIVATE -O1)

add_executable(bni main.cpp)
target_link_libraries(bni PRIVATE bni_commands)
add_dependencies(bni bni-worker bni-download)

add_executable(bni-manual manual/main.cpp)
target_link_libraries(bni-manual PRIVATE bni_commands)
set_target_properties(bni-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
add_custom_command(TARGET bni-manual POST_BUILD COMMAND bni-manual
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
