# TBB comes first and by its own config: RocksDB's config brings a module that would shadow it.
find_package(TBB CONFIG REQUIRED)
# No version is asked for, since RocksDB's config takes any other major version for a mismatch.
find_package(RocksDB CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.41)
