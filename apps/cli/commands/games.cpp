// The commands that solve the related games, and that play any game against the engine.
#include <iostream>

#include "apps/cli/commands.hpp"
#include "apps/cli/play/game.hpp"
#include "chomp/error.hpp"
#include "io/read/game_notation.hpp"
#include "io/read/notation.hpp"
#include "io/write/games.hpp"

namespace chomp::cli {
namespace {

Exit run_divisors(const Arguments& arguments) {
  Context context(arguments);
  const std::string number = arguments.text("N");
  const std::string value = value_of(io::parse_product(number)).str();
  const std::vector<std::string> named = in_decimal(io::parse_products(arguments.text("--named")));
  try {
    const auto winning = context.solver().winning_divisors(number, named);
    io::write_divisors(context.output(), value, named, winning);
  } catch (const LimitError&) {
    // With nothing named, it may be the factors that are out of reach.
    if (named.empty() || divisors::state_of(number, named).is_whole) {
      io::write_divisors(context.output(), value, named, std::nullopt);
    }
    throw;
  }
  return Exit::Done;
}

Exit run_cuboid(const Arguments& arguments) {
  Context context(arguments);
  const std::vector<int> sides = io::parse_sides(arguments.text("SIDES"));
  try {
    const auto winning = context.solver().cuboid_openings(sides);
    io::write_cuboid(context.output(), sides, winning);
  } catch (const LimitError&) {
    io::write_cuboid(context.output(), sides, std::nullopt);
    throw;
  }
  return Exit::Done;
}

std::vector<Option> takeaway_options() {
  return {{"N", "", "The number of tokens", true},
          {"--min", "M", "The least take (default: 1)"},
          {"--max", "M", "The greatest take (default: 3)"},
          {"--last", "FATE", "What taking the last token does", false, {"loses", "wins"}}};
}

takeaway::Rules takeaway_rules(const Arguments& arguments) {
  return {arguments.number("--min", 1, 1, UINT64_MAX), arguments.number("--max", 3, 1, UINT64_MAX),
          arguments.text("--last") == "wins"};
}

Exit run_takeaway(const Arguments& arguments) {
  Context context(arguments);
  const std::uint64_t tokens = arguments.number("N", 0, 1, UINT64_MAX);
  const takeaway::Rules rules = takeaway_rules(arguments);
  io::write_takeaway(context.output(), tokens, rules, takeaway::winning_takes(tokens, rules));
  return Exit::Done;
}

Exit play(const Arguments& arguments, Context& context, const Game::Ptr& game) {
  play_match(game, arguments.text("--first") == "engine", std::cin, context.output());
  return Exit::Done;
}

Exit play_chomp(const Arguments& arguments) {
  Context context(arguments);
  return play(arguments, context,
              chomp_game(context.silent_solver(), arguments.has("POSITION")
                                                      ? context.position(arguments.text("POSITION"))
                                                      : Position::rectangle({4, 7})));
}

Exit play_takeaway(const Arguments& arguments) {
  Context context(arguments);
  return play(arguments, context,
              takeaway_game(arguments.number("N", 0, 1, UINT64_MAX), takeaway_rules(arguments)));
}

Exit play_divisors(const Arguments& arguments) {
  Context context(arguments);
  return play(arguments, context, divisor_game(context.silent_solver(), arguments.text("N"), {}));
}

std::vector<Option> with_play_options(std::vector<Option> own) {
  own.push_back({"--first", "WHO", "Who starts", false, {"you", "engine"}});
  return with_store_options(std::move(own));
}

}  // namespace

Command divisors_command() {
  return {"divisors",
          "Give the outcome and all winning moves of Schuh's divisor game",
          {"chomp divisors 144", "chomp divisors '2^7*3^9'", "chomp divisors 360 --named 120,18"},
          with_shared_options({{"N", "", "The number, or a product of powers", true},
                               {"--named", "A,B,C", "The divisors named so far, in their order"}}),
          run_divisors};
}

Command cuboid_command() {
  return {"cuboid",
          "Give the winning openings of Chomp in any number of dimensions",
          {"chomp cuboid 3x3x3"},
          with_shared_options({{"SIDES", "", "The length along each axis", true}}),
          run_cuboid};
}

Command takeaway_command() {
  return {"takeaway",
          "Give the outcome and all winning takes of the take-away game",
          {"chomp takeaway 20", "chomp takeaway 1000 --min 3 --max 7 --last wins"},
          with_shared_options(takeaway_options()),
          run_takeaway};
}

Command play_command() {
  const std::string takeaway = "chomp play takeaway 20 --max 4";
  const std::string divisors = "chomp play divisors 360";
  return {
      "play",
      "Play against the engine, with hints and undo",
      {"chomp play 4x7", "chomp play 8x10 --first engine", takeaway, divisors},
      with_play_options({{"POSITION", "", "A board, or row lengths (default: 4x7)"}, kNotation}),
      play_chomp,
      {{"takeaway",
        "Play the take-away game",
        {takeaway},
        with_play_options(takeaway_options()),
        play_takeaway},
       {"divisors",
        "Play Schuh's divisor game",
        {divisors},
        with_play_options({{"N", "", "The number, or a product of powers", true}}),
        play_divisors}}};
}

}  // namespace chomp::cli
