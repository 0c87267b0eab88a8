find_package(ZLIB REQUIRED)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET GLOBAL nettle)
bni_host_module(nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::nettle)
target_compile_definitions(bni_support PRIVATE
  BNI_VERSION="${PROJECT_VERSION}" BNI_PLUGIN_DIR="${BNI_PLUGIN_DIR}"
  BNI_WORKER_DIR="${BNI_WORKER_DIR}" BNI_SHARE_DIR="${BNI_SHARE_DIR}")
