searchbench_embed(experiments/*.toml */*.css */*.html */*.js cli/help/completion.*sh)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "^-W|^--param=ggc")
string(JOIN " " flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${options})
add_custom_target(
  searchbench_commit
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}"
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" "-DFLAGS=${flags}"
          -DOUTPUT=commit.cc -P "${PROJECT_SOURCE_DIR}/cmake/Commit.cmake"
  BYPRODUCTS commit.cc
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_test\\.cc$|/harness/(microbench|testing)/|/cli/main\\.cc$")
set(cli_sources ${sources})
list(FILTER cli_sources INCLUDE REGEX "/harness/(cli|gate)/")
set(record_sources ${sources})
list(FILTER record_sources INCLUDE REGEX "/harness/(records/|analysis/statistics)")
list(REMOVE_ITEM sources ${cli_sources} ${record_sources})

# Headers are included as searchbench/harness/FOLDER/NAME.h.
set(harness_headers "${CMAKE_CURRENT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${harness_headers}/searchbench")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${harness_headers}/searchbench/harness" SYMBOLIC)

# The part of the engine that sets the pace of a report, and so is optimised more than the rest.
add_library(searchbench_records OBJECT ${record_sources})
searchbench_units(searchbench_records . records)
set_target_properties(searchbench_records PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(searchbench_records PRIVATE "${harness_headers}")
target_link_libraries(searchbench_records PRIVATE searchbench_headers nlohmann_json::nlohmann_json PkgConfig::xxhash)

# The engine, and all of the harness that it calls. It may be linked into a shared object.
add_library(searchbench_engine STATIC ${sources} $<TARGET_OBJECTS:searchbench_records> embedded.cc commit.cc)
add_library(searchbench::engine ALIAS searchbench_engine)
searchbench_units(searchbench_engine . engine)
add_dependencies(searchbench_engine searchbench_commit)
set_target_properties(searchbench_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_include_directories(searchbench_engine PUBLIC "$<BUILD_INTERFACE:${harness_headers}>")
target_link_libraries(
  searchbench_engine
  PUBLIC searchbench_solvers
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash tomlplusplus::tomlplusplus)
if(SEARCHBENCH_INSTALL)
  install(TARGETS searchbench_engine EXPORT searchbench INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  foreach(header engine/engine.h engine/requests.h isolation/pinning.h records/record.h tune/result.h)
    get_filename_component(folder "${header}" DIRECTORY)
    install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/searchbench/harness/${folder}")
  endforeach()
endif()

# The commands, and the gate, which only they use.
add_library(searchbench_cli STATIC ${cli_sources})
# Compiled alone, CLI11 is not compiled again when a command changes.
searchbench_units(searchbench_cli ^cli/parser alone . commands)
set_target_properties(searchbench_cli PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(
  searchbench_cli
  PUBLIC searchbench_engine
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
file(RELATIVE_PATH module_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/searchbench")
target_compile_definitions(searchbench_cli PRIVATE MODULE_FOLDER="${module_folder}")

# The solvers' objects are all linked, because plug-ins call into them. They come first, because the
# linker keeps the first copy of a template, and theirs is the most optimised.
add_executable(searchbench $<TARGET_OBJECTS:searchbench_solvers> $<TARGET_OBJECTS:searchbench_untimed> cli/main.cc)
add_executable(searchbench::searchbench ALIAS searchbench)
if(TARGET searchbench_mpi)
  add_dependencies(searchbench searchbench_mpi)
endif()
target_link_libraries(searchbench PRIVATE searchbench_cli)
set_target_properties(searchbench PROPERTIES ENABLE_EXPORTS ON)

# Nothing here is timed, and a lower level compiles much faster.
target_compile_options(searchbench_records PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
target_compile_options(searchbench_engine PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O1>)
target_compile_options(searchbench_cli PRIVATE $<$<CONFIG:Release>:-Og>)

if(SEARCHBENCH_BENCHMARKS)
  add_library(bench_main OBJECT microbench/main.cc)
  target_link_libraries(bench_main PUBLIC searchbench_engine benchmark::benchmark)
  foreach(name parts solvers learning harness subject)
    add_executable(bench_${name} microbench/${name}.cc)
    target_link_libraries(bench_${name} PRIVATE bench_main)
    if(SEARCHBENCH_TESTS)
      add_test(NAME HeavyMicrobench.${name} COMMAND bench_${name} --benchmark_min_time=0.001)
      set_tests_properties(HeavyMicrobench.${name}
                           PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
    endif()
  endforeach()
  target_compile_definitions(bench_harness PRIVATE PROGRAM="$<TARGET_FILE:searchbench>")
  add_dependencies(bench_harness searchbench)
endif()

if(SEARCHBENCH_TESTS)
  searchbench_tests(harness_tests searchbench_cli nlohmann_json::nlohmann_json)
  target_sources(harness_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/testing/program.cc")
  searchbench_units(harness_tests . tests)
  # These tests spend their time in the programs that they start.
  target_compile_options(harness_tests PRIVATE -O0)
  add_executable(gbench_mock testing/gbench_mock.cc)
  target_link_libraries(gbench_mock PRIVATE benchmark::benchmark)
  target_compile_definitions(harness_tests PRIVATE PROGRAM="$<TARGET_FILE:searchbench>" CMAKE="${CMAKE_COMMAND}"
                                                  COMPILER="${CMAKE_CXX_COMPILER}")
  set(mpirun false)
  if(TARGET searchbench_mpi)
    set(mpirun "${MPIEXEC_EXECUTABLE}")
  endif()
  target_compile_definitions(harness_tests PRIVATE MPIRUN="${mpirun}")
  # The engine in a shared object, as a language binding would have it.
  add_library(engine_module MODULE testing/engine_module.cc)
  target_link_libraries(engine_module PRIVATE searchbench::engine)
  target_compile_definitions(harness_tests PRIVATE ENGINE_MODULE="$<TARGET_FILE:engine_module>")
  add_dependencies(harness_tests searchbench gbench_mock engine_module)
endif()
