// How the library's values cross to Python. A position is a tuple of row lengths, a shape is text,
// and any other struct is the tuple of its fields(), which the package gives their names.
#pragma once

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <concepts>
#include <tuple>

#include "chomp/chomp.hpp"
#include "chomp/units.hpp"
#include "io/read/notation.hpp"
#include "io/write/audit.hpp"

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
  const Advice none{answer.position, {}};
  const Advice& advice = answer.remedy ? *answer.remedy : none;
  const bool is_known = advice.known_outcome != Outcome::Unknown;
  return std::tuple(
      answer.position, to_string(answer.outcome),
      answer.remedy ? std::nullopt : std::optional(answer.winning_moves), to_string(answer.source),
      answer.remedy ? std::optional(to_string(advice)) : std::nullopt,
      is_known ? std::optional(to_string(advice.known_outcome)) : std::nullopt,
      is_known ? std::optional(advice.reason) : std::nullopt,
      is_known ? std::optional(advice.known_winning_moves) : std::nullopt, answer.proved);
}
inline auto fields(const std::same_as<ThreeRowSheet> auto& sheet) {
  return std::tuple(sheet.third_row, sheet.won, sheet.p_positions);
}
inline auto fields(const std::same_as<Summary> auto& summary) {
  return std::tuple(summary.box.rows, summary.box.cols, summary.positions, summary.p_positions,
                    format_digest(summary.digest));
}
inline auto fields(const std::same_as<Plan> auto& plan) {
  const Estimate& cost = plan.cost;
  return std::tuple(cost.positions == 0, cost.seconds, cost.memory_bytes, cost.disk_bytes,
                    cost.gpu.empty() ? "cpu" : cost.gpu, plan.obstacle);
}
inline auto fields(const std::same_as<Maker> auto& maker) {
  return std::tuple(maker.version, maker.commit, maker.device, maker.date);
}
inline auto fields(const std::same_as<HeldShape> auto& held) {
  const std::optional<Summary>& summary = held.summary;
  return std::tuple(held.shape, held.positions, held.solved,
                    summary ? std::optional(summary->p_positions) : std::nullopt,
                    summary ? std::optional(format_digest(summary->digest)) : std::nullopt,
                    to_string(held.holder), held.within, held.makers, held.proved);
}
inline auto fields(const std::same_as<StoreInfo> auto& info) {
  return std::tuple(info.format, info.shards, info.bytes, info.shapes);
}
inline auto fields(const std::same_as<Dropped> auto& dropped) {
  return std::tuple(dropped.shapes, dropped.kept, dropped.guests, dropped.bytes);
}
inline auto fields(const std::same_as<Copied> auto& copied) {
  return std::tuple(copied.shape, copied.complete, copied.bytes);
}
inline auto fields(const std::same_as<SearchedBoard> auto& found) {
  return std::tuple(found.board.rows, found.board.cols, found.openings, found.p_positions,
                    format_digest(found.digest));
}
inline auto fields(const std::same_as<SearchReach> auto& reach) {
  return std::tuple(reach.box.rows, reach.box.cols, to_string(reach.limit), reach.cost.seconds,
                    reach.cost.memory_bytes, reach.cost.disk_bytes);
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

template <typename T>
struct type_caster<chomp::BoardGrid<T>> {
  static constexpr auto name = const_name("dict");

  static handle cast(const chomp::BoardGrid<T>& grid, return_value_policy /*policy*/,
                     handle /*parent*/) {
    dict boards;
    for (const auto& [board, value] : grid) boards[pybind11::cast(board)] = pybind11::cast(value);
    return boards.release();
  }
};

/// It crosses as text in both directions, like "8x10" or "30,2,1^25".
template <>
struct type_caster<chomp::Shape> {
  static constexpr auto name = const_name("str");
  template <typename>
  using cast_op_type = const chomp::Shape&;

  bool load(handle source, bool /*convert*/) {
    if (!isinstance<str>(source)) return false;
    shape = chomp::io::parse_shape(source.cast<std::string>());
    return true;
  }
  operator const chomp::Shape&() const { return shape; }

  static handle cast(const chomp::Shape& value, return_value_policy /*policy*/, handle /*parent*/) {
    return str(to_string(value)).release();
  }

  chomp::Shape shape{1, 1};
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
