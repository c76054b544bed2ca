#include "chomp/analysis/solve.hpp"

#include <chrono>

#include "chomp/analysis/census.hpp"
#include "chomp/apps/cli/commands.hpp"
#include "chomp/apps/cli/context.hpp"
#include "chomp/io/notation.hpp"
#include "chomp/io/results.hpp"

namespace chomp::cli {
namespace {

Exit run(const Arguments& arguments) {
  const auto started = std::chrono::steady_clock::now();
  Context context(arguments);
  const Box box = io::parse_box(arguments.text("BOX"));
  if (arguments.has("--dry-run")) {
    const Estimate cost = estimate(box, stored_tables(context.store()), context.resources());
    io::write_estimate(context.output(), box, cost);
    require_fit(box, cost, context.store(), context.resources());
    return Exit::Done;
  }
  const Tally tally = tally_of(context.solve(box), context.resources());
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
          run};
}

}  // namespace chomp::cli
