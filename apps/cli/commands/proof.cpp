// The commands that judge claims, tables and stores.
#include <algorithm>
#include <iterator>

#include "apps/cli/commands.hpp"
#include "apps/cli/files.hpp"
#include "apps/shell/process.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/read/table_form.hpp"
#include "io/read/text.hpp"
#include "io/write/audit.hpp"
#include "io/write/checks.hpp"

namespace chomp::cli {
namespace {

/// The place of an option's value among `names`, in any letter case. Nothing if it is not given.
std::optional<int> choice_of(const Arguments& arguments, const std::string& option,
                             const std::vector<std::string>& names) {
  if (!arguments.has(option)) return std::nullopt;
  return io::parse_choice(arguments.text(option), option, names);
}

FileOptions file_options(const Arguments& arguments, const Context& context) {
  const int corner = choice_of(arguments, "--poison", io::kCorners).value_or(0);
  FileOptions options{
      .notation = arguments.text("--notation"),
      .columns = arguments.text("--columns"),
      .convention = {arguments.has("--zero-based"), arguments.has("--transpose"),
                     static_cast<Convention::Corner>(corner), arguments.has("--bite-size")},
      .min_moves = arguments.number("--min-moves", 1, 0, kMaxSide)};
  if (const auto kind = choice_of(arguments, "--kind", io::kTableKinds)) {
    options.kind = static_cast<TableKind>(*kind);
  }
  if (arguments.has("--rows") || arguments.has("--squares")) {
    options.rows = static_cast<int>(arguments.number("--rows", io::kSquares, 1, kMaxSide));
  }
  if (arguments.has("--complete")) {
    const bool of_grids = context.notation() == io::Notation::Grid;
    options.complete = Position(io::parse_shape(arguments.text("--complete"),
                                                of_grids ? io::Notation::Rows : context.notation())
                                    .lengths());
  }
  return options;
}

Exit verify_file(const Arguments& arguments, Context& context) {
  const FileOptions options = file_options(arguments, context);
  const io::Output output = context.output();
  std::optional<io::FindingWriter> writer;
  const FileWatcher watcher{[&](const FileReport& report) {
                              context.note("reading " + report.reading);
                              writer.emplace(output, report.kind);
                            },
                            [&](const Finding& finding) {
                              context.clear_progress();
                              writer->write(finding);
                            }};
  const FileReport report =
      context.solver().verify_file(arguments.text("--file"), options, watcher);
  const Audit& result = report.audit;
  context.clear_progress();
  writer->finish(report);
  if (output.format == io::Format::Tsv) {
    complain(io::describe_coverage(report));
    complain(writer->summarize(result));
  }
  if (result.mismatches > 0) return Exit::Mismatch;
  return result.unknown == 0 && (result.subjects > 0 || options.complete) ? Exit::Done
                                                                          : Exit::NoAnswer;
}

Exit verify_catalogue(const Arguments& arguments, Context& context) {
  LazyWriter<io::VerdictWriter> writer(context);
  std::vector<Claim> not_run = catalogue();
  Exit code = Exit::Done;
  context.solver().verify(
      arguments.list("CLAIM..."), arguments.has("--all"), [&](const auto& line) {
        writer().write(line.first, &line.second);
        std::erase_if(not_run, [&](const Claim& claim) { return claim.name == line.first.name; });
        if (!line.second.differences.empty()) code = Exit::Mismatch;
      });
  for (const Claim& claim : not_run) writer().write(claim, nullptr);
  writer().finish();
  return code;
}

Exit run_verify(const Arguments& arguments) {
  Context context(arguments);
  if (arguments.has("--file")) return verify_file(arguments, context);
  if (!arguments.has("--list")) return verify_catalogue(arguments, context);
  std::vector<std::pair<Claim, double>> claims;
  for (const Claim& claim : catalogue()) {
    claims.emplace_back(claim, context.solver().seconds_to_verify(claim));
  }
  io::write_catalogue(context.output(), claims);
  return Exit::Done;
}

Exit run_check(const Arguments& arguments) {
  Context context(arguments);
  CheckOptions options{arguments.number("--samples", 1000, 0, 10'000'000),
                       arguments.number("--seed", 1, 0, UINT64_MAX), arguments.has("--full")};
  if (arguments.has("--time")) options.seconds = io::parse_seconds(arguments.text("--time"));
  std::vector<CheckResult> results;
  for (const std::string& text : arguments.list("--position")) {
    const Position position = context.position(text);
    results.push_back(context.solver().check_position(position));
  }
  for (const std::string& text : arguments.list("--transposed")) {
    const Shape shape = context.shape(text);
    results.push_back(context.solver().check_transposed(shape));
  }
  if (options.full || results.empty()) {
    std::ranges::copy(context.solver().check(options), std::back_inserter(results));
  }
  io::write_checks(context.output(), results);
  const bool passed =
      std::all_of(results.begin(), results.end(), [](const auto& r) { return r.passed; });
  return passed ? Exit::Done : Exit::Mismatch;
}

}  // namespace

Command verify_command() {
  return {
      "verify",
      "Recompute published results, or check a table in a file",
      {"chomp verify", "chomp verify 8x10 A029899",
       "chomp verify --file openings.csv --complete 12x12",
       "chomp verify --file b069001.txt --kind grundy --rows 3"},
      with_shared_options(with_device_options(
          {Option{"CLAIM...", "", "Only these claims"}.excludes({"--all", "--list"}),
           {"--all", "", "The long claims too"},
           {"--list", "", "List the claims, each with its cost"},
           Option{"--file", "FILE", "Check this table instead; - is standard input"}.excludes(
               {"CLAIM...", "--all", "--list"}),
           Option{"--kind", "KIND",
                  "What it holds, if that is unclear: openings, p-positions, labelled, counts or "
                  "grundy"}
               .needs("--file"),
           kColumns,
           kNotation,
           Option{"--rows", "K", "It is a b-file of the boards with K rows"}
               .needs("--file")
               .excludes({"--squares"}),
           Option{"--squares", "", "It is a b-file of the square boards"}.needs("--file"),
           Option{"--complete", "BOX",
                  "Also name the boards or P-positions within BOX that it leaves out"}
               .needs("--file"),
           Option{"--min-moves", "K", "With --complete: only boards with at least K openings"}
               .needs("--complete"),
           Option{"--zero-based", "", "The table has the poison at (0,0)"}.needs("--file"),
           Option{"--transpose", "", "The table gives a move's column first"}.needs("--file"),
           Option{"--bite-size", "", "The table gives a move as the height and width of the bite"}
               .needs("--file")
               .excludes({"--zero-based", "--poison"}),
           Option{"--poison", "CORNER",
                  "The table has the poison at bottom-left, top-right or bottom-right"}
               .needs("--file")})),
      run_verify};
}

Command check_command() {
  return {
      "check",
      "Check the store's bytes, and re-derive its values from the rules",
      {"chomp check", "chomp check --full", "chomp check --position 8x10"},
      with_shared_options(with_device_options(
          {{"--samples", "N",
            "Positions of each outcome to re-derive in each table (default: 1000)"},
           {"--seed", "N", "The seed of the samples (default: 1)"},
           Option{"--time", "TIME", "Prove what takes about this long (default: 1min)"}.excludes(
               {"--full"}),
           {"--full", "", "Prove every position, however long it takes. It resumes after a stop."},
           {"--position", "POSITION...",
            "Only re-derive this position, its children and the replies to its winning moves"},
           {"--transposed", "BOX...",
            "Only compare this box or shape with a second solve, of its transpose"},
           kNotation})),
      run_check};
}

}  // namespace chomp::cli
