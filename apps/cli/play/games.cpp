#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "apps/cli/play/game.hpp"
#include "chomp/error.hpp"
#include "io/read/game_notation.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "io/write/drawing.hpp"

namespace chomp::cli {
namespace {

/// The record answers a board, but not the game from there on.
constexpr QueryOptions kPlayable{.uses_record = false};

class Chomp final : public Game {
 public:
  Chomp(const Solver& solver, Position position)
      : solver_(solver), position_(std::move(position)) {}

  [[nodiscard]] Wording wording() const override {
    return {"bite", "a row and a column, like 2 3", "Whoever must bite the poison loses.",
            "must bite the poison"};
  }
  [[nodiscard]] std::string picture(bool colour) const override {
    std::string drawing = io::draw(position_, {}, colour);
    if (!drawing.empty()) return drawing;
    return fmt::format("{} rows: {}\n", position_.height(), io::excerpt(to_string(position_)));
  }
  [[nodiscard]] bool over() const override { return position_.is_poison(); }
  [[nodiscard]] Step after(std::string_view move) const override {
    const std::vector<int> cell = io::parse_lengths(move);
    if (cell.size() != 2) throw InputError("a bite is two numbers");
    const Bite bite{cell[0], cell[1]};
    if (bite == Bite{1, 1}) throw InputError("(1,1) is the poison");
    if (!position_.allows(bite)) throw InputError("there is no cell " + to_string(bite));
    return {to_string(bite), chomp_game(solver_, position_.after(bite))};
  }
  [[nodiscard]] std::vector<std::string> winning_moves() const override {
    std::vector<std::string> moves;
    for (const Bite bite : require_known(solver_.query(position_, kPlayable)).winning_moves) {
      moves.push_back(to_string(bite));
    }
    return moves;
  }
  [[nodiscard]] std::string smallest_move() const override {
    return to_string(Bite{position_.height(), position_.rows().back()});
  }
  [[nodiscard]] std::string best_move() const override {
    return to_string(solver_.turn_at(position_, kPlayable).move.value());
  }
  [[nodiscard]] std::string_view strategy() const override {
    return strategy_in_words(position_).value_or("");
  }

 private:
  const Solver& solver_;
  Position position_;
};

class Takeaway final : public Game {
 public:
  Takeaway(std::uint64_t tokens, takeaway::Rules rules)
      : tokens_(tokens),
        rules_(rules),
        legal_(tokens == 0 ? takeaway::Takes{} : takeaway::legal_takes(tokens, rules)) {}

  [[nodiscard]] Wording wording() const override {
    return {"take", fmt::format("a number of tokens from {} to {}", rules_.min, rules_.max),
            rules_.last_wins ? "Whoever takes the last token wins."
                             : "Whoever must take the last token loses.",
            rules_.last_wins ? "cannot move" : "must take the last token"};
  }
  [[nodiscard]] std::string picture(bool /*colour*/) const override {
    constexpr std::uint64_t kMostDrawn = 50;
    std::string pile;
    for (std::uint64_t i = 0; tokens_ <= kMostDrawn && i < tokens_; ++i) {
      pile += i % 5 == 0 ? " o" : "o";
    }
    return fmt::format("{} left{}\n", tokens_, pile);
  }
  [[nodiscard]] bool over() const override {
    return rules_.last_wins ? tokens_ == 0 : legal_.from == tokens_;
  }
  [[nodiscard]] Step after(std::string_view move) const override {
    const std::uint64_t take = io::parse_number(move, "a take", legal_.from, legal_.to);
    if (take == tokens_ && !rules_.last_wins) throw InputError("that would take the last token");
    return {std::to_string(take), takeaway_game(tokens_ - take, rules_)};
  }
  [[nodiscard]] std::vector<std::string> winning_moves() const override {
    const auto takes = takeaway::winning_takes(tokens_, rules_);
    if (!takes) return {};
    std::vector moves{std::to_string(takes->from)};
    if (takes->to == takes->from + 1) moves.push_back(std::to_string(takes->to));
    if (takes->to > takes->from + 1) moves.push_back(fmt::format("more, up to {}", takes->to));
    return moves;
  }
  [[nodiscard]] std::string smallest_move() const override { return std::to_string(legal_.from); }

 private:
  std::uint64_t tokens_;
  takeaway::Rules rules_;
  takeaway::Takes legal_;
};

class Divisors final : public Game {
 public:
  Divisors(const Solver& solver, std::string number, std::vector<std::string> named)
      : solver_(solver),
        number_(std::move(number)),
        named_(std::move(named)),
        state_(divisors::state_of(number_, named_)) {}

  [[nodiscard]] Wording wording() const override {
    return {"name", "a divisor that is no multiple of one named before",
            "Whoever must name 1 loses.", "must name 1"};
  }
  [[nodiscard]] std::string picture(bool /*colour*/) const override {
    if (!state_.left) return "Too many divisors are left to list.\n";
    return fmt::format("Left: {}\n", fmt::join(*state_.left, " "));
  }
  [[nodiscard]] bool over() const override { return state_.is_over; }
  [[nodiscard]] Step after(std::string_view move) const override {
    std::vector<std::string> named = named_;
    named.push_back(value_of(io::parse_product(move)).str());
    if (named.back() == "1") throw InputError("whoever names 1 loses");
    return {named.back(), divisor_game(solver_, number_, named)};
  }
  [[nodiscard]] std::vector<std::string> winning_moves() const override {
    if (!winning_) winning_ = solver_.winning_divisors(number_, named_, kPlayable);
    return *winning_;
  }
  [[nodiscard]] std::string smallest_move() const override { return state_.smallest_move; }

 private:
  const Solver& solver_;
  std::string number_;
  std::vector<std::string> named_;
  divisors::State state_;
  mutable std::optional<std::vector<std::string>> winning_;  // A search may take seconds.
};

}  // namespace

Game::Ptr chomp_game(const Solver& solver, Position position) {
  return std::make_shared<Chomp>(solver, std::move(position));
}

Game::Ptr takeaway_game(std::uint64_t tokens, takeaway::Rules rules) {
  return std::make_shared<Takeaway>(tokens, rules);
}

Game::Ptr divisor_game(const Solver& solver, std::string number, std::vector<std::string> named) {
  return std::make_shared<Divisors>(solver, std::move(number), std::move(named));
}

}  // namespace chomp::cli
