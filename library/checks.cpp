// The members of Solver that verify and check.
#include "io/read/listing.hpp"
#include "library/call.hpp"
#include "library/checks/audit.hpp"
#include "library/checks/check.hpp"
#include "library/checks/true_values.hpp"
#include "library/checks/verify.hpp"
#include "library/tables/atlas.hpp"

namespace chomp {

namespace {

io::SheetOptions sheet_options(const FileOptions& options, const Resources& resources) {
  return {io::parse_notation(options.notation), options.columns,
          [&resources](const std::string& text) { resources.remark(text); }};
}

}  // namespace

std::vector<std::pair<Claim, Verdict>> Solver::verify(
    const std::vector<std::string>& names, bool all,
    const Sink<std::pair<Claim, Verdict>>& sink) const {
  Call workspace(*state_, false);
  std::vector<std::pair<Claim, Verdict>> verdicts;
  const auto take = sink_or(sink, verdicts);
  chomp::verify(workspace, choose_claims(names, all),
                [&](const Claim& claim, const Verdict& verdict) {
                  take({claim, verdict});
                });
  return verdicts;
}

double Solver::seconds_to_verify(const Claim& claim) const {
  return estimate_seconds(Call(*state_, false), claim);
}

Atlas Solver::read_atlas(const std::filesystem::path& file) const {
  io::LineReader input(file);
  io::Listing listing(input, sheet_options({}, state_->resources), {TableKind::WinningOpenings});
  listing.require_lines();
  std::vector<Listed> lines;
  while (auto line = listing.next()) lines.push_back(std::move(*line));
  return atlas_of(lines);
}

FileReport Solver::verify_file(const std::filesystem::path& file, const FileOptions& options,
                               const FileWatcher& watcher) const {
  const Convention& convention = options.convention;
  if (convention.bite_size &&
      (convention.zero_based || convention.poison != Convention::Corner::TopLeft)) {
    throw InputError("the size of a bite is neither zero-based nor from a corner");
  }
  if (options.rows.value_or(0) < 0) throw InputError("a board cannot have fewer than 1 row");
  Call workspace(*state_);
  const auto may_be_true = [&](const Subject& subject, Field field, std::uint64_t value) {
    const std::string listed = std::to_string(value);
    return true_values(workspace, field, {subject}).front().value_or(listed) == listed;
  };
  io::LineReader input(file);
  io::Listing listing(input, sheet_options(options, state_->resources),
                      {options.kind, convention != Convention{}, options.rows, may_be_true});
  if (!options.complete) listing.require_lines();
  if (options.min_moves != 1 &&
      (!options.complete || listing.kind() != TableKind::WinningOpenings)) {
    throw InputError("--min-moves is only for a table of openings, with --complete");
  }

  FileReport report{listing.description(), {}, {}, listing.kind()};
  if (watcher.begin) watcher.begin(report);
  report.audit = audit(
      workspace, listing.kind(), [&] { return listing.next(); },
      {convention, options.complete, options.min_moves},
      [&](const Finding& finding) {
        watcher.finding ? watcher.finding(finding) : report.findings.push_back(finding);
      });
  report.unchecked_columns = listing.unchecked_columns();
  report.skipped_titles = listing.titles();
  return report;
}

std::vector<CheckResult> Solver::check(const CheckOptions& options) const {
  return check_store(Call(*state_), options);
}

CheckResult Solver::check_position(const Position& position) const {
  return chomp::check_position(Call(*state_), position);
}

CheckResult Solver::check_transposed(const Shape& shape) const {
  return chomp::check_transposed(Call(*state_), shape);
}

}  // namespace chomp
