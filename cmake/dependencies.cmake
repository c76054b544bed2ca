find_package(TBB CONFIG REQUIRED)
# RocksDB's config adds find modules, which would shadow other packages' own configs.
set(module_path "${CMAKE_MODULE_PATH}")
# No version is asked for, since that config takes any other major version for a mismatch.
find_package(RocksDB CONFIG REQUIRED)
set(CMAKE_MODULE_PATH "${module_path}")
find_package(hwy CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED)
