#include "apps/cli/commands.hpp"
#include "games/divisors/winning_moves.hpp"
#include "io/read/game_notation.hpp"
#include "io/write/games.hpp"

namespace chomp::cli {
namespace {

Exit run_divisors(const Arguments& arguments) {
  Context context(arguments);
  const divisors::Product number = io::parse_product(arguments.text("N"));
  const std::vector<BigInt> named = io::parse_products(arguments.text("--named"));
  divisors::DivisorGame game(divisors::factorize(number));
  for (const BigInt& divisor : named) game.name(divisor);
  const auto winning = divisors::winning_divisors(context.workspace(), game);
  io::write_divisors(context.output(), divisors::value_of(number), named, winning);
  return Exit::Done;
}

Exit run_cuboid(const Arguments& arguments) {
  Context context(arguments);
  const std::vector<int> sides = io::parse_sides(arguments.text("SIDES"));
  const auto winning = divisors::winning_bites(context.workspace(), {sides});
  io::write_cuboid(context.output(), sides, winning);
  return Exit::Done;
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

}  // namespace chomp::cli
