#include "proof/audit.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "proof/auditor.hpp"

namespace chomp {
namespace {

std::vector<Finding> findings_under(Convention convention, std::span<const Listed* const> lines,
                                    const std::vector<Bite>& winning) {
  const Subject& subject = lines.front()->subject;
  std::vector<Bite> unlisted = winning;
  std::map<Bite, std::size_t> losing;
  for (const Listed* const line : lines) {
    for (const Bite written : line->moves.value()) {
      Bite bite = read_move(convention, written, subject, unlisted);
      if (std::erase(unlisted, bite) > 0) continue;
      bite = read_move(convention, written, subject, winning);
      if (std::ranges::count(winning, bite) == 0) losing.emplace(bite, line->line);
    }
  }
  std::vector<Finding> findings;
  findings.reserve(losing.size() + unlisted.size());
  for (const auto& [bite, line] : losing) {
    findings.push_back(
        {unlisted.empty() ? Finding::Kind::Extra : Finding::Kind::Wrong, subject, line, bite});
  }
  for (const Bite bite : unlisted) {
    findings.push_back({Finding::Kind::Missing, subject, lines.front()->line, bite});
  }
  return findings;
}

}  // namespace

Auditor::Auditor(const std::function<std::optional<Listed>()>& next, const AuditOptions& options,
                 const std::function<void(const Finding&)>& report)
    : next_(next),
      options_(options),
      report_(report),
      ahead_(next()),
      fitting_(all_conventions()) {}

std::vector<Listed> Auditor::next_batch() {
  constexpr std::size_t kMostBytes = 32 << 20U;
  std::vector<Listed> batch;
  for (std::size_t bytes = 0;
       ahead_ &&
       (bytes < kMostBytes || (ahead_->moves && ahead_->subject == batch.back().subject));) {
    const Subject& subject = ahead_->subject;
    const Position* const position = std::get_if<Position>(&subject);
    bytes += sizeof(Listed) +
             sizeof(int) * (position != nullptr ? position->height() : std::get<Box>(subject).rows);
    batch.push_back(std::exchange(ahead_, next_()).value());
  }
  return batch;
}

void Auditor::report(const Finding& finding) {
  ++(finding.kind == Finding::Kind::Unknown ? result_.unknown : result_.mismatches);
  if (finding.kind == Finding::Kind::Wrong && !finding.bite) fitting_.clear();
  report_(finding);
}

void Auditor::compare_moves(std::span<const Listed* const> lines,
                            const std::vector<Bite>& winning) {
  for (const Finding& finding : findings_under(options_.convention, lines, winning))
    report(finding);
  std::erase_if(fitting_,
                [&](Convention other) { return !findings_under(other, lines, winning).empty(); });
}

Audit Auditor::result() const {
  Audit result = result_;
  if (!fitting_.empty() && std::ranges::count(fitting_, options_.convention) == 0) {
    result.suggestion = fitting_.front();
  }
  return result;
}

std::string_view to_string(Finding::Kind kind) {
  constexpr std::string_view kNames[] = {"wrong", "extra", "missing", "left out", "unknown"};
  return kNames[static_cast<int>(kind)];
}

Audit audit(Workspace& workspace, TableKind kind,
            const std::function<std::optional<Listed>()>& next, const AuditOptions& options,
            const std::function<void(const Finding&)>& report) {
  constexpr void (*kAudits[])(Workspace&, Auditor&) = {
      audit_openings, audit_positions, audit_positions, audit_counts, audit_grundy_values};
  Auditor auditor(next, options, report);
  kAudits[static_cast<int>(kind)](workspace, auditor);
  return auditor.result();
}

}  // namespace chomp
