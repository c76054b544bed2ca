#include "io/write/checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "chomp/units.hpp"

namespace chomp::io {
namespace {

/// With `most`, a long list is cut to its first and last facts.
std::string list_facts(const Facts& facts, std::size_t most = SIZE_MAX) {
  if (facts.empty()) return "no such case";
  std::vector<std::string> parts;
  for (const auto& [name, value] : facts) parts.push_back(fmt::format("{}: {}", name, value));
  if (parts.size() <= most) return fmt::to_string(fmt::join(parts, "; "));
  return fmt::format("{} values, from {} to {}", parts.size(), parts.front(), parts.back());
}

const char* verdict_name(const Verdict* verdict) {
  if (verdict == nullptr) return "not run";
  return verdict->differences.empty() ? "pass" : "fail";
}

}  // namespace

void write_catalogue(Output output, const std::vector<std::pair<Claim, double>>& claims) {
  const bool text = output.format == Format::Text;
  RecordWriter writer(output,
                      {"claim", "run", text ? "cost" : "estimated_seconds", "statement", "source"});
  for (const auto& [claim, estimate] : claims) {
    const double seconds = round_estimate(estimate);
    writer.write({claim.name, claim.is_long ? "--all" : "default",
                  text ? Cell(format_seconds(seconds)) : seconds, claim.statement, claim.source});
  }
  writer.finish();
}

VerdictWriter::VerdictWriter(Output output) : output_(output) {
  if (output.format == Format::Text) return;
  records_.emplace(output, std::vector<std::string>{"claim", "verdict", "expected", "computed",
                                                    "seconds", "statement", "source"});
}

void VerdictWriter::write(const Claim& claim, const Verdict* verdict) {
  ++(verdict == nullptr ? not_run_ : verdict->differences.empty() ? passed_ : failed_);
  if (records_) {
    records_->write({claim.name, verdict_name(verdict), list_facts(claim.expected),
                     verdict != nullptr ? Cell(list_facts(verdict->computed)) : Cell{},
                     verdict != nullptr ? Cell(std::round(verdict->seconds * 1000) / 1000) : Cell{},
                     claim.statement, claim.source});
  } else {
    output_.stream << fmt::format("{:<8} {}: {}\n", verdict_name(verdict), claim.name,
                                  claim.statement);
    if (verdict == nullptr) return;
    constexpr std::size_t kMostShown = 3;
    const auto detail = [&](const char* label, const std::string& text) {
      output_.stream << fmt::format("{:<11}{:<9} {}\n", "", label, text);
    };
    detail("source", claim.source);
    detail("expected", list_facts(claim.expected, kMostShown));
    detail("computed", list_facts(verdict->computed, kMostShown));
    for (const std::string& difference : verdict->differences) detail("differs", difference);
  }
  output_.stream.flush();
}

void VerdictWriter::finish() {
  if (records_) return records_->finish();
  output_.stream << fmt::format("\nClaims: {} pass, {} fail, {} not run\n", passed_, failed_,
                                not_run_);
}

void write_checks(Output output, const std::vector<CheckResult>& results) {
  RecordWriter writer(output, {"check", "scope", "checked", "verdict", "detail"});
  for (const CheckResult& result : results) {
    writer.write({result.check, result.scope, result.checked, result.passed ? "pass" : "fail",
                  result.detail});
  }
  writer.finish();
}

}  // namespace chomp::io
