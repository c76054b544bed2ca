// Computing what the columns of a user's table should say.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/read/listed.hpp"

namespace chomp {

class Workspace;

/// One for each subject, written as in Listed. Nothing where it is out of reach.
using TrueValues = std::vector<std::optional<std::string>>;
TrueValues true_values(Workspace& workspace, Field field, const std::vector<Subject>& subjects);

/// In this order, the last box that was solved covers every later board that any of them covers.
std::vector<Box> largest_first(const std::set<Box>& boards);

}  // namespace chomp
