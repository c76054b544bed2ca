#include "io/write/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/write/json.hpp"

namespace chomp::io {
namespace {

std::string phrase_of(const Finding& finding, TableKind table) {
  const auto& [kind, subject, line, bite, listed, computed] = finding;
  const std::string move = bite ? to_string(*bite) : "";
  switch (kind) {
    case Finding::Kind::Wrong:
      return bite ? "wrong move " + move
                  : fmt::format("listed as {}, but it is {}", listed, computed);
    case Finding::Kind::Extra:
      return fmt::format("extra move {}, which does not win", move);
    case Finding::Kind::Missing:
      return "missing move " + move;
    case Finding::Kind::LeftOut:
      return bite ? "left out, with the move " + move : "left out, and it is " + computed;
    case Finding::Kind::Unknown:
      break;
  }
  if (!listed.empty()) return "listed as unknown, so there is nothing to check";
  if (table == TableKind::Values) return "unknown, since it is out of reach";
  return table == TableKind::Grundy
             ? "unknown, past the limit for Grundy values"
             : "unknown, too large to solve in memory: run chomp solve first";
}

}  // namespace

std::string name_of(const Subject& subject) {
  return std::visit([](const auto& which) { return to_string(which); }, subject);
}

std::string options_for(Convention convention) {
  std::vector<std::string> options;
  if (convention.zero_based) options.emplace_back("--zero-based");
  if (convention.transposed) options.emplace_back("--transpose");
  if (convention.bite_size) options.emplace_back("--bite-size");
  if (convention.poison != Convention::Corner::TopLeft) {
    options.push_back("--poison " + kCorners[static_cast<int>(convention.poison)]);
  }
  return options.empty() ? "the default convention" : fmt::to_string(fmt::join(options, " "));
}

RecordWriter& FindingWriter::records() {
  using Names = std::vector<std::string>;
  if (records_) return *records_;
  return records_.emplace(output_,
                          kind_ == TableKind::WinningOpenings
                              ? Names{"finding", "rows", "cols", "bite_row", "bite_col", "line"}
                              : Names{"finding", "subject", "listed", "computed", "line"});
}

void FindingWriter::write(const Finding& finding) {
  const auto& [kind, subject, line, bite, listed, computed] = finding;
  const std::string name(to_string(kind));
  const Cell at = line > 0 ? std::uint64_t{line} : Cell{};
  if (output_.format == Format::Text) {
    output_.stream << fmt::format("{}{}: {}\n", line > 0 ? fmt::format("line {}: ", line) : "",
                                  name_of(subject), phrase_of(finding, kind_));
  } else if (kind_ == TableKind::WinningOpenings) {
    const Box board = std::get<Box>(subject);
    records().write(
        {name, board.rows, board.cols, bite ? bite->row : Cell{}, bite ? bite->col : Cell{}, at});
  } else {
    const auto cell = [](const std::string& text) { return text.empty() ? Cell{} : text; };
    const std::string move = bite ? to_string(*bite) : "";
    const bool is_missing = kind == Finding::Kind::Missing;
    records().write({name, name_of(subject), cell(is_missing ? "" : listed + move),
                     cell(is_missing ? move : computed), at});
  }
}

void FindingWriter::finish(const FileReport& report) {
  const Audit& audit = report.audit;
  if (output_.format == Format::Text) {
    output_.stream << describe_coverage(report) << '\n' << summarize(audit) << '\n';
    return;
  }
  records().finish();
  if (output_.format != Format::Json) return;
  write_json(output_,
             {{"finding", "summary"},
              {"subjects", audit.subjects},
              {"claims", audit.claims},
              {"mismatches", audit.mismatches},
              {"unknown", audit.unknown},
              {"unchecked_columns", report.unchecked_columns},
              {"skipped_titles", report.skipped_titles},
              {"suggestion", audit.suggestion ? Json(options_for(*audit.suggestion)) : Json()}});
}

std::string describe_coverage(const FileReport& report) {
  std::string text = fmt::format("Claims checked: {}", report.audit.claims);
  if (!report.unchecked_columns.empty()) {
    text += fmt::format("; columns not checked: {}", fmt::join(report.unchecked_columns, ", "));
  }
  if (report.skipped_titles > 0) text += fmt::format("; titles skipped: {}", report.skipped_titles);
  return text;
}

std::string FindingWriter::summarize(const Audit& audit) const {
  const bool of_boards = kind_ == TableKind::WinningOpenings;
  const bool of_values = kind_ > TableKind::Labelled;
  std::string text = fmt::format("{} listed: {}; mismatches: {}",
                                 of_boards   ? "Boards"
                                 : of_values ? "Values"
                                             : "Positions",
                                 audit.subjects, audit.mismatches);
  if (audit.unknown > 0) text += fmt::format("; not checked: {}", audit.unknown);
  if (!audit.suggestion) return text;
  return fmt::format("{}; every listed {} would be right with {}", text,
                     of_boards ? "board" : "position", options_for(*audit.suggestion));
}

}  // namespace chomp::io
