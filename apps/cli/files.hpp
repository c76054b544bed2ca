// The files that commands name in their options.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "chomp/analysis/audit.hpp"
#include "chomp/apps/cli/context.hpp"

namespace chomp::cli {

/// Reads a table of openings, and notes the titles that it skips. Throws InputError if it has no
/// lines, unless it `may_be_empty`.
std::vector<ListedOpening> read_openings_file(const std::string& path, Context& context,
                                              bool may_be_empty = false);

/// Flushes `file`. Throws StoreError, with the cause, if opening or writing it has failed.
void require_written(std::ofstream& file, const std::string& path);

}  // namespace chomp::cli
