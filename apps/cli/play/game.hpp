// A game at the terminal. In each of them, the player to move has lost once it is over. Moves are
// text, as a player types them.
#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "chomp/chomp.hpp"
#include "io/write/records.hpp"

namespace chomp::cli {

/// The words that a game is played in.
struct Wording {
  std::string verb;    ///< "bite"
  std::string syntax;  ///< How to type a move.
  std::string rule;    ///< "Whoever must bite the poison loses."
  std::string lost;    ///< What follows the name of the loser: "must bite the poison".
};

/// One state of a game. Immutable.
class Game {
 public:
  using Ptr = std::shared_ptr<const Game>;
  struct Step {
    std::string move;  ///< In its standard spelling.
    Ptr next;
  };

  virtual ~Game() = default;

  [[nodiscard]] virtual Wording wording() const = 0;
  /// Whole lines.
  [[nodiscard]] virtual std::string picture(bool colour) const = 0;
  /// Whether no move is left, or only the one that loses.
  [[nodiscard]] virtual bool over() const = 0;
  /// Throws InputError, with the cause, unless `move` is legal and not fatal.
  [[nodiscard]] virtual Step after(std::string_view move) const = 0;
  /// The first is a move, and a later one may stand for a range. Throws LimitError if they are not
  /// known.
  [[nodiscard]] virtual std::vector<std::string> winning_moves() const = 0;
  /// The move that takes the least.
  [[nodiscard]] virtual std::string smallest_move() const = 0;
  /// That of the engine.
  [[nodiscard]] virtual std::string best_move() const {
    const std::vector<std::string> winning = winning_moves();
    return winning.empty() ? smallest_move() : winning.front();
  }
  /// How the winner plays on, if that can be said in words.
  [[nodiscard]] virtual std::string_view strategy() const { return {}; }
};

/// The solver must outlive its games.
Game::Ptr chomp_game(const Solver& solver, Position position);
Game::Ptr takeaway_game(std::uint64_t tokens, takeaway::Rules rules);
Game::Ptr divisor_game(const Solver& solver, std::string number, std::vector<std::string> named);

/// Returns when the game is over, the player quits or the input ends. Throws LimitError before the
/// first move if the engine could not play perfectly.
void play_match(const Game::Ptr& start, bool engine_starts, std::istream& input, io::Output output);

}  // namespace chomp::cli
