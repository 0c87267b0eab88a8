bni_host_module(bni_plugins)
target_link_libraries(bni_runtime PRIVATE Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(bni_runtime PRIVATE BOOST_DLL_USE_STD_FS)
