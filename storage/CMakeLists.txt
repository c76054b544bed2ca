chomp_layer(chomp_storage
  directory_lock.cpp
  errors.cpp
  manifest.cpp
  rocks.cpp
  shard.cpp
  shard_writer.cpp
  store.cpp
  verification.cpp)
target_link_libraries(chomp_storage
  PUBLIC chomp_solver nlohmann_json::nlohmann_json
  PRIVATE Boost::headers fmt::fmt RocksDB::rocksdb-shared)
