chomp_layer(chomp_storage
  copy.cpp
  deletion.cpp
  directory_lock.cpp
  drop.cpp
  errors.cpp
  holds.cpp
  info.cpp
  journal.cpp
  manifest.cpp
  manifest_file.cpp
  proof_mark.cpp
  rocks.cpp
  sealed.cpp
  shard.cpp
  shard_writer.cpp
  store.cpp
  store_writer.cpp
  transfer.cpp
  verification.cpp)
chomp_glue(chomp_storage)
target_link_libraries(chomp_storage
  PUBLIC chomp_solver chomp_version nlohmann_json::nlohmann_json
  PRIVATE Boost::headers fmt::fmt RocksDB::rocksdb-shared)
