#include "proof/verify.hpp"

#include <algorithm>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/write/checks.hpp"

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

}  // namespace

Command verify_command() {
  return {"verify",
          "Recompute published results, or check a table of openings",
          {"chomp verify", "chomp verify 8x10 A029899",
           "chomp verify --file openings.csv --complete 12x12"},
          with_shared_options(
              {{"CLAIM...", "", "Only these claims"},
               {"--all", "", "The long claims too"},
               {"--list", "", "List the claims, each with its cost"},
               {"--file", "FILE", "Check this table of rows, cols, bite_row and bite_col instead"},
               {"--complete", "BOX", "Also name the boards within BOX that the table leaves out"},
               {"--min-moves", "K", "With --complete: only boards with at least K openings"},
               {"--zero-based", "", "The table has the poison at (0,0)"},
               {"--transpose", "", "The table gives a move's column first"}}),
          run_verify};
}

}  // namespace chomp::cli
