// The native half of the Python package. It takes and gives plain tuples, and the files in chomp/
// make the public API of them.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "apps/python/casts.hpp"
#include "io/read/notation.hpp"
#include "io/read/table_form.hpp"
#include "io/read/text.hpp"

namespace chomp::python {
namespace {

namespace py = pybind11;

using Pair = std::pair<int, int>;
using Callback = std::function<void(std::string_view, double)>;

/// Runs Python's signal handlers, so that Ctrl-C stops the work, and then `progress`. Taking the
/// GIL may have to wait for another thread, so that is done only now and then.
Monitor monitor_with(Callback progress) {
  return [callback = std::make_shared<Callback>(std::move(progress))](const Progress& now) {
    using Clock = std::chrono::steady_clock;
    thread_local Clock::time_point last;
    if (Clock::now() - last < std::chrono::milliseconds(50)) return;
    last = Clock::now();
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (*callback) (*callback)(now.activity, now.fraction);
  };
}

Solver make_solver(const std::string& store, int threads, const std::string& memory,
                   const std::string& device_name, const std::string& device_memory,
                   Callback progress) {
  const auto size = [](const std::string& text) { return text.empty() ? 0 : io::parse_size(text); };
  Device device = Device::parse(device_name);
  device.memory = size(device_memory);
  return {store, {threads, size(memory), monitor_with(std::move(progress))}, device};
}

Position read_position(const std::string& text, const std::string& notation) {
  return io::parse_position(text, io::parse_notation(notation));
}

Position read_shape(const std::string& text) {
  return Position(io::parse_shape(text).lengths());
}

auto solve(const Solver& solver, const Position& shape) {
  const auto [box, positions, p_positions, digest] = solver.solve_within(shape);
  return std::tuple(box.rows, box.cols, positions, p_positions, format_digest(digest));
}

auto query(const Solver& solver, const Position& position) {
  Answer answer = solver.query(position);
  const std::optional<Advice> advice = answer.remedy ? solver.advise(position) : std::nullopt;
  if (answer.remedy && !advice) answer = solver.query(position);  // It has just been solved.
  const bool known = advice && advice->known_outcome != Outcome::Unknown;
  return std::tuple(to_string(answer.outcome), answer.winning_moves, to_string(answer.source),
                    advice ? to_string(*advice) : "", known ? to_string(advice->known_outcome) : "",
                    known ? advice->reason : "");
}

/// The limits are text as for the command, or empty.
auto search(const Solver& solver, const std::string& rows, const std::string& positions,
            const std::string& time, const std::string& disk, bool keep,
            const std::function<void(const SearchedBoard&)>& report) {
  const auto [fewest, most] = io::parse_range(rows, "rows", 1, SearchBudget::kMostRows);
  SearchBudget budget{static_cast<int>(fewest), static_cast<int>(most)};
  if (!positions.empty()) budget.positions = io::parse_count(positions);
  if (!time.empty()) budget.seconds = io::parse_seconds(time);
  if (!disk.empty()) budget.disk = static_cast<double>(io::parse_size(disk));
  budget.keeps_tables = keep;
  return solver.search(budget, report);
}

/// Of the shape, or if there is none of the cells.
Scope scope_of(const std::optional<std::string>& shape, int cells) {
  return shape ? Scope(read_shape(*shape)) : Scope(cells);
}

auto stats(const Solver& solver, const std::optional<std::string>& shape, int cells,
           bool by_cells) {
  return solver.stats(scope_of(shape, cells), by_cells);
}

auto with_moves(const Solver& solver, const std::optional<std::string>& shape, int cells,
                int min_moves) {
  std::vector<std::pair<int, Position>> found;
  solver.for_each_with_moves(
      scope_of(shape, cells), min_moves,
      [&](const Position& position, int moves) { found.emplace_back(moves, position); });
  return found;
}

FileReport verify_file(const Solver& solver, const std::string& path,
                       const std::optional<std::string>& kind, const std::string& notation,
                       const std::string& columns, std::optional<int> rows, bool zero_based,
                       bool transpose, const std::string& poison, bool bite_size,
                       const std::optional<std::string>& complete, std::size_t min_moves) {
  const auto corner =
      static_cast<Convention::Corner>(io::parse_choice(poison, "poison", io::kCorners));
  FileOptions options{{}, notation, columns, rows, {zero_based, transpose, corner, bite_size},
                      {}, min_moves};
  if (kind) options.kind = static_cast<TableKind>(io::parse_choice(*kind, "kind", io::kTableKinds));
  if (complete) options.complete = read_shape(*complete);
  return solver.verify_file(path, options);
}

auto check(const Solver& solver, std::uint64_t samples, std::uint64_t seed, bool full) {
  return solver.check({samples, seed, full});
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> winning_takes(std::uint64_t tokens,
                                                                     std::uint64_t least,
                                                                     std::uint64_t most,
                                                                     bool last_wins) {
  const auto takes = takeaway::winning_takes(tokens, {least, most, last_wins});
  return takes ? std::optional(std::pair(takes->from, takes->to)) : std::nullopt;
}

std::vector<Bite> to_bites(const std::vector<Pair>& pairs) {
  std::vector<Bite> bites;
  bites.reserve(pairs.size());
  for (const auto& [row, col] : pairs) bites.push_back({row, col});
  return bites;
}

std::string position_svg(const Position& position, const std::vector<Pair>& moves) {
  return draw_position({position, moves.empty() ? Outcome::P : Outcome::N, to_bites(moves)});
}

std::string atlas_svg(const std::map<Pair, std::vector<Pair>>& boards) {
  std::map<Box, std::vector<Bite>> atlas;
  for (const auto& [board, moves] : boards) atlas[{board.first, board.second}] = to_bites(moves);
  return draw_atlas(atlas);
}

/// Hands over positions in batches, since releasing the GIL costs more than reading one.
class Batches {
 public:
  Batches(const Solver& solver, const Position& shape)
      : source_(solver.p_positions_within(shape)) {}

  /// Empty at the end.
  std::vector<Position> next() {
    constexpr std::size_t kBatch = 1024;
    const std::scoped_lock lock(mutex_);
    std::vector<Position> batch;
    while (batch.size() < kBatch) {
      std::optional<Position> position = source_();
      if (!position) break;
      batch.push_back(std::move(*position));
    }
    return batch;
  }

 private:
  std::mutex mutex_;
  PositionSource source_;
};

/// Counts the calls that are under way. It lives and dies with the GIL held, as a fork does.
struct CountedCall {
  static inline int under_way = 0;

  CountedCall() { ++under_way; }
  CountedCall(const CountedCall&) = delete;
  CountedCall& operator=(const CountedCall&) = delete;
  ~CountedCall() { --under_way; }
};

/// For a forked child. Returns whether another thread was in a call, and so may have left locks
/// held.
bool was_forked_during_call() {
  if (CountedCall::under_way == 0) return false;
  // After Python has finished, RocksDB's destructors would wait for that call's timer thread.
  on_exit(
      [](int status, void* /*argument*/) {
        std::fflush(nullptr);
        std::_Exit(status);
      },
      nullptr);
  return true;
}

void define_errors(py::module_& module) {
  const py::handle base = py::register_exception<Error>(module, "Error");
  py::register_exception<InputError>(module, "InputError",
                                     py::make_tuple(base, py::handle(PyExc_ValueError)));
  py::register_exception<LimitError>(module, "LimitError", base);
  py::register_exception<StoreError>(module, "StoreError", base);
}

void define(py::module_& module) {
  const py::call_guard<CountedCall, py::gil_scoped_release> unlocked;
  define_errors(module);
  module.def("version", version);
  module.def("was_forked_during_call", was_forked_during_call);
  module.def("default_store", [] { return py::bytes(default_store().string()); });
  module.def("read_position", read_position);
  module.def("read_shape", read_shape);
  module.def("read_lower_rows", io::parse_lower_rows);
  module.def("names_board", io::names_board);
  module.def("winning_takes", winning_takes);
  module.def("doble_winners", doble::winners);
  module.def("position_svg", position_svg);
  module.def("atlas_svg", atlas_svg);
  py::class_<Solver>(module, "Solver")
      .def(py::init(&make_solver))
      .def("solve", solve, unlocked)
      .def("table", &Solver::table_within, unlocked)
      .def("query", query, unlocked)
      .def("grundy", &Solver::grundy, unlocked)
      .def("grundy_table", &Solver::grundy_table_within, unlocked)
      .def("count", &Solver::count, unlocked)
      .def("count_by_cells", &Solver::count_by_cells, unlocked)
      .def("search", search, unlocked)
      .def("stats", stats, unlocked)
      .def("with_moves", with_moves, unlocked)
      .def("line", &Solver::line, unlocked)
      .def("strategy", &Solver::strategy, unlocked)
      .def("remoteness", &Solver::remoteness, unlocked)
      .def("remoteness_table", &Solver::remoteness_table, unlocked)
      .def("periods", &Solver::periods, unlocked)
      .def("periods_within", &Solver::periods_within, unlocked)
      .def("three_rows", &Solver::three_rows, unlocked)
      .def("verify", &Solver::verify, unlocked)
      .def("verify_file", verify_file, unlocked)
      .def("check", check, unlocked)
      .def("check_position", &Solver::check_position, unlocked)
      .def("check_transposed", &Solver::check_transposed, unlocked)
      .def("winning_divisors", &Solver::winning_divisors, unlocked)
      .def("cuboid_openings", &Solver::cuboid_openings, unlocked)
      .def(
          "p_positions",
          [](const Solver& solver, const Position& shape) {
            return std::make_unique<Batches>(solver, shape);
          },
          unlocked);
  py::class_<Batches>(module, "Batches").def("next", &Batches::next, unlocked);
}

}  // namespace
}  // namespace chomp::python

PYBIND11_MODULE(_chomp, module) {
  chomp::python::define(module);
}
