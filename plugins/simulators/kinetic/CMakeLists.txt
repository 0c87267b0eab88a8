find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(pugixml REQUIRED)
# SUNDIALS' own package file demands MPI and every solver that the distribution has built.
find_library(CVODE_LIBRARY sundials_cvode REQUIRED)
find_path(CVODE_INCLUDE_DIR cvode/cvode.h REQUIRED)

bni_add_plugin(kinetic
  SOURCES circuit.cpp draw.cpp kernels.cpp measurement.cpp model.cpp ode.cpp
          perturbations.cpp plan.cpp plugin.cpp
          sbml_reader.cpp sbml_writer.cpp sde.cpp solver.cpp vector_operations.cpp
  LINK ${CVODE_LIBRARY} fmt::fmt hwy::hwy pugixml::pugixml)
target_include_directories(kinetic SYSTEM PRIVATE ${CVODE_INCLUDE_DIR})
# Highway compiles kernels.cpp once per instruction set, by including it again.
target_include_directories(kinetic PRIVATE .)
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(kinetic PRIVATE -fopenmp-simd)
