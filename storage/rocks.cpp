#include "storage/rocks.hpp"

#include <fmt/format.h>
#include <rocksdb/cache.h>
#include <rocksdb/env.h>
#include <rocksdb/file_system.h>
#include <rocksdb/listener.h>
#include <rocksdb/sst_partitioner.h>
#include <rocksdb/system_clock.h>
#include <rocksdb/table.h>
#include <rocksdb/version.h>

#include <algorithm>
#include <boost/endian/buffers.hpp>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

#include "solver/machine/threads.hpp"
#include "storage/errors.hpp"

namespace chomp::storage {
namespace {

struct KeyBytes {
  boost::endian::big_uint8_buf_t rows;
  boost::endian::big_uint64_buf_t first;
};

/// It sorts after every key of a box.
struct ShapeKeyBytes {
  static constexpr std::uint8_t kMark = 255;

  boost::endian::big_uint8_buf_t mark;
  boost::endian::big_int32_buf_t table;
  boost::endian::big_uint64_buf_t first;
};

template <typename Bytes>
std::string to_bytes(const Bytes& key) {
  return {reinterpret_cast<const char*>(&key), sizeof key};
}

/// Without it every open writes a log file, which a reader must not do.
class NoLog final : public rocksdb::Logger {
 public:
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
  void Logv(rocksdb::InfoLogLevel /*level*/, const char* /*format*/,
            va_list /*arguments*/) override {}
};

/// After a write to a full disk, RocksDB would try to recover on a thread of its own. If the
/// database is closed meanwhile, the close can wait for ever.
class NoRecovery final : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* recovers) override {
    *recovers = false;
  }
};

/// `Handle` is how this version of RocksDB returns a database.
template <typename Handle>
rocksdb::Status open_into(Handle* db, const std::string& directory, rocksdb::Options options,
                          OpenMode mode) {
  options.create_if_missing = mode == OpenMode::Create;
  if (mode == OpenMode::ReadOnly) return rocksdb::DB::OpenForReadOnly(options, directory, db);
  if (mode == OpenMode::BesideWriter) {
    return rocksdb::DB::OpenAsSecondary(options, directory, directory, db);
  }
  return rocksdb::DB::Open(options, directory, db);
}

std::string cause_of(const rocksdb::Status& status) {
  std::string cause = status.ToString();
  std::replace(cause.begin(), cause.end(), '\n', ' ');
  return cause;
}

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

class Files final : public rocksdb::FileSystemWrapper {
 public:
  Files() : FileSystemWrapper(rocksdb::FileSystem::Default()) {}

  [[nodiscard]] const char* Name() const override { return "ChompFiles"; }

  /// RocksDB falls back to copying only after NotSupported.
  IOStatus LinkFile(const std::string& from, const std::string& to, const IOOptions& options,
                    IODebugContext* debug) override {
    const bool linked = target()->LinkFile(from, to, options, debug).ok();
    return linked ? IOStatus::OK() : IOStatus::NotSupported();
  }
  IOStatus LockFile(const std::string& /*name*/, const IOOptions& /*options*/,
                    rocksdb::FileLock** lock, IODebugContext* /*debug*/) override {
    *lock = nullptr;
    return IOStatus::OK();
  }
};

/// RocksDB's default environment, with three changes:
///
/// - It starts no thread pools. They would live until exit, where a forked child waits for them in
///   vain. The store gives them no work, since it neither flushes nor compacts in the background.
/// - A file is copied wherever it cannot be linked. exFAT, for one, has no hard links.
/// - It takes no lock, since the writer holds it already: see DirectoryLock.
class Environment final : public rocksdb::EnvWrapper {
 public:
  /// RocksDB reaches its files both through the environment and past it.
  explicit Environment(const std::shared_ptr<Files>& files)
      : EnvWrapper(rocksdb::NewCompositeEnv(files)) {
    file_system_ = files;
    system_clock_ = rocksdb::SystemClock::Default();
  }

  [[nodiscard]] const char* Name() const override { return "ChompEnvironment"; }

  void SetBackgroundThreads(int /*count*/, Priority /*pool*/) override {}
  void IncBackgroundThreadsIfNeeded(int /*count*/, Priority /*pool*/) override {}
  /// Should RocksDB have a job after all, it gets a thread of its own. Closing waits for it.
  void Schedule(void (*job)(void*), void* argument, Priority /*pool*/, void* /*tag*/,
                void (* /*on_cancel*/)(void*)) override {
    std::thread(job, argument).detach();
  }
};

}  // namespace

std::shared_ptr<const rocksdb::Options> rocks_options(int shards) {
  rocksdb::BlockBasedTableOptions table;
  table.block_size = 16 << 10U;
  // A partitioned index in a small cache keeps RocksDB's memory fixed, however large the store.
  table.block_cache = rocksdb::NewLRUCache(4 << 20U, 2);
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  table.cache_index_and_filter_blocks = true;
  // Pinned, so that a store made with a newer RocksDB still opens with 7.8.
  table.format_version = 5;
  table.checksum = rocksdb::kXXH3;

  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  // It is never destroyed, since a caller's static Solver may outlive any owner.
  static auto* const environment = new Environment(std::make_shared<Files>());
  options.env = environment;
  options.info_log = std::make_shared<NoLog>();
  options.db_host_id = "";  // Stores are passed around, so they name no machine.
  options.compression = rocksdb::kNoCompression;
  options.disable_auto_compactions = true;
  // A merge cuts its output where one table ends, and reads it back before it deletes its input.
  options.sst_partitioner_factory =
      rocksdb::NewSstPartitionerFixedPrefixFactory(sizeof KeyBytes::rows);
  options.paranoid_file_checks = true;
  options.allow_fallocate = false;
  options.advise_random_on_open = false;  // Solves and scans read in order: keep the readahead.
  options.bytes_per_sync = 1 << 20U;
  // RocksDB counts these for each database, and takes no less than 20 files.
  options.max_open_files = std::max(20, 128 / shards);
  options.writable_file_max_buffer_size = std::max(64 << 10, (1 << 20) / shards);
  options.table_cache_numshardbits = 0;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.max_bgerror_resume_count = 0;
  options.listeners = {std::make_shared<NoRecovery>()};
  return std::make_shared<const rocksdb::Options>(options);
}

std::unique_ptr<rocksdb::DB> open_rocks(const std::filesystem::path& directory,
                                        const rocksdb::Options& options, OpenMode mode) {
#if ROCKSDB_MAJOR >= 10
  std::unique_ptr<rocksdb::DB> db;
#else
  rocksdb::DB* db = nullptr;
#endif
  const bool writes = mode == OpenMode::Write || mode == OpenMode::Create;
  try {
    (writes ? check_write : check_read)(open_into(&db, directory, options, mode), directory);
  } catch (const std::system_error&) {
    throw NoThread();  // While it is open for writing, RocksDB keeps one thread for its timers.
  }
  return std::unique_ptr<rocksdb::DB>(std::move(db));  // NOLINT(performance-move-const-arg)
}

std::string BlockKey::encode() const {
  if (table < kFirstShapeTable) {
    KeyBytes key{};
    key.rows = static_cast<std::uint8_t>(table);
    key.first = first;
    return to_bytes(key);
  }
  ShapeKeyBytes key{};
  key.mark = ShapeKeyBytes::kMark;
  key.table = table;
  key.first = first;
  return to_bytes(key);
}

std::optional<BlockKey> BlockKey::decode(const rocksdb::Slice& bytes) {
  if (KeyBytes key{}; bytes.size() == sizeof key) {
    std::memcpy(&key, bytes.data(), sizeof key);
    return BlockKey{key.rows.value(), key.first.value()};
  }
  if (ShapeKeyBytes key{}; bytes.size() == sizeof key) {
    std::memcpy(&key, bytes.data(), sizeof key);
    if (key.mark.value() == ShapeKeyBytes::kMark && key.table.value() >= kFirstShapeTable) {
      return BlockKey{key.table.value(), key.first.value()};
    }
  }
  return std::nullopt;
}

Block read_block_before(rocksdb::DB& db, BlockKey key) {
  const std::unique_ptr<rocksdb::Iterator> entry(db.NewIterator({}));
  entry->SeekForPrev(key.encode());
  check_read(entry->status(), db.GetName());
  const auto found = entry->Valid() ? BlockKey::decode(entry->key()) : std::nullopt;
  if (!found || found->table != key.table) return {};
  Block block = decode_block(found->first, entry->value().ToStringView());
  // Otherwise a rank would have one value for a scan, and another for a query.
  entry->Next();
  check_read(entry->status(), db.GetName());
  if (entry->Valid() && entry->key().compare(BlockKey{key.table, block.span.end}.encode()) < 0) {
    throw_damaged(db.GetName(),
                  fmt::format("the block at rank {} overlaps the next", found->first));
  }
  return block;
}

std::vector<rocksdb::LiveFileMetaData> files_in_key_order(rocksdb::DB& db) {
  std::vector<rocksdb::LiveFileMetaData> files;
  db.GetLiveFilesMetaData(&files);
  std::ranges::sort(files, {}, &rocksdb::LiveFileMetaData::smallestkey);
  return files;
}

void merge_files(rocksdb::DB& db, const std::vector<std::string>& names) {
  rocksdb::CompactionOptions merge;
  merge.compression = rocksdb::kNoCompression;
  check_write(db.CompactFiles(merge, names, db.NumberLevels() - 1), db.GetName());
}

// The page cache is kept, since a solve reads its blocks back.
StagedFile::StagedFile(rocksdb::DB& db, std::filesystem::path path)
    : db_(db),
      path_(std::move(path)),
      writer_(rocksdb::EnvOptions(db.GetDBOptions()), db.GetOptions(), nullptr, false) {
  // A leftover may be a hard link to a live file, so it must not be overwritten.
  std::filesystem::remove(path_);
  check_write(writer_.Open(path_), db_.GetName());
}

void StagedFile::put(BlockKey key, const std::string& bytes) {
  check_write(writer_.Put(key.encode(), bytes), db_.GetName());
}

void StagedFile::erase(BlockKey first, BlockKey end) {
  check_write(writer_.DeleteRange(first.encode(), end.encode()), db_.GetName());
}

void StagedFile::ingest() {
  check_write(writer_.Finish(), db_.GetName());
  rocksdb::IngestExternalFileOptions ingest;
  ingest.move_files = true;
  ingest.write_global_seqno = false;
  check_write(db_.IngestExternalFile({path_}, ingest), db_.GetName());
}

void check_read(const rocksdb::Status& status, const std::filesystem::path& path) {
  if (status.ok()) return;
  if (status.IsIOError() && !status.IsPathNotFound()) {
    throw_unusable("read", path, cause_of(status));
  }
  throw_damaged(path, cause_of(status));
}

void check_write(const rocksdb::Status& status, const std::filesystem::path& path) {
  if (status.IsIOError()) throw_unusable("write", path, cause_of(status));
  check_read(status, path);
}

}  // namespace chomp::storage
