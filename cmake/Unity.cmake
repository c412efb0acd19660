# Compiling and linting a small file is nearly all headers, so a unity build takes each top folder
# of a target as one unit. File-local names must be unique within a unit.
function(searchbench_units target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(IS_ABSOLUTE "${source}")
      file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
      string(REGEX REPLACE "[/.].*" "" folder "${path}")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()
