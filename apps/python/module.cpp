// The native half of the Python package. It takes and gives plain tuples, and the files in chomp/
// make the public API of them.
#include <chrono>
#include <mutex>

#include "apps/python/calls.hpp"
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
    stop_if_exiting();
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (*callback) (*callback)(now.activity, now.fraction);
  };
}

void log_remark(const Remark& remark) {
  constexpr const char* kLevels[] = {"debug", "info", "warning"};
  const py::gil_scoped_acquire gil;
  // A skipped title is the user's text, which need not be UTF-8.
  const py::object text = py::bytes(std::string(remark.text)).attr("decode")("utf-8", "replace");
  py::module_::import("logging").attr("getLogger")("chomp").attr(
      kLevels[static_cast<int>(remark.kind)])("%s", text);
}

Solver make_solver(const std::string& store, int threads, const std::string& memory,
                   const std::string& device_name, const std::string& device_memory,
                   Callback progress) {
  const auto size = [](const std::string& text) { return text.empty() ? 0 : io::parse_size(text); };
  Device device = Device::parse(device_name);
  device.memory = size(device_memory);
  return Solver(store, {threads, size(memory), monitor_with(std::move(progress)), log_remark},
                device);
}

Position read_position(const std::string& text, const std::string& notation) {
  return io::parse_position(text, io::parse_notation(notation));
}

Position read_shape(const std::string& text) {
  return Position(io::parse_shape(text).lengths());
}

/// Binds a member whose last argument is its SolveOptions.
template <auto member>
auto storing(const Solver& solver, const Shape& shape, bool stores) {
  return (solver.*member)(shape, {stores});
}

QueryOptions allowing(const std::string& time) {
  return {.seconds = time.empty() ? 0 : io::parse_seconds(time)};
}

Answer fill_row(const Solver& solver, const std::string& text, const std::string& time) {
  const std::optional<Pattern> pattern = io::parse_pattern(text);
  if (!pattern) throw InputError("one row must be left open, as in ?,7,4,2");
  return solver.fill_row(*pattern, allowing(time)).answer;
}

/// The limits are text as for the command, or empty.
auto search(const Solver& solver, const std::string& rows, const std::string& positions,
            const std::string& time, const std::string& disk, bool keep, bool prove, bool dry_run,
            const std::function<void(const SearchedBoard&)>& report) {
  const auto [fewest, most] = io::parse_range(rows, "rows", 1, SearchBudget::kMostRows);
  SearchBudget budget{static_cast<int>(fewest), static_cast<int>(most)};
  if (!positions.empty()) budget.positions = io::parse_count(positions);
  if (!time.empty()) budget.seconds = io::parse_seconds(time);
  if (!disk.empty()) budget.disk = static_cast<double>(io::parse_size(disk));
  budget.keeps_tables = keep;
  budget.proves = prove;
  return dry_run ? solver.plan_search(budget) : solver.search(budget, report);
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

auto check(const Solver& solver, std::uint64_t samples, std::uint64_t seed, bool full,
           const std::string& time) {
  return solver.check({samples, seed, full, io::parse_seconds(time)});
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

/// With `rows`, the openings of those boards against their width.
std::string atlas_svg(const std::map<Pair, std::vector<Pair>>& boards, std::optional<int> rows) {
  Atlas atlas;
  int widest = 1;
  for (const auto& [board, moves] : boards) {
    atlas[{board.first, board.second}] = to_bites(moves);
    if (board.first == rows) widest = std::max(widest, board.second);
  }
  return rows ? draw_openings(atlas, {*rows, widest}) : draw_atlas(atlas);
}

/// Hands over positions in batches, since releasing the GIL costs more than reading one.
class Batches {
 public:
  explicit Batches(PositionSource source) : source_(std::move(source)) {}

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

  /// The next positions as C ints, each padded with zeros. Empty at the end.
  std::string next_packed() {
    const std::scoped_lock lock(mutex_);
    std::string packed;
    const std::function pack = [&](std::span<const int> rows) {
      packed.append(reinterpret_cast<const char*>(rows.data()), rows.size_bytes());
    };
    for (bool more = true; more && packed.empty();) more = source_.advance(pack);
    return packed;
  }

 private:
  std::mutex mutex_;
  PositionSource source_;
};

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
  module.def("sheet_svg",
             [](int third_row, std::vector<std::vector<int>> won, std::vector<int> lost) {
               return draw_sheet({third_row, std::move(won), std::move(lost)});
             });
  module.def("begin_exit", begin_exit);
  module.def("recorded_openings", recorded_openings);
  module.def("is_proved_on_record", [](int rows, int cols) {
    return proved_record().has_board({rows, cols});
  });

  py::class_<Solver> solver(module, "Solver");
  solver.def(py::init(&make_solver));
  // A member with a default argument needs a lambda.
  const auto bind = [&](const char* name, auto call) { solver.def(name, call, unlocked); };
  using Self = const Solver&;
  using Rows = const std::vector<int>&;
  bind("solve", storing<&Solver::solve>);
  bind("table", storing<&Solver::table>);
  bind("count", storing<&Solver::count>);
  bind("plan", [](Self self, const Shape& shape, bool stores, const std::string& disk) {
    return self.plan(shape, {stores},
                     disk.empty() ? std::nullopt : std::optional(io::parse_size(disk)));
  });
  bind("p_positions", [](Self self, const Shape& shape, Rows min, Rows max) {
    return std::make_unique<Batches>(self.p_positions(shape, {min, max}));
  });
  bind("query", [](Self self, const Position& position, const std::string& time) {
    return self.query(position, allowing(time));
  });
  bind("fill_row", fill_row);
  bind("turn_at", [](Self self, const Position& position) { return self.turn_at(position); });
  bind("line",
       [](Self self, const Position& start, bool shortest) { return self.line(start, shortest); });
  bind("strategy", [](Self self, const Position& start) { return self.strategy(start); });
  bind("info", &Solver::info);
  bind("drop", [](Self self, const Shape& shape, std::optional<int> to, bool dry_run) {
    return self.drop(shape, {to, dry_run});
  });
  bind("copy",
       [](Self self, const std::string& from, const std::vector<std::string>& names, bool dry_run) {
         std::vector<Shape> shapes;
         shapes.reserve(names.size());
         for (const std::string& name : names) shapes.push_back(io::parse_shape(name));
         return self.copy(from, shapes, dry_run);
       });
  bind("search", search);
  bind("grundy", &Solver::grundy);
  bind("grundy_table", &Solver::grundy_table);
  bind("remoteness", &Solver::remoteness);
  bind("remoteness_table", &Solver::remoteness_table);
  bind("count_by_cells", [](Self self, int cells) { return self.count_by_cells(cells); });
  bind("stats", stats);
  bind("with_moves", with_moves);
  bind("periods", &Solver::periods);
  bind("periods_within", &Solver::periods_within);
  bind("three_rows", [](Self self, int last) { return self.three_rows(last); });
  bind("three_row_openings", &Solver::three_row_openings);
  bind("three_row_sheet", &Solver::three_row_sheet);
  bind("three_row_sequence", &Solver::three_row_sequence);
  bind("verify", [](Self self, const std::vector<std::string>& names, bool all) {
    return self.verify(names, all);
  });
  bind("verify_file", verify_file);
  bind("check", check);
  bind("check_position", &Solver::check_position);
  bind("check_transposed", &Solver::check_transposed);
  bind("winning_divisors",
       [](Self self, const std::string& number, const std::vector<std::string>& named) {
         return self.winning_divisors(number, named);
       });
  bind("cuboid_openings", &Solver::cuboid_openings);
  py::class_<Batches>(module, "Batches")
      .def("next", &Batches::next, unlocked)
      .def("next_packed", [](Batches& batches) {
        const std::string packed = [&] {
          const decltype(unlocked)::type guard;
          return batches.next_packed();
        }();
        return py::bytes(packed);
      });
}

}  // namespace
}  // namespace chomp::python

PYBIND11_MODULE(_chomp, module) {
  chomp::python::define(module);
}
