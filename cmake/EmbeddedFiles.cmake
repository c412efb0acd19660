# Generates embedded.cc in the current build folder, from the built-in datasets and any files that
# match the further patterns.
function(searchbench_embed)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN} "${PROJECT_SOURCE_DIR}/datasets/*")
  list(TRANSFORM names PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT embedded.cc
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${names}"
            -DOUTPUT=embedded.cc -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${paths} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    VERBATIM)
  set_source_files_properties(embedded.cc PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
