# searchbench_add_plugin(NAME SOURCE...) makes NAME.so, for `searchbench --plugin`.
function(searchbench_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE searchbench::headers)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # It is measured against code that is optimised, so it is too unless the build says otherwise.
  target_compile_options(${name} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
endfunction()
