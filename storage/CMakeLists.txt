chomp_layer(chomp_storage
  deletion.cpp
  directory_lock.cpp
  errors.cpp
  journal.cpp
  manifest.cpp
  rocks.cpp
  sealed.cpp
  shard.cpp
  shard_writer.cpp
  store.cpp
  verification.cpp)
target_link_libraries(chomp_storage
  PUBLIC chomp_solver nlohmann_json::nlohmann_json
  PRIVATE Boost::headers fmt::fmt RocksDB::rocksdb-shared)
