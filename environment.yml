# Everything that Chomp builds with, for a system without root. docs/install.md has the commands.
name: chomp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - catch2 >=3
  - cli11
  - cmake >=3.22
  - cpp-httplib
  - cxx-compiler
  - fmt
  - libboost-devel
  - libhwy
  - libuv
  - ninja
  - nlohmann_json
  - pip
  - pkg-config
  - pybind11
  - python >=3.10
  - rocksdb >=11
  - setuptools
  - tbb-devel
  - wheel
  - zlib # RocksDB's CMake package asks for it.
