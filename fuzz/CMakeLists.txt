# Any build with tests has this target, so that the linter sees it.
add_library(fuzz_targets OBJECT domains.cc harness.cc main.cc solvers.cc)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD ON)
target_include_directories(fuzz_targets PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC searchbench_headers PkgConfig::xxhash)
if(NOT SEARCHBENCH_FUZZERS)
  return()
endif()

# The parsers and what they call, without the searches, which take most of a full build's time.
add_executable(searchbench_fuzz)
set_target_properties(searchbench_fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
function(add_unit name)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  target_sources(searchbench_fuzz PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()
add_unit(domains solvers/domains/*.cc)
add_unit(records harness/records/*.cc)
add_unit(
  experiments
  harness/analysis/benchmark.cc harness/analysis/statistics.cc harness/experiment/configuration.cc
  harness/experiment/datasets.cc harness/experiment/dependencies.cc harness/experiment/externals.cc
  harness/experiment/input_file.cc harness/experiment/matrix.cc harness/experiment/plan.cc
  harness/experiment/runs.cc harness/experiment/toml_table.cc
  harness/external/external_solver.cc harness/external/output.cc harness/gate/acceptance.cc
  harness/verify/cross_check.cc harness/verify/verdict.cc)
add_unit(core solvers/core/*.cc)
add_unit(
  registry
  solvers/catalog/own_instances.cc solvers/containers/arena_plain_threads.cc solvers/containers/team.cc
  solvers/kernels/instruction_sets.cc solvers/pdb/file.cc solvers/registry/method.cc
  solvers/registry/problem.cc solvers/registry/registry.cc)

searchbench_embed()
target_sources(searchbench_fuzz PRIVATE embedded.cc "${PROJECT_BINARY_DIR}/harness/commit.cc")
add_dependencies(searchbench_fuzz searchbench_commit)

target_link_libraries(searchbench_fuzz PRIVATE fuzz_targets ${CMAKE_DL_LIBS} hwy::hwy nlohmann_json::nlohmann_json
                                               tomlplusplus::tomlplusplus ZLIB::ZLIB)
target_link_options(searchbench_fuzz PRIVATE -fsanitize=fuzzer)
