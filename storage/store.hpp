// A store: a directory with a manifest and one or more shards. It holds at most one table for each
// frame, and all shapes with that frame are prefixes of that table.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "solver/view/view.hpp"
#include "storage/sharded_table.hpp"

namespace chomp::storage {

/// Nothing if `path` is absent or an empty directory. Throws StoreError if it is anything else but
/// a store, since RocksDB would write into any directory and delete files in it.
std::optional<Manifest> read_manifest(const std::filesystem::path& path);

/// A store as it was when it was opened, or when its StoreWriter last wrote. Another process may be
/// writing.
class Store {
 public:
  /// If `path` is absent or an empty directory, the store has no tables. Throws StoreError if it is
  /// anything else but an intact store.
  explicit Store(std::filesystem::path path);
  /// Reads nothing. It is for the StoreWriter of a crew, whose members need not see all shards.
  static Store unread(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Throws StoreError if nothing is at the path yet. Otherwise returns the store.
  [[nodiscard]] const Store& require_present() const;
  /// Whether nobody has written to the store since it was opened.
  [[nodiscard]] bool is_current() const;

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  /// They stay usable after the store is gone.
  [[nodiscard]] Tables tables() const;
  [[nodiscard]] std::shared_ptr<const Table> table(TableId id) const;
  /// How far the table of that frame reaches; 0 if there is none.
  [[nodiscard]] Rank solved(const Shape& frame) const;
  /// Nothing if no table covers `shape`.
  [[nodiscard]] std::optional<View> find(const Shape& shape) const;
  /// The same, if it lies within a shape that `holder` holds.
  [[nodiscard]] std::optional<View> find_held(const Shape& shape, Holder holder) const;
  /// The size of all its files.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_of_files(""); }
  /// The size of the files that hold blocks.
  [[nodiscard]] std::uint64_t block_bytes() const { return bytes_of_files(".sst"); }

  /// Holds the shape of `view`, which find() gave. That changes only the manifest, so it works
  /// beside a writer. If the manifest has changed since the store was read, the view may be gone:
  /// then it only reads the store again, and returns false.
  bool try_hold(const View& view, Holder holder, std::optional<Tally> tally);

 private:
  friend class StoreWriter;

  Store() = default;
  void read();
  void read_once();
  [[nodiscard]] std::uint64_t bytes_of_files(std::string_view ending) const;
  /// Changes with every commit.
  [[nodiscard]] std::vector<std::int64_t> stamp() const;
  /// Throws StoreError unless the shards reach every complete hold. One that was put back from an
  /// older copy is consistent in itself.
  void require_complete() const;
  [[nodiscard]] std::optional<View> with_recorded_tally(std::optional<View> view) const;

  std::filesystem::path path_;
  Manifest manifest_;                // With no identity if nothing is at the path.
  std::vector<std::int64_t> stamp_;  // From before the files were read.
  Shards shards_;
};

}  // namespace chomp::storage
