// Where every answer comes from. A workspace owns the open store, if there is one, the threads and
// memory that may be used, and what it has computed. It seeks an answer in this order:
//
//     1. stored        in the store
//     2. by theorem    two rows or columns, a hook or a square
//     3. computed      in memory, by a back end
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "chomp/answer.hpp"
#include "workspace/devices.hpp"
#include "workspace/lookup.hpp"

namespace chomp {

namespace storage {
class Store;
}

/// For one thread at a time. Only solve() creates or changes a store.
class Workspace {
 public:
  using Announce = std::function<void(const Choice&)>;

  /// With no store yet. What `resources` leaves open is filled in from the machine.
  explicit Workspace(const Resources& resources = {});
  Workspace(const std::filesystem::path& store, const Resources& resources = {});
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Opens the store, unless it is open and nobody has written to it since. Nothing need be at
  /// `path` yet. Throws StoreError if something is there that is not an intact store.
  void open(const std::filesystem::path& path);
  /// Boxes are solved on the CPU until this is called. `announce` is told of each solve as it
  /// starts. Throws LimitError if `device` is a GPU that cannot be used.
  void use_device(const Device& device, Announce announce = {});

  [[nodiscard]] const Resources& resources() const { return resources_; }
  /// Throws StoreError if nothing is at the store's path.
  [[nodiscard]] const storage::Store& store() const;
  [[nodiscard]] Tables stored_tables() const;

  // Positions.

  /// It computes only what takes about a second. It also computes any position whose box has at
  /// most `max_positions`, and throws LimitError if that does not fit. Beyond, the answer is
  /// unknown.
  Answer query(const Position& position, double max_positions = 0);
  /// The same as query(position).outcome, with one probe.
  Outcome outcome(const Position& position);
  /// Like query(), but throws LimitError, with the solve that would help, in place of "unknown".
  Answer known_answer(const Position& position);

  // Boxes.

  /// Nothing if the store does not hold `box`.
  [[nodiscard]] std::optional<View> find_stored(Box box) const;
  /// How solve() would run, or survey() if only the findings are kept. If the store holds the box,
  /// the cost of solve() is all zero.
  [[nodiscard]] Choice plan(Box box, Job::Keep keep = Job::Keep::Store) const;
  /// Solves what the store lacks of `box`, and creates the store if need be. A box that cannot fit
  /// is refused before anything is written. If the monitor throws, the finished work is kept.
  View solve(Box box);
  /// Solves `box` from nothing, and neither reads nor writes the store. The view gives its tally,
  /// census and openings, but perhaps not its P-positions.
  [[nodiscard]] View survey(Box box) const;
  /// Reads `box` from the store, or else computes it. Later queries use that too, until the next
  /// box needs the memory. Throws LimitError if its P-positions do not fit.
  View solve_in_memory(Box box);
  /// Sieves exactly `box`, from nothing, into a table of its own. It has the same limit.
  [[nodiscard]] std::shared_ptr<const Table> sieve_afresh(Box box) const;

 private:
  /// Announces a solve, and returns the monitor for its back end.
  [[nodiscard]] Monitor begin(Box box, const Choice& choice) const;
  [[nodiscard]] std::size_t cache_bytes() const;
  [[nodiscard]] Tables computed_tables() const;
  /// Solves a box around `bounds` in memory, if that is quick.
  bool compute_if_quick(Box bounds);
  void compute(Box part, double memory, const Device& device);
  void extend_in_memory(MemoryTable& table, Box part, double memory, const Device& device) const;

  Resources resources_;
  Device device_{Device::Kind::Cpu};
  Announce announce_;
  std::unique_ptr<storage::Store> store_;
  std::map<int, std::shared_ptr<MemoryTable>> computed_;  // By number of rows.
  Lookup stored_lookup_;
  Lookup computed_lookup_;
};

}  // namespace chomp
