#include "proof/check.hpp"

#include <algorithm>

#include "apps/cli/commands.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/write/checks.hpp"

namespace chomp::cli {
namespace {

Exit run_check(const Arguments& arguments) {
  Context context(arguments);
  const std::uint64_t samples = arguments.number("--samples", 1000, 0, 10'000'000);
  const std::uint64_t seed = arguments.number("--seed", 1, 0, UINT64_MAX);
  const bool full = arguments.has("--full");
  const Workspace& workspace = context.workspace();
  std::vector<CheckResult> results;
  const CheckReport keep = [&](const CheckResult& result) { results.push_back(result); };

  for (const std::string& text : arguments.list("--position")) {
    keep(check_position(workspace, io::parse_position(text)));
  }
  for (const std::string& text : arguments.list("--transposed")) {
    keep(check_transposed(workspace, io::parse_box(text)));
  }
  const bool whole_store = full || results.empty();
  if (full) check_all(workspace, keep);
  if (whole_store) {
    check_bytes(workspace, keep);
    if (!full && samples > 0) check_samples(workspace, samples, seed, keep);
  }
  if (results.empty()) throw LimitError("the store holds no position yet: run chomp solve");
  io::write_checks(context.output(), results);
  const bool passed =
      std::all_of(results.begin(), results.end(), [](const auto& r) { return r.passed; });
  return passed ? Exit::Done : Exit::Mismatch;
}

}  // namespace

Command check_command() {
  return {"check",
          "Check the store's bytes, and re-derive its values from the rules",
          {"chomp check", "chomp check --full", "chomp check --position 8x10"},
          with_shared_options(
              {{"--samples", "N",
                "Positions of each outcome to re-derive in each table (default: 1000)"},
               {"--seed", "N", "The seed of the samples (default: 1)"},
               {"--full", "", "Re-derive every position: a proof by induction"},
               {"--position", "POSITION...",
                "Only re-derive this position, its children and the replies to its winning moves"},
               {"--transposed", "BOX...",
                "Only compare this box with a second solve, of its transpose"}}),
          run_check};
}

}  // namespace chomp::cli
