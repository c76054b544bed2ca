#include "library/checks/true_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

#include "chomp/error.hpp"
#include "library/answers/workspace.hpp"
#include "library/tables/by_cells.hpp"
#include "library/tables/grundy.hpp"
#include "library/tables/p_positions.hpp"
#include "library/tables/periods.hpp"
#include "library/tables/remoteness.hpp"
#include "library/tables/three_rows.hpp"

namespace chomp {
namespace {

using Subjects = std::vector<Subject>;

template <typename Compute>
std::optional<std::string> if_in_reach(Compute compute) {
  try {
    return fmt::to_string(compute());
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

/// Computes each subject once, the boards first and the largest of those first.
template <typename Compute>
TrueValues one_by_one(const Subjects& subjects, Compute compute) {
  std::set<Box> boards;
  for (const Subject& subject : subjects) {
    if (const Box* const board = std::get_if<Box>(&subject)) boards.insert(*board);
  }
  std::map<Subject, std::optional<std::string>> known;
  const auto value_of = [&](const Subject& subject) {
    const auto [found, is_new] = known.try_emplace(subject);
    if (is_new) found->second = if_in_reach([&] { return compute(subject); });
    return found->second;
  };
  std::ranges::for_each(largest_first(boards), value_of);
  TrueValues values;
  std::ranges::transform(subjects, std::back_inserter(values), value_of);
  return values;
}

/// Computes all those together for which `require_reach` throws no LimitError.
TrueValues together(const Subjects& subjects,
                    const std::function<void(const Subject&)>& require_reach,
                    const std::function<std::vector<std::string>(const Subjects&)>& compute) {
  TrueValues values;
  Subjects in_reach;
  for (const Subject& subject : subjects) {
    values.push_back(if_in_reach([&] { return require_reach(subject), ""; }));
    if (values.back()) in_reach.push_back(subject);
  }
  if (in_reach.empty()) return values;
  const std::vector<std::string> found = compute(in_reach);
  for (auto next = found.begin(); auto& value : values) {
    if (value) value = *next++;
  }
  return values;
}

/// For a function that takes positions and gives numbers.
template <typename Compute>
auto of_positions(Compute compute) {
  return [compute](const Subjects& subjects) {
    std::vector<Position> positions;
    std::ranges::transform(subjects, std::back_inserter(positions), position_of);
    std::vector<std::string> texts;
    for (const int value : compute(positions)) texts.push_back(std::to_string(value));
    return texts;
  };
}

int index_of(const Subject& subject) {
  return std::get<Index>(subject).numbers.front();
}

/// For a function that gives the terms from 0 to the one that it is given.
template <typename Compute>
auto of_indices(Compute compute) {
  return [compute](const Subjects& subjects) {
    const std::vector<std::uint64_t> terms =
        compute(index_of(std::ranges::max(subjects, {}, index_of)));
    std::vector<std::string> texts;
    for (const Subject& subject : subjects) {
      texts.push_back(std::to_string(terms.at(index_of(subject))));
    }
    return texts;
  };
}

Shape shape_of(const Subject& subject) {
  const Box* const board = std::get_if<Box>(&subject);
  return board != nullptr ? Shape(*board) : Shape(std::get<Position>(subject));
}

TrueValues true_counts(Workspace& workspace, const Subjects& subjects) {
  BoardGrid<std::uint64_t> last({0, 0});
  return one_by_one(subjects, [&](const Subject& subject) -> std::uint64_t {
    if (const Position* const shape = std::get_if<Position>(&subject)) {
      return workspace.solve_in_memory(*shape).tally(workspace.resources()).count;
    }
    const Box board = View::as_stored(std::get<Box>(subject));
    if (board.rows == 0) return 0;  // A sequence may start with the board of no columns.
    if (!last.shape().has_board(board)) {
      last = count_boards(workspace.solve_in_memory(board), workspace.resources());
    }
    return last[board];
  });
}

TrueValues true_cell_counts(Field field, const Subjects& subjects, const Resources& resources) {
  const auto count_up_to = [&](int cells) {
    std::vector<std::uint64_t> terms{0};
    count_by_cells(std::max(cells, 1), resources, [&](const CellCount& count) {
      terms.push_back(field == Field::Positions ? count.positions : count.p_positions);
    });
    return terms;
  };
  return together(
      subjects,
      [&](const Subject& cells) { require_cells(std::max(index_of(cells), 1), resources); },
      of_indices(count_up_to));
}

std::string field_of(const Period& period, Field field) {
  if (field == Field::Period) return std::to_string(period.period);
  if (field == Field::Excesses) {
    return period.excesses.empty() ? "none" : fmt::to_string(fmt::join(period.excesses, " "));
  }
  const std::optional<int> second_row = field == Field::Start ? period.start : period.end;
  return second_row ? std::to_string(*second_row) : "none";
}

TrueValues true_periods(Field field, const Subjects& subjects, const Resources& resources) {
  const auto rows_of = [](const Subject& subject) { return std::get<Index>(subject).numbers; };
  const auto compute = [&](const Subjects& in_reach) {
    std::vector<std::vector<int>> lower_rows;
    std::ranges::transform(in_reach, std::back_inserter(lower_rows), rows_of);
    std::vector<std::string> texts;
    for (const Period& period : periods_of(lower_rows, resources)) {
      texts.push_back(field_of(period, field));
    }
    return texts;
  };
  const auto require_reach = [&](const Subject& subject) {
    if (index_of(subject) > 0) require_periods(Position(rows_of(subject)), resources);
  };
  return together(subjects, require_reach, compute);
}

std::uint64_t measure(const Shape& shape, Field field) {
  if (field == Field::Rows) return shape.rows();
  if (field == Field::Cols) return shape.cols();
  if (field == Field::Cells) return static_cast<std::uint64_t>(shape.area());
  if (!shape.size()) throw LimitError("it has too many positions to count");
  return *shape.size() - 1;
}

}  // namespace

std::vector<Box> largest_first(const std::set<Box>& boards) {
  std::vector<Box> ordered(boards.begin(), boards.end());
  std::ranges::sort(ordered, std::greater(), [](Box board) { return View::as_stored(board); });
  return ordered;
}

TrueValues true_values(Workspace& workspace, Field field, const Subjects& subjects) {
  const Resources& resources = workspace.resources();
  const bool goes_by_index = std::holds_alternative<Index>(subjects.front());
  if (goes_by_index && field <= Field::Positions) {
    return true_cell_counts(field, subjects, resources);
  }
  switch (field) {
    case Field::PPositions:
      return true_counts(workspace, subjects);
    case Field::Digest:
      return one_by_one(subjects, [&](const Subject& subject) {
        return format_digest(workspace.solve_in_memory(shape_of(subject)).tally(resources).digest);
      });
    case Field::MoveCount:
      return one_by_one(subjects, [&](const Subject& subject) {
        return require_known(workspace.query(position_of(subject))).winning_moves.size();
      });
    case Field::Positions:
    case Field::Cells:
    case Field::Rows:
    case Field::Cols:
      return one_by_one(subjects,
                        [&](const Subject& subject) { return measure(shape_of(subject), field); });
    case Field::Grundy:
      return together(
          subjects,
          [&](const Subject& subject) { require_grundy_value(position_of(subject), resources); },
          of_positions([&](const auto& all) { return grundy_values(all, resources); }));
    case Field::Remoteness:
      return together(
          subjects,
          [&](const Subject& subject) {
            Remoteness::require_reach(workspace, View::as_stored(shape_of(subject)));
          },
          of_positions([&](const auto& all) { return remoteness_values(workspace, all); }));
    case Field::Period:
    case Field::Start:
    case Field::End:
    case Field::Excesses:
      return true_periods(field, subjects, resources);
    case Field::A029900:
    case Field::A029901:
    case Field::A029902:
      break;
  }
  return together(
      subjects, [&](const Subject& term) { require_third_rows(2 * index_of(term), resources); },
      of_indices([&](int last) { return three_row_sequence(to_string(field), last, resources); }));
}

}  // namespace chomp
