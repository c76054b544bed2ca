#include "library/checks/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "library/answers/workspace.hpp"
#include "library/checks/auditor.hpp"
#include "library/checks/true_values.hpp"

namespace chomp {
namespace {

bool is_move(const Subject& subject, Bite bite) {
  return bite.row >= 1 && bite.col >= 1 && bite != Bite{1, 1} &&
         Shape(position_of(subject)).has_board({bite.row, bite.col});
}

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

Auditor::Auditor(Workspace& workspace, const std::function<std::optional<Listed>()>& next,
                 const AuditOptions& options, const std::function<void(const Finding&)>& report)
    : workspace_(workspace),
      next_(next),
      options_(options),
      report_(report),
      ahead_(next()),
      fitting_(all_conventions()) {}

std::vector<Listed> Auditor::next_batch() {
  const auto most_bytes = std::min<std::size_t>(32U << 20U, workspace_.resources().memory / 16);
  std::vector<Listed> batch;
  for (std::size_t bytes = 0;
       ahead_ &&
       (bytes <= most_bytes || (ahead_->moves && ahead_->subject == batch.back().subject));) {
    const Position* const position = std::get_if<Position>(&ahead_->subject);
    const Box* const board = std::get_if<Box>(&ahead_->subject);
    const int rows = position != nullptr ? position->height() : board != nullptr ? board->rows : 0;
    bytes += sizeof(Listed) + sizeof(int) * rows;
    batch.push_back(std::exchange(ahead_, next_()).value());
  }
  compare_values(batch);
  return batch;
}

void Auditor::compare_values(const std::vector<Listed>& batch) {
  // Counts of boards and counts by cells are computed apart.
  const auto group_of = [](const Listed& line, Field field) {
    return std::pair(field, std::holds_alternative<Index>(line.subject));
  };
  std::map<std::pair<Field, bool>, std::vector<Subject>> subjects;
  for (const Listed& line : batch) {
    for (const auto& value : line.values)
      subjects[group_of(line, value.first)].push_back(line.subject);
  }
  std::map<std::pair<Field, bool>, TrueValues> truth;  // The next one last.
  for (const auto& [group, own] : subjects) {
    std::ranges::reverse(truth[group] = true_values(workspace_, group.first, own));
  }
  for (const Listed& line : batch) {
    bool is_unknown = false;
    for (const auto& [field, listed] : line.values) {
      TrueValues& values = truth[group_of(line, field)];
      const std::optional<std::string> computed = std::move(values.back());
      values.pop_back();
      is_unknown |= !computed;
      count_claims(computed ? 1 : 0);
      if (computed.value_or(listed) == listed) continue;
      const bool needs_name = field != Field::PPositions && field != Field::Grundy;
      report({Finding::Kind::Wrong, line.subject, line.line, std::nullopt,
              needs_name ? to_string(field) + ' ' + listed : listed, *computed});
    }
    if (is_unknown) report({Finding::Kind::Unknown, line.subject, line.line});
  }
}

void Auditor::report(const Finding& finding) {
  ++(finding.kind == Finding::Kind::Unknown ? result_.unknown : result_.mismatches);
  if (finding.kind == Finding::Kind::Wrong && !finding.bite) fitting_.clear();
  report_(finding);
}

void Auditor::compare_moves(std::span<const Listed* const> lines,
                            const std::vector<Bite>& winning) {
  std::vector<const Listed*> parts;
  for (const Listed* const& line : lines) {
    count_claims(std::max<std::size_t>(line->moves->size(), 1));
    compare_results(*line, winning);
    if (line->moves_are == MovesAre::Played) {
      compare_played(*line, winning);
    } else if (line->moves_are == MovesAre::All || line->moves->empty()) {
      compare_list({&line, 1}, winning);
    } else {
      parts.push_back(line);
    }
  }
  if (!parts.empty()) compare_parts(parts, winning);
}

void Auditor::compare_parts(std::span<const Listed* const> parts,
                            const std::vector<Bite>& winning) {
  const Position position = position_of(parts.front()->subject);
  std::set<Bite> listed;
  for (const Listed* const line : parts) listed.insert(line->moves->begin(), line->moves->end());
  if (waiting_.contains(position)) {
    --result_.subjects;  // An earlier batch has counted it.
  } else if (!ahead_ || listed.size() >= winning.size()) {
    return compare_list(parts, winning);
  }
  Waiting& waiting = waiting_[position];
  waiting.winning = winning;
  for (const Listed* const line : parts) waiting.lines.push_back(*line);
}

void Auditor::compare_waiting_moves() {
  for (const auto& [position, waiting] : waiting_) {
    std::vector<const Listed*> parts;
    parts.reserve(waiting.lines.size());
    for (const Listed& line : waiting.lines) parts.push_back(&line);
    compare_list(parts, waiting.winning);
  }
}

void Auditor::compare_played(const Listed& line, const std::vector<Bite>& winning) {
  for (const Bite written : line.moves.value()) {
    const Bite bite = read_move(options_.convention, written, line.subject, winning);
    if (winning.empty() ? is_move(line.subject, bite) : std::ranges::count(winning, bite) > 0)
      continue;
    report({Finding::Kind::Wrong, line.subject, line.line, bite});
  }
}

void Auditor::compare_results(const Listed& line, const std::vector<Bite>& winning) {
  for (std::size_t i = 0; i < line.results.size(); ++i) {
    const Bite bite = read_move(options_.convention, line.moves->at(i), line.subject, winning);
    if (!is_move(line.subject, bite)) continue;  // That is reported of the move.
    count_claims(1);
    const Position left = position_of(line.subject).after(bite);
    if (left == line.results[i]) continue;
    report({Finding::Kind::Wrong, line.subject, line.line, std::nullopt,
            fmt::format("the result {} of {}", to_string(line.results[i]), to_string(bite)),
            to_string(left)});
  }
}

void Auditor::compare_list(std::span<const Listed* const> lines, const std::vector<Bite>& winning) {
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

Audit audit(Workspace& workspace, TableKind kind,
            const std::function<std::optional<Listed>()>& next, const AuditOptions& options,
            const std::function<void(const Finding&)>& report) {
  Auditor auditor(workspace, next, options, report);
  if (kind == TableKind::WinningOpenings) {
    audit_openings(workspace, auditor);
  } else if (kind <= TableKind::Labelled) {
    audit_positions(workspace, auditor);
  } else {
    audit_values(workspace, kind, auditor);
  }
  return auditor.result();
}

}  // namespace chomp
