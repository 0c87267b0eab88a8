find_package(CLI11 REQUIRED)
bni_host_module(bni_pipeline)
target_link_libraries(bni_cli PRIVATE CLI11::CLI11)
# CLI11 is slow to compile and changes least, so it keeps a translation unit to itself.
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
