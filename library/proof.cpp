// The members of Solver that verify and check.
#include "io/read/listing.hpp"
#include "library/call.hpp"
#include "proof/audit.hpp"
#include "proof/check.hpp"
#include "proof/true_values.hpp"
#include "proof/verify.hpp"

namespace chomp {

std::vector<std::pair<Claim, Verdict>> Solver::verify(const std::vector<std::string>& names,
                                                      bool all) const {
  Workspace workspace(resources_);
  workspace.use_device(shared_->device);
  std::vector<std::pair<Claim, Verdict>> verdicts;
  chomp::verify(
      workspace, choose_claims(names, all).first,
      [&](const Claim& claim, const Verdict& verdict) { verdicts.emplace_back(claim, verdict); });
  return verdicts;
}

FileReport Solver::verify_file(const std::filesystem::path& file, const FileOptions& options,
                               const FileWatcher& watcher) const {
  const Convention& convention = options.convention;
  if (convention.bite_size &&
      (convention.zero_based || convention.poison != Convention::Corner::TopLeft)) {
    throw InputError("the size of a bite is neither zero-based nor from a corner");
  }
  if (options.rows.value_or(0) < 0) throw InputError("a board cannot have fewer than 1 row");
  Call workspace(*this);
  io::SheetOptions sheet{io::parse_notation(options.notation), options.columns};
  if (watcher.remark) sheet.note = watcher.remark;
  const auto may_be_true = [&](const Subject& subject, Field field, std::uint64_t value) {
    const std::string listed = std::to_string(value);
    return true_values(workspace, field, {subject}).front().value_or(listed) == listed;
  };
  io::LineReader input(file);
  io::Listing listing(input, sheet,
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
  return check_store(Call(*this), options);
}

CheckResult Solver::check_position(const Position& position) const {
  return chomp::check_position(Call(*this), position);
}

CheckResult Solver::check_transposed(const Position& shape) const {
  return chomp::check_transposed(Call(*this), shape);
}

}  // namespace chomp
