#include <chrono>

#include "apps/cli/commands.hpp"
#include "io/read/notation.hpp"
#include "io/write/boxes.hpp"

namespace chomp::cli {
namespace {

Exit run_solve(const Arguments& arguments) {
  const auto started = std::chrono::steady_clock::now();
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  if (arguments.has("--dry-run")) {
    const Estimate cost = context.workspace().estimate(box);
    io::write_estimate(context.output(), box, cost);
    require_fit(box, cost, context.resources(), context.store());
    return Exit::Done;
  }
  const Tally tally = context.solve(box).tally(context.resources());
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  io::write_summary(context.output(), box, tally, elapsed.count());
  return Exit::Done;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "Solve every position that fits a board, and store the result",
          {"chomp solve 10x42", "chomp solve 23x23 --memory 8G --dry-run"},
          with_shared_options({{"BOX", "", "The board, as ROWSxCOLS", true},
                               {"--dry-run", "", "Only estimate the time, memory and disk"}}),
          run_solve};
}

}  // namespace chomp::cli
