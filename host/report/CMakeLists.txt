bni_host_module(bni_study)

# Debian ships Vega as separate modules. These are the ones that the charts need, each after those
# that it requires; page/charts.js joins them.
find_path(VEGA_DIR vega-view.min.js PATHS /usr/share/javascript/vega REQUIRED)
set(bundle "const vegaModules = {};\n")
foreach(module IN ITEMS util canvas statistics time format loader dataflow expression
    event-selector scale scenegraph selection functions parser runtime view transforms
    view-transforms encode)
  file(READ ${VEGA_DIR}/vega-${module}.min.js source)
  string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" source "${source}")
  string(REPLACE selection selections name vega-${module})
  string(APPEND bundle "(function (module, exports, require) {${source}\n})"
    "({}, vegaModules['${name}'] = {}, (name) => vegaModules[name]);\n")
endforeach()

set(pages ${PROJECT_BINARY_DIR}/${BNI_SHARE_DIR}/report)
file(WRITE ${pages}/vega.js
  "/* Vega, copyright University of Washington Interactive Data Lab, BSD-3-Clause licence.\n"
  " * It includes parts of D3, copyright Mike Bostock, ISC licence. */\n" "${bundle}")
file(GLOB parts CONFIGURE_DEPENDS page/*)
foreach(part IN LISTS parts)
  configure_file(${part} ${pages}/ COPYONLY)
endforeach()
install(DIRECTORY ${pages} DESTINATION ${BNI_SHARE_DIR})
