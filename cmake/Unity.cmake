# Compiling and linting a small file is nearly all headers, so a unity build takes each top folder
# of a target as one unit. The builds that are always made whole, for the linter and the sanitizers,
# take all of a program's tests as one. File-local names must be unique within a unit.
function(searchbench_units target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(CMAKE_UNITY_BUILD AND source MATCHES "_test\\.cc$")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP tests)
    elseif(IS_ABSOLUTE "${source}")
      file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
      string(REGEX REPLACE "[/.].*" "" folder "${path}")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()
