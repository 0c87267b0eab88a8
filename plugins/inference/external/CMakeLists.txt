find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
bni_add_plugin(external SOURCES plugin.cpp job_files.cpp program.cpp answers.cpp
  LINK fmt::fmt nlohmann_json::nlohmann_json)
