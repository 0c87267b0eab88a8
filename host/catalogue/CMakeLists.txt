add_library(bni_catalogue STATIC data_catalogue.cpp)
target_link_libraries(bni_catalogue PUBLIC bni_support PRIVATE nlohmann_json::nlohmann_json)

set(catalogue ${PROJECT_SOURCE_DIR}/datasets/catalogue.json)
configure_file(${catalogue} ${PROJECT_BINARY_DIR}/${BNI_SHARE_DIR}/catalogue.json COPYONLY)

# A program of its own, because libcurl and libarchive would slow the start of every command.
find_package(CURL REQUIRED)
find_package(LibArchive REQUIRED)
add_executable(bni-download download/main.cpp download/archive.cpp download/web.cpp)
target_link_libraries(bni-download PRIVATE bni_catalogue CURL::libcurl LibArchive::LibArchive)
set_target_properties(bni-download PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BNI_WORKER_DIR})

install(FILES ${catalogue} DESTINATION ${BNI_SHARE_DIR})
install(TARGETS bni-download DESTINATION ${BNI_WORKER_DIR})
