add_library(bni_sdk INTERFACE)
add_library(bni::sdk ALIAS bni_sdk)
set_target_properties(bni_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(bni_sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
target_compile_features(bni_sdk INTERFACE cxx_std_20 c_std_11)
target_link_libraries(bni_sdk INTERFACE m)

include(cmake/BniPlugin.cmake)
