#include <iostream>

#include "apps/cli/commands.hpp"
#include "apps/cli/commands/takeaway.hpp"
#include "apps/cli/play/match.hpp"
#include "io/read/game_notation.hpp"
#include "io/read/notation.hpp"

namespace chomp::cli {
namespace {

Exit play(const Arguments& arguments, Context& context, const Game::Ptr& game) {
  play_match(game, arguments.text("--first") == "engine", std::cin, context.output());
  return Exit::Done;
}

Exit play_chomp(const Arguments& arguments) {
  Context context(arguments);
  return play(arguments, context,
              chomp_game(context.silent_workspace(),
                         io::parse_position(arguments.text("POSITION", "4x7"))));
}

Exit play_takeaway(const Arguments& arguments) {
  Context context(arguments);
  return play(arguments, context,
              takeaway_game(arguments.number("N", 0, 1, UINT64_MAX), takeaway_rules(arguments)));
}

Exit play_divisors(const Arguments& arguments) {
  Context context(arguments);
  const divisors::Factors number = divisors::factorize(io::parse_product(arguments.text("N")));
  return play(arguments, context,
              divisor_game(context.silent_workspace(), divisors::DivisorGame(number)));
}

std::vector<Option> with_play_options(std::vector<Option> own) {
  own.push_back({"--first", "WHO", "Who starts", false, {"you", "engine"}});
  return with_store_options(std::move(own));
}

}  // namespace

Command play_command() {
  const std::string takeaway = "chomp play takeaway 20 --max 4";
  const std::string divisors = "chomp play divisors 360";
  return {"play",
          "Play against the engine, with hints and undo",
          {"chomp play 4x7", "chomp play 8x10 --first engine", takeaway, divisors},
          with_play_options({{"POSITION", "", "A board, or row lengths (default: 4x7)"}}),
          play_chomp,
          {{"takeaway",
            "Play the game in which the last token loses",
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
