# The target `lint` is never built. It gives clang-tidy all of the C++ in a few units, because it reads the
# libraries' headers once for each. Larger ones would be slower: some checks take quadratic time.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS solvers/*.cc harness/*.cc examples/*.cc fuzz/*.cc)
if(NOT TARGET searchbench_mpi)
  list(FILTER sources EXCLUDE REGEX "/mpi/module\\.cc$")
endif()
if(SEARCHBENCH_PYTHON)
  file(GLOB bindings CONFIGURE_DEPENDS python/bindings/*.cc)
  list(APPEND sources ${bindings})
endif()
add_library(lint OBJECT EXCLUDE_FROM_ALL ${sources})
searchbench_units(lint
  "block_moves|common/kernels/shuffle|connect4/kernels/children|_vectors|thread_pool_without_tbb|microbench/main" alone
  "^solvers/.*_test\\.cc|^solvers/testing" solver_tests
  "gbench_mock|engine_module|^harness/microbench|^examples|^fuzz" programs
  "_test\\.cc|^harness/testing" harness_tests
  "^python" bindings
  "^solvers/domains/tiles" tiles
  "^solvers/domains" domains
  "^solvers" solvers
  "^harness/(cli|gate)" commands
  "^harness/(records|analysis|text|plots|report|trace)" reporting
  . running)

# Programs and plug-ins can share a unit only if their entry points are renamed.
set(renames "#define SEARCHBENCH_PASTE(name, id) name##id\n#define SEARCHBENCH_RENAME(name, id) SEARCHBENCH_PASTE(name, id)\n")
foreach(name main register_benchmarks searchbench_plugin searchbench_stamp)
  string(APPEND renames "#define ${name} SEARCHBENCH_RENAME(${name}, SEARCHBENCH_FILE_ID)\n")
endforeach()
set_target_properties(lint PROPERTIES UNITY_BUILD_UNIQUE_ID SEARCHBENCH_FILE_ID
                                      UNITY_BUILD_CODE_BEFORE_INCLUDE "${renames}" EXPORT_COMPILE_COMMANDS ON)

target_include_directories(lint PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(lint PRIVATE searchbench_cli searchbench_testing benchmark::benchmark CLI11::CLI11 hwy::hwy
                                   nlohmann_json::nlohmann_json PkgConfig::xxhash TBB::tbb tomlplusplus::tomlplusplus
                                   ZLIB::ZLIB $<TARGET_NAME_IF_EXISTS:MPI::MPI_CXX>
                                   $<TARGET_NAME_IF_EXISTS:Python::Module> $<TARGET_NAME_IF_EXISTS:pybind11::headers>)
target_compile_definitions(lint PRIVATE $<TARGET_PROPERTY:harness_tests,COMPILE_DEFINITIONS>
                                        $<TARGET_PROPERTY:searchbench_cli,COMPILE_DEFINITIONS>)
