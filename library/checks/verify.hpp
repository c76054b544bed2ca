// Recomputing published results. The claims are data, in claims/catalogue.json. The code that
// computes a claim is given its kind and its boxes, and never the expected values.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "chomp/proof.hpp"

namespace chomp {

class Workspace;

/// The claims to run. With no `names`, those that are not long, or `all`. Throws
/// InputError for a name that is not in the catalogue.
std::vector<Claim> choose_claims(const std::vector<std::string>& names, bool all);

/// Seconds to verify the claim on its own.
double estimate_seconds(const Workspace& workspace, const Claim& claim);

/// Recomputes the claims in memory, in their order, and reports each. Give it a workspace with no
/// store, so that nothing is taken on trust.
void verify(Workspace& workspace, const std::vector<Claim>& claims,
            const std::function<void(const Claim&, const Verdict&)>& report);

}  // namespace chomp
