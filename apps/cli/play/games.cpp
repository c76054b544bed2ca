#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "apps/cli/play/game.hpp"
#include "chomp/error.hpp"
#include "io/read/game_notation.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "io/write/drawing.hpp"
#include "solver/core/theorems.hpp"

namespace chomp::cli {
namespace {

class Chomp final : public Game {
 public:
  Chomp(Engine& engine, Position position) : engine_(engine), position_(std::move(position)) {}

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
    return {to_string(bite), chomp_game(engine_, position_.after(bite))};
  }
  [[nodiscard]] std::vector<std::string> winning_moves() const override {
    std::vector<std::string> moves;
    for (const Bite bite : engine_.workspace().known_answer(position_).winning_moves) {
      moves.push_back(to_string(bite));
    }
    return moves;
  }
  [[nodiscard]] std::string smallest_move() const override {
    return to_string(Bite{position_.height(), position_.rows().back()});
  }
  [[nodiscard]] std::string best_move() const override {
    return to_string(engine_.turn_at(position_).move.value());
  }
  [[nodiscard]] std::string_view strategy() const override {
    return strategy_in_words(position_).value_or("");
  }

 private:
  Engine& engine_;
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
  Divisors(Workspace& workspace, divisors::DivisorGame game)
      : workspace_(workspace), game_(std::move(game)) {}

  [[nodiscard]] Wording wording() const override {
    return {"name", "a divisor that is no multiple of one named before",
            "Whoever must name 1 loses.", "must name 1"};
  }
  [[nodiscard]] std::string picture(bool /*colour*/) const override {
    const divisors::Cuboid& cuboid = game_.cuboid();
    double cells = 1;
    for (const std::size_t axis : cuboid.live_axes()) cells *= cuboid.extent(axis);
    if (cells > divisors::kMaxCells) return "Too many divisors are left to list.\n";
    std::vector<BigInt> left;
    for (const divisors::Cell& cell : cuboid.cells()) left.push_back(game_.divisor_at(cell));
    std::sort(left.begin(), left.end());
    return fmt::format("Left: {}\n", list_numbers(left));
  }
  [[nodiscard]] bool over() const override { return game_.cuboid().live_axes().empty(); }
  [[nodiscard]] Step after(std::string_view move) const override {
    const BigInt divisor = divisors::value_of(io::parse_product(move));
    if (divisor == 1) throw InputError("whoever names 1 loses");
    divisors::DivisorGame next = game_;
    next.name(divisor);
    return {divisor.str(), divisor_game(workspace_, std::move(next))};
  }
  [[nodiscard]] std::vector<std::string> winning_moves() const override {
    if (!winning_) {
      std::vector<std::string> moves;
      for (const BigInt& divisor : divisors::winning_divisors(workspace_, game_))
        moves.push_back(divisor.str());
      winning_ = std::move(moves);
    }
    return *winning_;
  }
  [[nodiscard]] std::string smallest_move() const override {
    const divisors::Cuboid& cuboid = game_.cuboid();
    divisors::Cell cell(cuboid.sides.size(), 1);
    for (std::size_t axis = 0; axis < cell.size(); ++axis) {
      cell[axis] = cuboid.extent(axis);
      while (!cuboid.has(cell)) --cell[axis];
    }
    return game_.divisor_at(cell).str();
  }

 private:
  Workspace& workspace_;
  divisors::DivisorGame game_;
  mutable std::optional<std::vector<std::string>> winning_;  // A search may take seconds.
};

}  // namespace

Game::Ptr chomp_game(Engine& engine, Position position) {
  return std::make_shared<Chomp>(engine, std::move(position));
}

Game::Ptr takeaway_game(std::uint64_t tokens, takeaway::Rules rules) {
  return std::make_shared<Takeaway>(tokens, rules);
}

Game::Ptr divisor_game(Workspace& workspace, divisors::DivisorGame game) {
  return std::make_shared<Divisors>(workspace, std::move(game));
}

}  // namespace chomp::cli
