// The commands that judge claims, tables and stores.
#include <algorithm>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/write/checks.hpp"
#include "proof/check.hpp"
#include "proof/verify.hpp"

namespace chomp::cli {
namespace {

Exit verify_file(const Arguments& arguments, Context& context) {
  AuditOptions options{{arguments.has("--zero-based"), arguments.has("--transpose")}};
  if (arguments.has("--complete")) options.complete = io::parse_box(arguments.text("--complete"));
  options.min_moves = arguments.number("--min-moves", 1, 0, kMaxSide);
  const auto table =
      read_openings_file(arguments.text("--file"), context, options.complete.has_value());

  const Audit result = audit(context.workspace(), table, options);
  const io::Output output = context.output();
  io::write_findings(output, result);
  if (output.format != io::Format::Text) context.note(io::summarize(result));
  if (result.mismatches() > 0) return Exit::Mismatch;
  return result.findings.empty() ? Exit::Done : Exit::NoAnswer;
}

Exit verify_catalogue(const Arguments& arguments, Context& context) {
  const auto [chosen, others] = choose_claims(arguments.list("CLAIM..."), arguments.has("--all"));
  io::VerdictWriter writer(context.output());
  Exit code = Exit::Done;
  const auto report = [&](const Claim& claim, const Verdict& verdict) {
    context.clear_progress();
    writer.write(claim, &verdict);
    if (!verdict.differences.empty()) code = Exit::Mismatch;
  };
  verify(context.workspace_without_store(), chosen, report);
  for (const Claim& claim : others) writer.write(claim, nullptr);
  writer.finish();
  return code;
}

Exit run_verify(const Arguments& arguments) {
  Context context(arguments);
  arguments.allow_one_of({"CLAIM...", "--all", "--file"});
  arguments.allow_one_of({"CLAIM...", "--list", "--file"});
  arguments.require_for("--file", {"--complete", "--zero-based", "--transpose"});
  arguments.require_for("--complete", {"--min-moves"});
  if (arguments.has("--file")) return verify_file(arguments, context);
  if (!arguments.has("--list")) return verify_catalogue(arguments, context);
  std::vector<std::pair<Claim, double>> claims;
  for (const Claim& claim : catalogue()) {
    claims.emplace_back(claim, estimate_seconds(context.workspace_without_store(), claim));
  }
  io::write_catalogue(context.output(), claims);
  return Exit::Done;
}

Exit run_check(const Arguments& arguments) {
  Context context(arguments);
  const std::uint64_t samples = arguments.number("--samples", 1000, 0, 10'000'000);
  const std::uint64_t seed = arguments.number("--seed", 1, 0, UINT64_MAX);
  const bool full = arguments.has("--full");
  std::vector<CheckResult> results;
  const CheckReport keep = [&](const CheckResult& result) { results.push_back(result); };

  for (const std::string& text : arguments.list("--position")) {
    const Position position = io::parse_position(text);
    keep(check_position(context.workspace(), position));
  }
  for (const std::string& text : arguments.list("--transposed")) {
    const Shape shape = io::parse_shape(text);
    keep(check_transposed(context.workspace(), shape));
  }
  const bool whole_store = full || results.empty();
  if (full) check_all(context.workspace(), keep);
  if (whole_store) {
    check_bytes(context.workspace(), keep);
    if (!full && samples > 0) check_samples(context.workspace(), samples, seed, keep);
  }
  if (results.empty()) throw LimitError("the store holds no position yet: run chomp solve");
  io::write_checks(context.output(), results);
  const bool passed =
      std::all_of(results.begin(), results.end(), [](const auto& r) { return r.passed; });
  return passed ? Exit::Done : Exit::Mismatch;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Recompute published results, or check a table of openings",
          {"chomp verify", "chomp verify 8x10 A029899",
           "chomp verify --file openings.csv --complete 12x12"},
          with_shared_options(with_device_options(
              {{"CLAIM...", "", "Only these claims"},
               {"--all", "", "The long claims too"},
               {"--list", "", "List the claims, each with its cost"},
               {"--file", "FILE", "Check this table of rows, cols, bite_row and bite_col instead"},
               {"--complete", "BOX", "Also name the boards within BOX that the table leaves out"},
               {"--min-moves", "K", "With --complete: only boards with at least K openings"},
               {"--zero-based", "", "The table has the poison at (0,0)"},
               {"--transpose", "", "The table gives a move's column first"}})),
          run_verify};
}

Command check_command() {
  return {"check",
          "Check the store's bytes, and re-derive its values from the rules",
          {"chomp check", "chomp check --full", "chomp check --position 8x10"},
          with_shared_options(with_device_options(
              {{"--samples", "N",
                "Positions of each outcome to re-derive in each table (default: 1000)"},
               {"--seed", "N", "The seed of the samples (default: 1)"},
               {"--full", "", "Re-derive every position: a proof by induction"},
               {"--position", "POSITION...",
                "Only re-derive this position, its children and the replies to its winning moves"},
               {"--transposed", "BOX...",
                "Only compare this box or shape with a second solve, of its transpose"}})),
          run_check};
}

}  // namespace chomp::cli
