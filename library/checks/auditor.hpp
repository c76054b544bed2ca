// What the audits of all kinds of table share.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "library/checks/audit.hpp"

namespace chomp {

class Auditor {
 public:
  Auditor(Workspace& workspace, const std::function<std::optional<Listed>()>& next,
          const AuditOptions& options, const std::function<void(const Finding&)>& report);

  [[nodiscard]] const AuditOptions& options() const { return options_; }
  /// The next lines, as many as are checked together; none at the end. It does not part the lines
  /// of one subject that follow each other. Their values are compared already.
  std::vector<Listed> next_batch();

  void count_subjects(std::size_t count) { result_.subjects += count; }
  void count_claims(std::size_t count) { result_.claims += count; }
  void report(const Finding& finding);
  void report_no_claim(const Listed& line) {
    report({Finding::Kind::Unknown, line.subject, line.line, std::nullopt, "unknown"});
  }
  /// `lines` are all those of a batch that list moves of one subject. If they list too few, they
  /// wait for those of later batches.
  void compare_moves(std::span<const Listed* const> lines, const std::vector<Bite>& winning);
  /// After the last batch.
  void compare_waiting_moves();

  [[nodiscard]] Audit result() const;

 private:
  struct Waiting {
    std::vector<Listed> lines;
    std::vector<Bite> winning;
  };

  void compare_parts(std::span<const Listed* const> parts, const std::vector<Bite>& winning);
  void compare_values(const std::vector<Listed>& batch);
  void compare_list(std::span<const Listed* const> lines, const std::vector<Bite>& winning);
  void compare_played(const Listed& line, const std::vector<Bite>& winning);
  void compare_results(const Listed& line, const std::vector<Bite>& winning);

  Workspace& workspace_;
  const std::function<std::optional<Listed>()>& next_;
  const AuditOptions& options_;
  const std::function<void(const Finding&)>& report_;
  std::optional<Listed> ahead_;
  std::vector<Convention> fitting_;  // Those under which no line has been amiss.
  std::map<Position, Waiting> waiting_;
  Audit result_;
};

// In audit_boards.cpp.
void audit_openings(Workspace& workspace, Auditor& auditor);
void audit_values(Workspace& workspace, TableKind kind, Auditor& auditor);
// In audit_positions.cpp.
void audit_positions(Workspace& workspace, Auditor& auditor);

}  // namespace chomp
