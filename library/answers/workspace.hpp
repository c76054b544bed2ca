// Where every answer comes from. A workspace owns the open store, if there is one, the threads and
// memory that may be used, and what it has computed. It seeks an answer in this order:
//
//     1. stored        in the store
//     2. by theorem    two rows or columns, a hook or a square
//     3. on record     a board in results/, if the caller allows it and computing is not instant
//     4. computed      in memory, by a back end
//     5. long          by a method for two long lines, or by steps 1 to 4 with a shorter line
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "chomp/answer.hpp"
#include "chomp/store.hpp"
#include "library/answers/computed.hpp"
#include "library/answers/devices.hpp"
#include "library/answers/long_positions.hpp"
#include "library/answers/watched_table.hpp"

namespace chomp {

namespace storage {
class Store;
class StoreWriter;
}  // namespace storage

/// What a query may sieve, though it is not quick.
struct Allowance {
  double positions = 0;  ///< If so few do not fit the memory, it throws LimitError.
  double seconds = 0;
};

/// For one thread at a time. Only solve(), provide() and write() change a store.
class Workspace {
 public:
  /// With no store yet. What `resources` leaves open is filled in from the machine.
  /// If `sharers` workspaces answer queries side by side, each uses its share of the memory for
  /// that. The cost of a solve is still that with all of it.
  explicit Workspace(const Resources& resources = {}, std::size_t sharers = 1);
  Workspace(const std::filesystem::path& store, const Resources& resources = {},
            std::size_t sharers = 1);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Opens the store, unless it is open and nobody has written to it since. Nothing need be at
  /// `path` yet. Throws StoreError if something is there that is not an intact store.
  void open(const std::filesystem::path& path);
  /// Shapes are solved on the CPU until this is called. Throws LimitError if `device` is a GPU that
  /// cannot be used.
  void use_device(const Device& device);
  /// Makes plan() count on what is `asked`, where that is not left open, even if this machine has
  /// less. Nothing may be solved after that.
  void plan_for(const Resources& asked);
  /// What query() may draw on, beyond answers that hold for all positions within too.
  enum class Sources {
    Whole,     ///< Nothing more. That is for a game.
    Computed,  ///< Also a long line that shows its winning move early. That is the default.
    All,       ///< Also the record.
  };
  void use_sources(Sources sources) { sources_ = sources; }
  /// Remarks on the device of a solve.
  void announce(const Choice& choice) const;

  [[nodiscard]] bool has_store() const;
  [[nodiscard]] const Resources& resources() const { return resources_; }
  /// Throws StoreError if nothing is at the store's path.
  [[nodiscard]] const storage::Store& store() const;
  [[nodiscard]] const std::filesystem::path& store_path() const;
  [[nodiscard]] Tables stored_tables() const;
  /// Runs `work` as the store's only writer. Within it, solve_own_table() uses that writer.
  void write(const std::function<void(storage::StoreWriter&)>& work);
  /// Returns the monitor that there was.
  Monitor replace_monitor(Monitor monitor);

  // Positions.

  /// It computes only what is quick, or what `more` allows. Beyond, the answer is unknown.
  Answer query(const Position& position, Allowance more = {});
  /// The same, by the quickest method that is estimated to take at most `seconds`.
  Answer query_within(const Position& position, double seconds);
  /// Only step 5.
  std::optional<Answer> answer_long(const Position& position, Allowance more = {});
  /// The cheapest solve that would answer it.
  [[nodiscard]] Advice advise(const Position& position) const;

  // Shapes.

  /// Nothing if the store does not hold `shape`.
  [[nodiscard]] std::optional<View> find_stored(const Shape& shape) const;
  /// How solve() would run, or survey() if only the findings are kept. If the store holds the
  /// shape, the cost of solve() is all zero.
  [[nodiscard]] Choice plan(const Shape& shape, Job::Keep keep = Job::Keep::Store) const;
  /// Holds `shape` for the user, solves what the store lacks of it, and creates the store if need
  /// be. A shape that cannot fit is refused before anything is written. If the monitor throws, the
  /// finished work is kept.
  View solve(const Shape& shape);
  /// Only reads `shape` if it lies within what the user holds. Otherwise the same as solve().
  View provide(const Shape& shape);
  /// The same as plan() and solve(), in the shape's own table even if another covers it. Only there
  /// is each width a run of ranks, which can be counted as it is solved.
  [[nodiscard]] Choice plan_own_table(const Shape& shape) const;
  View solve_own_table(const Shape& shape, Holder holder, const Watcher& watcher);
  /// Solves `shape` from nothing, and neither reads nor writes the store. The view gives its tally,
  /// census and openings, but perhaps not its P-positions.
  [[nodiscard]] View survey(const Shape& shape) const;
  /// Reads `shape` from the store, or else computes it, and keeps it until the next one needs the
  /// memory. Throws LimitError if its P-positions do not fit.
  View solve_in_memory(const Shape& shape);
  /// Sieves exactly `shape`, from nothing, into a table of its own. It has the same limit.
  [[nodiscard]] std::shared_ptr<const Table> sieve_afresh(const Shape& shape) const;

 private:
  [[nodiscard]] std::size_t cache_bytes() const;
  /// Holds a shape that is solved already, which needs no writer. Nothing if it takes one after
  /// all.
  std::optional<View> hold_stored(const Shape& shape);
  /// Without a look at what other tables cover.
  [[nodiscard]] Choice plan_own_table(const Shape& shape, Job::Keep keep,
                                      const Device& device) const;
  [[nodiscard]] Choice plan(const Shape& shape, Job::Keep keep, const Device& device) const;
  /// Announces a solve, and returns the monitor for its back end.
  [[nodiscard]] Monitor begin(const Shape& shape, const Choice& choice) const;
  [[nodiscard]] Computed::Sieve sieve_on(const Device& device) const;
  /// Steps 1 to 3.
  std::optional<Answer> look_up(const Position& position);
  /// Steps 1 to 4.
  std::optional<Answer> look_up_or_compute(const Position& position, Allowance more);
  /// Nothing if it is past the limits of query().
  std::optional<std::vector<Bite>> compute(const Position& position, Allowance more);
  [[nodiscard]] double computing_memory() const;
  [[nodiscard]] Resources computing_resources() const;
  /// Infinite if it does not fit.
  [[nodiscard]] double seconds_to_compute(const Position& position) const;
  [[nodiscard]] bool may_compute(const Position& position, Allowance more) const;
  /// The cheapest way to an answer, with all that is known without it.
  Advice remedy_for(const Position& position);

  Resources resources_;
  std::uint64_t query_memory_;
  Device device_{Device::Kind::Cpu};
  Sources sources_ = Sources::Computed;
  std::unique_ptr<storage::Store> store_;
  storage::StoreWriter* writer_ = nullptr;  // During write().
  Lookup stored_;
  Computed computed_;
  TwoLongLines long_lines_;
};

}  // namespace chomp
