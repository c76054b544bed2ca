#include "library/checks/verify.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <chrono>
#include <nlohmann/json.hpp>

#include "chomp/error.hpp"
#include "library/checks/claims/kinds.hpp"

namespace chomp {
namespace {

const ClaimKind& kind_of(const Claim& claim) {
  static const ClaimKinds kinds = [] {
    ClaimKinds all = sieve_kinds();
    all.merge(game_kinds());
    all.merge(table_kinds());
    return all;
  }();
  return kinds.at(claim.kind);
}

Verdict judge(const Claim& claim, Workspace& workspace) {
  const ClaimKind& kind = kind_of(claim);
  Verdict verdict;
  std::map<std::string, std::string> found;
  for (const Box box : claim.boxes) {
    for (const auto& [name, value] : kind.compute(workspace, box)) {
      const auto [fact, is_new] = found.emplace(name, value);
      if (!is_new && fact->second != value) fact->second += " or " + value;
    }
  }
  for (const auto& [name, expected] : claim.expected) {
    const auto fact = found.extract(name);
    const std::string value = fact ? fact.mapped() : "nothing";
    verdict.computed.emplace_back(name, value);
    if (value != expected) {
      verdict.differences.push_back(
          fmt::format("{}: expected {}, computed {}", name, expected, value));
    }
  }
  if (kind.open_ended) return verdict;
  for (const auto& [name, value] : found) {
    verdict.computed.emplace_back(name, value);
    verdict.differences.push_back(fmt::format("{}: expected nothing, computed {}", name, value));
  }
  return verdict;
}

std::vector<Claim> parse_catalogue() {
  std::vector<Claim> claims;
  for (const auto& entry : nlohmann::ordered_json::parse(embedded_claims("catalogue.json"))) {
    Claim& claim = claims.emplace_back();
    claim.name = entry.at("name");
    claim.statement = entry.at("statement");
    claim.source = entry.at("source");
    claim.kind = entry.at("kind");
    claim.is_long = entry.value("long", false);
    for (const auto& box : entry.at("boxes")) claim.boxes.push_back({box.at(0), box.at(1)});
    for (const auto& fact : entry.at("expected").items()) {
      claim.expected.emplace_back(fact.key(), fact.value());
    }
  }
  return claims;
}

}  // namespace

double estimate_seconds(const Workspace& workspace, const Claim& claim) {
  const ClaimKind& kind = kind_of(claim);
  double seconds = 0;
  for (const Box box : claim.boxes) {
    seconds += kind.seconds ? kind.seconds(box) : workspace.plan(box).cost.seconds;
  }
  return seconds;
}

void verify(Workspace& workspace, const std::vector<Claim>& claims,
            const std::function<void(const Claim&, const Verdict&)>& report) {
  for (const Claim& claim : claims) {
    const auto started = std::chrono::steady_clock::now();
    Verdict verdict = judge(claim, workspace);
    verdict.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    report(claim, verdict);
  }
}

const std::vector<Claim>& catalogue() {
  static const std::vector<Claim> claims = parse_catalogue();
  return claims;
}

std::vector<Claim> choose_claims(const std::vector<std::string>& names, bool all) {
  std::vector<std::string> unknown = names;
  std::vector<Claim> chosen;
  for (const Claim& claim : catalogue()) {
    const bool named = std::erase_if(unknown, [&](const std::string& name) {
                         return boost::iequals(name, claim.name);
                       }) > 0;
    if (names.empty() ? all || !claim.is_long : named) chosen.push_back(claim);
  }
  if (!unknown.empty()) {
    throw InputError("there is no claim '" + unknown.front() + "': see chomp verify --list");
  }
  return chosen;
}

}  // namespace chomp
