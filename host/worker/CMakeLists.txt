find_package(cereal REQUIRED)
bni_host_module(bni_runtime Threads::Threads)
target_link_libraries(bni_worker PRIVATE cereal::cereal)

add_executable(bni-worker main.cpp)
target_link_libraries(bni-worker PRIVATE bni_worker)
set_target_properties(bni-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BNI_WORKER_DIR})
