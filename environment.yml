name: searchbench
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - pkg-config
  - tbb-devel
  - libabseil
  - fmt
  - libhwy
  - cli11
  - nlohmann_json
  - tomlplusplus
  - xxhash
  - zlib
  - openmpi
  - gtest
  - gmock
  - rapidcheck
  - benchmark
