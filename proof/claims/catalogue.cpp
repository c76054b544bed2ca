#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "chomp/error.hpp"
#include "proof/claims/kinds.hpp"

namespace chomp {
namespace {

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

const std::vector<Claim>& catalogue() {
  static const std::vector<Claim> claims = parse_catalogue();
  return claims;
}

std::pair<std::vector<Claim>, std::vector<Claim>> choose_claims(
    const std::vector<std::string>& names, bool all) {
  std::vector<std::string> unknown = names;
  std::pair<std::vector<Claim>, std::vector<Claim>> parts;
  for (const Claim& claim : catalogue()) {
    const bool named = std::erase_if(unknown, [&](const std::string& name) {
                         return boost::iequals(name, claim.name);
                       }) > 0;
    const bool chosen = names.empty() ? all || !claim.is_long : named;
    (chosen ? parts.first : parts.second).push_back(claim);
  }
  if (!unknown.empty()) {
    throw InputError("there is no claim '" + unknown.front() + "': see chomp verify --list");
  }
  return parts;
}

}  // namespace chomp
