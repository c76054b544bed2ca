// The files that commands name in their options, and the positions that they are given.
#pragma once

#include <fstream>
#include <functional>
#include <string_view>

#include "apps/cli/commands.hpp"
#include "io/read/sheet.hpp"

namespace chomp::cli {

inline const Option kColumns =
    Option{"--columns", "LIST", "Read only these columns of the file, like a,b,c or 2-4"}.needs(
        "--file");

/// Throws InputError unless exactly one of "POSITION..." and "--file" is given.
void require_positions(const Arguments& arguments);

/// Passes the text of each position to `answer`. If that throws InputError or LimitError, the cause
/// goes to stderr and to `reject`, and the other positions are still answered. Returns BadInput if
/// any was malformed, else NoAnswer if any had no answer.
Exit answer_each(const Arguments& arguments, Context& context,
                 const std::function<Exit(std::string_view)>& answer,
                 const std::function<void(const io::BadInput&)>& reject);

/// Flushes `file`. Throws StoreError, with the cause, if opening or writing it has failed.
void require_written(std::ofstream& file, const std::string& path);

}  // namespace chomp::cli
