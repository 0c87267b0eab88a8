set(targets fuzz_reader.cpp data_targets.cpp plugin_targets.cpp study_targets.cpp)
# Any other build only compiles them, so that the linters cover them and they cannot rot.
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  find_package(pugixml REQUIRED)
  set(plugin_readers inference/external/answers.cpp simulators/kinetic/model.cpp
    simulators/kinetic/perturbations.cpp simulators/kinetic/sbml_reader.cpp
    simulators/kinetic/sbml_writer.cpp)
  list(TRANSFORM plugin_readers PREPEND ${PROJECT_SOURCE_DIR}/plugins/)
  add_executable(fuzz_reader ${targets} ${plugin_readers})
  target_link_libraries(fuzz_reader PRIVATE pugixml::pugixml)
  target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_reader OBJECT ${targets})
endif()
target_include_directories(fuzz_reader PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz_reader PRIVATE bni_study)
