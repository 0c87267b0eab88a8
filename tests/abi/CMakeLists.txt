# A field that is appended into padding would leave a struct's size unchanged.
add_library(abi_layout OBJECT layout.c)
target_link_libraries(abi_layout PRIVATE bni::sdk)
target_compile_options(abi_layout PRIVATE -Wpadded)

# The C example on the header of version 1.0, which stays in v1/ as it was released.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/abi/built)
bni_add_plugin(frozen_v1 SOURCES ${PROJECT_SOURCE_DIR}/examples/plugins/c/inference.c)
target_include_directories(frozen_v1 BEFORE PRIVATE v1)
add_dependencies(test_abi abi_layout frozen_v1)

# Every example, each in a folder of its own, since they share an id.
foreach(language IN ITEMS c cpp)
  foreach(kind IN ITEMS inference binariser simulator metric generator)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/abi/${language}-${kind})
    bni_add_plugin(example_${language}_${kind} SOURCES ${PROJECT_SOURCE_DIR}/examples/plugins/${language}/${kind}.${language})
    add_dependencies(test_abi example_${language}_${kind})
  endforeach()
endforeach()
