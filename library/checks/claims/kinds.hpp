// The kinds of claim: how to compute each, and what it costs.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "library/answers/workspace.hpp"
#include "library/checks/verify.hpp"

namespace chomp {

struct ClaimKind {
  /// The facts of one of the claim's boxes.
  std::function<Facts(Workspace&, Box)> compute;
  /// Whether it computes a sequence or table of which the source gives only some terms. Otherwise a
  /// fact that was not expected is a difference too.
  bool open_ended = false;
  /// Seconds for one box. If empty, those of solving it.
  std::function<double(Box)> seconds{};
};

using ClaimKinds = std::map<std::string, ClaimKind>;

/// The text of catalogue.json, which the build puts into the program.
std::string_view embedded_claims(std::string_view name);

/// The kinds that the sieve answers.
ClaimKinds sieve_kinds();
/// Those of Grundy values, three rows and the related games.
ClaimKinds game_kinds();
/// Those of counts by cells, periods and remoteness.
ClaimKinds table_kinds();

}  // namespace chomp
