find_package(ZLIB REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET GLOBAL nettle)
bni_host_module(nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::nettle)
target_link_libraries(bni_support PRIVATE TBB::tbb Threads::Threads)
target_compile_definitions(bni_support PRIVATE
  BNI_VERSION="${PROJECT_VERSION}" BNI_PLUGIN_DIR="${BNI_PLUGIN_DIR}"
  BNI_WORKER_DIR="${BNI_WORKER_DIR}" BNI_SHARE_DIR="${BNI_SHARE_DIR}")
