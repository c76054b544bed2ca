#include "apps/cli/commands/takeaway.hpp"

#include "apps/cli/commands.hpp"
#include "io/write/games.hpp"

namespace chomp::cli {
namespace {

Exit run_takeaway(const Arguments& arguments) {
  Context context(arguments);
  const std::uint64_t tokens = arguments.number("N", 0, 1, UINT64_MAX);
  const takeaway::Rules rules = takeaway_rules(arguments);
  io::write_takeaway(context.output(), tokens, rules, takeaway::winning_takes(tokens, rules));
  return Exit::Done;
}

}  // namespace

std::vector<Option> takeaway_options() {
  return {{"N", "", "The number of tokens", true},
          {"--min", "M", "The least take (default: 1)"},
          {"--max", "M", "The greatest take (default: 3)"}};
}

takeaway::Rules takeaway_rules(const Arguments& arguments) {
  return {arguments.number("--min", 1, 1, UINT64_MAX), arguments.number("--max", 3, 1, UINT64_MAX)};
}

Command takeaway_command() {
  return {"takeaway",
          "Give the outcome and all winning takes of the game in which the last token loses",
          {"chomp takeaway 20", "chomp takeaway 1000 --min 3 --max 7"},
          with_shared_options(takeaway_options()),
          run_takeaway};
}

}  // namespace chomp::cli
