#include "apps/cli/play/game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::cli {
namespace {

class Match {
 public:
  Match(const Game::Ptr& start, io::Output output)
      : words_(start->wording()), output_(output), game_(start) {}

  [[nodiscard]] bool over() const { return game_->over(); }

  void help() const {
    say(fmt::format("{} Type {}, or", words_.rule, words_.syntax));
    say("  hint   the winning moves        go     let the engine move instead\n"
        "  undo   take your move back      quit");
  }

  /// Shows the state with the player to move, or with the engine to move if it has lost.
  void show(bool players_turn = true) const {
    output_.stream << '\n' << game_->picture(output_.colour);
    if (!over()) return;
    say(fmt::format(
        fmt::runtime(players_turn ? "You {}. The engine wins." : "The engine {}. You win!"),
        words_.lost));
  }

  void let_engine_move() {
    if (over()) return show(false);
    const auto [move, next] = game_->after(game_->best_move());
    say(fmt::format("The engine {}s {}.", words_.verb, move));
    game_ = next;
    show();
  }

  /// Returns false if the player quits.
  bool obey(const std::string& line) {
    const std::string word = boost::to_lower_copy(line);
    if (word == "quit" || word == "q" || word == "exit") return false;
    if (word == "help" || word == "?") {
      help();
    } else if (word == "hint" || word == "h") {
      hint();
    } else if (word == "undo" || word == "u") {
      undo();
    } else if (word == "go") {
      history_.push_back(game_);
      let_engine_move();
    } else if (!word.empty()) {
      move(line);
    }
    return true;
  }

 private:
  void say(const std::string& line) const { output_.stream << line << '\n'; }

  void hint() const {
    const std::vector<std::string> winning = game_->winning_moves();
    say(winning.empty() ? "No move wins against perfect play."
                        : fmt::format("To win, {} {}.", words_.verb, fmt::join(winning, " or ")));
    if (!game_->strategy().empty()) say(fmt::format("  strategy: {}", game_->strategy()));
  }

  void undo() {
    if (history_.empty()) return say("There is nothing to undo.");
    game_ = history_.back();
    history_.pop_back();
    show();
  }

  void move(const std::string& line) {
    Game::Step step;
    try {
      step = game_->after(line);
    } catch (const Error& error) {
      return say(fmt::format("Not a move: {}. Type {}, or help.", error.what(), words_.syntax));
    }
    history_.push_back(std::exchange(game_, step.next));
    say(fmt::format("You {} {}.", words_.verb, step.move));
    if (!over()) output_.stream << '\n' << game_->picture(output_.colour);
    let_engine_move();
  }

  Wording words_;
  io::Output output_;
  Game::Ptr game_;
  std::vector<Game::Ptr> history_;  // The player's earlier turns.
};

}  // namespace

void play_match(const Game::Ptr& start, bool engine_starts, std::istream& input,
                io::Output output) {
  // What answers the largest position that the engine can meet answers all others. The start may
  // not: a theorem answers a square, but not a square with a bite taken.
  if (!start->over()) {
    const Game::Ptr largest = engine_starts ? start : start->after(start->smallest_move()).next;
    if (!largest->over()) static_cast<void>(largest->winning_moves());
  }
  Match match(start, output);
  match.help();
  if (!engine_starts || !match.over()) match.show();
  if (engine_starts) match.let_engine_move();
  for (std::string line; !match.over();) {
    output.stream << "Your move> " << std::flush;
    if (!std::getline(input, line)) {
      output.stream << '\n';
      return;
    }
    std::erase(line, '\r');
    if (!match.obey(std::string(io::trim(line)))) return;
  }
}

}  // namespace chomp::cli
