// Answering the positions of a command line or of its --file, one by one.
#pragma once

#include <functional>
#include <string_view>

#include "chomp/apps/cli/context.hpp"
#include "chomp/io/position_file.hpp"

namespace chomp::cli {

/// Throws InputError unless exactly one of "POSITION..." and "--file" is given.
void require_positions(const Arguments& arguments);

/// Passes the text of each position to `answer`. If that throws InputError or LimitError, the cause
/// goes to stderr and to `reject`, and the other positions are still answered. Returns BadInput if
/// any was malformed, else NoAnswer if any had no answer.
Exit answer_each(const Arguments& arguments, Context& context,
                 const std::function<Exit(std::string_view)>& answer,
                 const std::function<void(const io::BadInput&)>& reject);

}  // namespace chomp::cli
