// How many positions have 0, 1, 2, ... winning moves. Each function throws LimitError at once if
// the memory is too small.
#pragma once

#include <functional>
#include <vector>

#include "chomp/monitor.hpp"
#include "chomp/tables.hpp"
#include "solver/core/shape.hpp"

namespace chomp {

class Workspace;

// By cells and then by moves, or with `by_cells` false only by moves.
std::vector<MoveCount> move_counts(Workspace& workspace, const Shape& shape, bool by_cells);
std::vector<MoveCount> move_counts(int cells, bool by_cells, const Resources& resources);

/// Gets a position with its number of winning moves.
using VisitMoves = std::function<void(const Position&, int)>;

/// Those with at least `min_moves`, in dictionary order.
void for_each_with_moves(Workspace& workspace, const Shape& shape, int min_moves,
                         const VisitMoves& visit);
/// The same, by cells first.
void for_each_with_moves(int cells, int min_moves, const Resources& resources,
                         const VisitMoves& visit);

}  // namespace chomp
