// How the library's values cross to Python. A position is a tuple of row lengths, and any other
// struct is the tuple of its fields(), which the package gives their names.
#pragma once

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <concepts>
#include <tuple>

#include "chomp/chomp.hpp"
#include "io/write/audit.hpp"
#include "solver/core/units.hpp"

namespace chomp::python {

// Each is a template only so that no other type converts to its own.

inline auto fields(const std::same_as<Bite> auto& bite) {
  return std::tuple(bite.row, bite.col);
}
inline auto fields(const std::same_as<Box> auto& box) {
  return std::tuple(box.rows, box.cols);
}
inline auto fields(const std::same_as<CellCount> auto& line) {
  return std::tuple(line.cells, line.positions, line.p_positions);
}
inline auto fields(const std::same_as<MoveCount> auto& line) {
  return std::tuple(line.cells, line.winning_moves, line.positions, line.example);
}
inline auto fields(const std::same_as<Period> auto& line) {
  return std::tuple(line.lower_rows, line.period, line.start, line.end, line.excesses);
}
inline auto fields(const std::same_as<Turn> auto& turn) {
  return std::tuple(turn.position, to_string(turn.outcome), turn.move);
}
inline auto fields(const std::same_as<Answer> auto& answer) {
  return std::tuple(answer.position, answer.winning_moves);
}
inline auto fields(const std::same_as<SearchedBoard> auto& found) {
  return std::tuple(found.board.rows, found.board.cols, found.openings, found.p_positions,
                    format_digest(found.digest));
}
inline auto fields(const std::same_as<SearchReach> auto& reach) {
  return std::tuple(reach.box.rows, reach.box.cols, to_string(reach.limit));
}
inline auto fields(const std::same_as<Claim> auto& claim) {
  return std::tuple(claim.name, claim.statement, claim.source);
}
inline auto fields(const std::same_as<Verdict> auto& verdict) {
  return std::tuple(verdict.differences.empty(), verdict.differences);
}
inline auto fields(const std::same_as<CheckResult> auto& result) {
  return std::tuple(result.check, result.scope, result.checked, result.passed, result.detail);
}
inline auto fields(const std::same_as<Finding> auto& finding) {
  return std::tuple(to_string(finding.kind), io::name_of(finding.subject), finding.bite,
                    finding.listed, finding.computed, finding.line);
}
inline auto fields(const std::same_as<FileReport> auto& report) {
  const Audit& audit = report.audit;
  return std::tuple(
      report.reading, audit.subjects, audit.mismatches, audit.unknown,
      audit.suggestion ? std::optional(io::options_for(*audit.suggestion)) : std::nullopt,
      report.findings, audit.claims, report.unchecked_columns, report.skipped_titles);
}

template <typename T>
concept Record = requires(const T& value) {
  python::fields(value);
};

}  // namespace chomp::python

namespace pybind11::detail {

template <chomp::python::Record T>
struct type_caster<T> {
  static constexpr auto name = const_name("tuple");

  static handle cast(const T& value, return_value_policy /*policy*/, handle /*parent*/) {
    return pybind11::cast(chomp::python::fields(value)).release();
  }
};

template <>
struct type_caster<chomp::Position> {
  static constexpr auto name = const_name("tuple[int, ...]");
  template <typename>
  using cast_op_type = const chomp::Position&;

  bool load(handle source, bool convert) {
    make_caster<std::vector<int>> rows;
    if (!rows.load(source, convert)) return false;
    position = chomp::Position(cast_op<std::vector<int>>(std::move(rows)));
    return true;
  }
  operator const chomp::Position&() const { return position; }

  static handle cast(const chomp::Position& value, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return tuple(pybind11::cast(value.rows())).release();
  }

  chomp::Position position{std::vector{1}};
};

}  // namespace pybind11::detail
