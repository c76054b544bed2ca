// The native half of the Python package. It takes text and gives plain tuples, and
// chomp/__init__.py makes the public API of them.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "chomp/chomp.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"

namespace chomp::python {
namespace {

namespace py = pybind11;

using Pair = std::pair<int, int>;

/// Runs Python's signal handlers, so that Ctrl-C stops the work. Taking the GIL may have to wait
/// for another thread, so that is done only now and then.
void check_signals(const Progress& /*progress*/) {
  using Clock = std::chrono::steady_clock;
  thread_local Clock::time_point last;
  if (Clock::now() - last < std::chrono::milliseconds(50)) return;
  last = Clock::now();
  const py::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

std::vector<Pair> to_pairs(const std::vector<Bite>& bites) {
  std::vector<Pair> pairs;
  pairs.reserve(bites.size());
  for (const auto [row, col] : bites) pairs.emplace_back(row, col);
  return pairs;
}

Solver make_solver(const std::string& store, int threads, const std::string& memory,
                   const std::string& device_name, const std::string& device_memory) {
  const auto size = [](const std::string& text) { return text.empty() ? 0 : io::parse_size(text); };
  Device device = Device::parse(device_name);
  device.memory = size(device_memory);
  return {store, {threads, size(memory), check_signals}, device};
}

Position read_shape(const std::string& text) {
  return Position(io::parse_shape(text).lengths());
}

auto solve(const Solver& solver, const std::string& board) {
  const Position shape = read_shape(board);
  const auto [box, positions, p_positions, digest] = solver.solve_within(shape);
  return std::tuple(box.rows, box.cols, positions, p_positions, digest,
                    io::names_board(board) ? std::vector<int>{} : shape.rows());
}

auto table(const Solver& solver, const std::string& board) {
  std::map<Pair, std::vector<Pair>> boards;
  for (const auto& [box, moves] : solver.table_within(read_shape(board))) {
    boards[{box.rows, box.cols}] = to_pairs(moves);
  }
  return boards;
}

auto query(const Solver& solver, const std::string& text) {
  const Position position = io::parse_position(text);
  Answer answer = solver.query(position);
  const std::optional<Advice> advice = answer.remedy ? solver.advise(position) : std::nullopt;
  if (answer.remedy && !advice) answer = solver.query(position);  // It has just been solved.
  const bool known = advice && advice->known_outcome != Outcome::Unknown;
  return std::tuple(position.rows(), to_string(answer.outcome), to_pairs(answer.winning_moves),
                    to_string(answer.source), advice ? to_string(*advice) : "",
                    known ? to_string(advice->known_outcome) : "", known ? advice->reason : "");
}

std::vector<int> grundy(const Solver& solver, const std::vector<std::string>& texts) {
  std::vector<Position> positions;
  positions.reserve(texts.size());
  for (const std::string& text : texts) positions.push_back(io::parse_position(text));
  return solver.grundy(positions);
}

auto grundy_table(const Solver& solver, const std::string& board) {
  std::map<Pair, std::uint64_t> boards;
  for (const auto& [box, value] : solver.grundy_table_within(read_shape(board))) {
    boards[{box.rows, box.cols}] = value;
  }
  return boards;
}

/// Hands over positions in batches, since releasing the GIL costs more than reading one.
class Batches {
 public:
  Batches(const Solver& solver, const std::string& board)
      : source_(solver.p_positions_within(read_shape(board))) {}

  /// Empty at the end.
  std::vector<std::vector<int>> next() {
    constexpr std::size_t kBatch = 1024;
    const std::scoped_lock lock(mutex_);
    std::vector<std::vector<int>> batch;
    while (batch.size() < kBatch) {
      const std::optional<Position> position = source_();
      if (!position) break;
      batch.push_back(position->rows());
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
  py::class_<Solver>(module, "Solver")
      .def(py::init(&make_solver))
      .def("solve", solve, unlocked)
      .def("table", table, unlocked)
      .def("query", query, unlocked)
      .def("grundy", grundy, unlocked)
      .def("grundy_table", grundy_table, unlocked)
      .def(
          "p_positions",
          [](const Solver& solver, const std::string& board) {
            return std::make_unique<Batches>(solver, board);
          },
          unlocked);
  py::class_<Batches>(module, "Batches").def("next", &Batches::next, unlocked);
}

}  // namespace
}  // namespace chomp::python

PYBIND11_MODULE(_chomp, module) {
  chomp::python::define(module);
}
