#include "storage/rocks_env.hpp"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>
#include <rocksdb/system_clock.h>

#include <thread>

namespace chomp::storage {
namespace {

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

rocksdb::Env* rocks_env() {
  // It is never destroyed, since a caller's static Solver may outlive any owner.
  static auto* const environment = new Environment(std::make_shared<Files>());
  return environment;
}

}  // namespace chomp::storage
