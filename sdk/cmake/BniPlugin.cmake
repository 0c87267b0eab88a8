# bni_add_plugin(<id> SOURCES <file>... [LINK <library>...])
#
# Builds <id>.so as the target <id>. The library exports bni_plugin_entry alone, so plugins cannot
# clash, and a missing symbol fails the link and not a later load.
function(bni_add_plugin id)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "" "SOURCES;LINK")
  add_library(${id} MODULE ${plugin_SOURCES})
  target_link_libraries(${id} PRIVATE bni::sdk ${plugin_LINK})
  set_target_properties(${id} PROPERTIES
    PREFIX ""
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  # Hidden visibility alone still exports the standard library's instantiations.
  target_link_options(${id} PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
  # A sanitiser's run-time library lives in the program, so its symbols stay undefined here.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
    target_link_options(${id} PRIVATE "LINKER:-z,defs")
  endif()
  # Baseline x86-64 counts bits by a library call; every such processor since 2008 has POPCNT.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${id} PRIVATE -mpopcnt)
  endif()
endfunction()
