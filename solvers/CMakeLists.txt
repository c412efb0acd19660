# Headers are included as searchbench/LAYER/NAME.h.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/include/searchbench" SYMBOLIC)

# A plug-in must be built from the same headers as the program that loads it.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
list(FILTER headers EXCLUDE REGEX "/solvers/testing/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
  file(SHA256 "${header}" checksum)
  string(SHA256 headers_checksum "${headers_checksum}${checksum}")
endforeach()
string(SUBSTRING "${headers_checksum}" 0 12 headers_checksum)
configure_file(registry/build_stamp.h.in "${PROJECT_BINARY_DIR}/include/searchbench_build_stamp.h")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_test\\.cc$|/solvers/testing/|/mpi/module\\.cc$")
if(SEARCHBENCH_SANITIZE MATCHES "thread")
  list(FILTER sources EXCLUDE REGEX "/thread_pool\\.cc$")
else()
  list(FILTER sources EXCLUDE REGEX "/thread_pool_without_tbb\\.cc$")
endif()

# All that a plug-in is built with. The program that loads it has the rest.
add_library(searchbench_headers INTERFACE)
add_library(searchbench::headers ALIAS searchbench_headers)
target_include_directories(searchbench_headers INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
                                                         "$<BUILD_INTERFACE:${searchbench_moved_headers}>")
target_compile_features(searchbench_headers INTERFACE cxx_std_20)
target_compile_options(searchbench_headers INTERFACE ${searchbench_code_options})
target_link_libraries(searchbench_headers INTERFACE absl::btree absl::flat_hash_map absl::flat_hash_set absl::function_ref
                                                    absl::inlined_vector absl::strings fmt::fmt Threads::Threads)

# Readers, plain rules, options and the like run only before and after a search. They are optimised less,
# which shortens the build. The graph reader is not among them, because road networks are large.
set(untimed ${sources})
list(FILTER untimed INCLUDE REGEX
  "/solvers/(spec|registry|adapters/(assignment|game))/|/(suggestions|text_instances|catalog)\\.cc$|/solvers/domains/.*(reader|rules|document)|/solvers/domains/(tree/tree|model|sudoku/[a-z]+\\.cc)|/os/(control_groups|files|placement|process|watchdog)")
list(FILTER untimed EXCLUDE REGEX "/plugin_loader|/graph/reader")
list(REMOVE_ITEM sources ${untimed})
add_library(searchbench_untimed OBJECT ${untimed})
searchbench_units(searchbench_untimed . untimed)
target_compile_options(searchbench_untimed PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
target_link_libraries(searchbench_untimed PRIVATE searchbench_headers nlohmann_json::nlohmann_json PkgConfig::xxhash)

add_library(searchbench_solvers STATIC ${sources} $<TARGET_OBJECTS:searchbench_untimed>)
foreach(target searchbench_solvers searchbench_untimed)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endforeach()
# Highway includes each of its files again for each instruction set. The plug-in loader changes with
# every header, and the fuzzer replaces it.
set(never_in_a_unit "block_moves|common/kernels/shuffle|connect4/kernels/children|_vectors|plugin_loader")
if(CMAKE_UNITY_BUILD)
  # A build that is never timed takes few units, which is the quickest.
  searchbench_units(searchbench_solvers
    "${never_in_a_unit}" alone
    "^search/register|tiles/(register|kernels|tasks)" searches_1
    "register\\.cc|/kernels/|/tasks/|^csp/|erased_tasks|^search/(nodes|anytime|bidirectional|bounded|deepening|batched|packed)/" searches_2
    . base)
  # The AddressSanitizer build is not optimised, apart from these small files, which tests run most.
  set_source_files_properties(
    abstraction/database_file.cc domains/connect4/kernels/children.cc domains/tiles/move_pruning.cc
    domains/tiles/kernels/manhattan_vectors.cc PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Sanitize>:-O1>")
else()
  # Domains of one family share most of their templates, and so a unit. The hottest searches are
  # compiled apart, so that no other code can change what is inlined in their loops.
  searchbench_units(searchbench_solvers
    "^domains/tiles/kernels/searches_(bytes|weighted)" tiles
    "${never_in_a_unit}|^search/register|^csp/backtrack|/kernels/searches" alone
    "^domains/(tiles|connect4)/kernels" @_kernels
    "^search/(nodes|anytime|bidirectional|bounded|deepening|batched)/" node_searches
    "^domains/tiles" tiles
    "^domains/(graph|grid|jugs)" routes
    "^domains/(connect4|mnk|pig|tree)" games
    "^domains/(coloring|landscape|queens|sudoku|timetable|tsp)" assignments
    "^domains/(common|cube|hanoi|pancake|puzzle|topspin)" puzzles
    "^domains/([^/]+)" @
    . base)
  # These include all that lies below the domains, which an edit to a domain leaves as it is.
  target_precompile_headers(searchbench_solvers PRIVATE
    <searchbench/adapters/assignment/local_searches.h> <searchbench/adapters/assignment/problem.h>
    <searchbench/adapters/game/problem.h> <searchbench/adapters/game/searches.h>
    <searchbench/adapters/path/problem.h> <searchbench/adapters/path/searches.h> <set>)
  # Packing pairs of stores into vectors slows the array search by a twentieth.
  set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/searchbench_solvers.dir/Unity/unity_routes_cxx.cxx"
                              PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
add_library(searchbench::solvers ALIAS searchbench_solvers)
target_link_libraries(
  searchbench_solvers
  PUBLIC searchbench_headers
  PRIVATE ${CMAKE_DL_LIBS} rt hwy::hwy nlohmann_json::nlohmann_json PkgConfig::xxhash TBB::tbb ZLIB::ZLIB)

# Only a program that a launcher has started loads this, and MPI with it.
if(SEARCHBENCH_MPI AND MPI_CXX_FOUND)
  add_library(searchbench_mpi MODULE search/mpi/module.cc)
  target_link_libraries(searchbench_mpi PRIVATE searchbench_headers MPI::MPI_CXX)
  set_target_properties(searchbench_mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

if(SEARCHBENCH_TESTS)
  # What the tests of the solvers and of the harness share. Each program compiles it in a unit.
  add_library(searchbench_testing INTERFACE)
  target_link_libraries(searchbench_testing INTERFACE searchbench_solvers GTest::gmock rapidcheck)
  target_compile_definitions(searchbench_testing INTERFACE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  if(SEARCHBENCH_SANITIZE)
    target_compile_definitions(searchbench_testing INTERFACE SANITIZED)
  endif()

  searchbench_tests(solver_tests)
  if(CMAKE_UNITY_BUILD)
    searchbench_units(solver_tests . tests)
  else()
    searchbench_units(solver_tests "tiles|^abstraction" tiles "^domains" domains "^search|^stress" search . others)
    target_precompile_headers(solver_tests PRIVATE <searchbench/testing/solving.h> <rapidcheck/gtest.h>)
    target_compile_options(solver_tests PRIVATE -O1)
  endif()
endif()
