#include "proof/verify.hpp"

#include <fmt/format.h>

#include <chrono>

#include "proof/claims/kinds.hpp"

namespace chomp {
namespace {

const ClaimKind& kind_of(const Claim& claim) {
  static const ClaimKinds kinds = [] {
    ClaimKinds all = sieve_kinds();
    all.merge(game_kinds());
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

}  // namespace

double estimate_seconds(const Workspace& workspace, const Claim& claim) {
  const ClaimKind& kind = kind_of(claim);
  double seconds = 0;
  for (const Box box : claim.boxes) {
    seconds += kind.seconds ? kind.seconds(box) : workspace.estimate(box).seconds;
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

}  // namespace chomp
