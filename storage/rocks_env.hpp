// What RocksDB may do to the process and the file system that it runs in.
#pragma once

namespace rocksdb {
class Env;
}

namespace chomp::storage {

/// RocksDB's default environment, with three changes:
///
/// - It starts no thread pools. They would live until exit, where a forked child waits for them in
///   vain. The store gives them no work, since it neither flushes nor compacts in the background.
/// - A file is copied wherever it cannot be linked. exFAT, for one, has no hard links.
/// - It takes no lock, since the writer holds it already: see DirectoryLock.
rocksdb::Env* rocks_env();

}  // namespace chomp::storage
