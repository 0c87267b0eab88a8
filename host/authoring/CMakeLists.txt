bni_host_module(bni_pipeline)
target_link_libraries(bni_authoring PRIVATE Boost::headers)
target_compile_definitions(bni_authoring PRIVATE BOOST_DLL_USE_STD_FS)

# The examples are the templates of `bni plugins new`.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples/plugins/*)
foreach(example IN LISTS examples)
  configure_file(${PROJECT_SOURCE_DIR}/${example} ${PROJECT_BINARY_DIR}/${BNI_SHARE_DIR}/${example} COPYONLY)
endforeach()
