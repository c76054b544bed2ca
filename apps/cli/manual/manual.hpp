// The man page and the completion script, written from the commands' own declarations.
#pragma once

#include <string>

#include "apps/cli/commands.hpp"

namespace chomp::cli {

std::string man_page(const Command& program);
std::string bash_completion(const Command& program);

}  // namespace chomp::cli
