// Questions that follow a position's moves.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "chomp/answer.hpp"
#include "chomp/tables.hpp"
#include "library/tables/remoteness.hpp"

namespace chomp {

class Workspace;

/// Chooses the moves of both sides. Where remoteness is in reach, it wins as quickly and loses as
/// slowly as it can. Elsewhere it takes the first winning move, or else the last cell of the last
/// row.
class Engine {
 public:
  /// What an opponent can be kept waiting for: about a second.
  static constexpr double kPatience = 5e7;

  /// Remoteness is in reach if at most that many positions fit within one, and fit the memory.
  Engine(Workspace& workspace, double most_positions)
      : workspace_(workspace), most_positions_(most_positions) {}

  /// Throws LimitError, with the solve that would help, if the position has no answer.
  Turn turn_at(const Position& position);
  bool has_in_reach(const Position& position);

 private:
  Workspace& workspace_;
  double most_positions_;
  std::optional<Remoteness> remoteness_;
};

/// Visits each turn of a game from `start` to the poison. Throws like Engine::turn_at().
void play_line(Engine& engine, const Position& start,
               const std::function<void(const Turn&)>& visit);

/// Visits each move from a P-position, with the answer for what it leaves. Throws like that too,
/// and InputError, with a winning move, if the position is N.
void for_each_reply(Workspace& workspace, const Position& start,
                    const std::function<void(const std::pair<Bite, Answer>&)>& visit);

}  // namespace chomp
