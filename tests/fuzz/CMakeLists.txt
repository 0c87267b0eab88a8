# Any other build only compiles it, so that the linters cover it and it cannot rot.
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  add_executable(fuzz_reader fuzz_reader.cpp)
  target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_reader OBJECT fuzz_reader.cpp)
endif()
target_link_libraries(fuzz_reader PRIVATE bni_data bni_models)
