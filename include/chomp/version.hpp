// Which build this is.
#pragma once

#include <string_view>

#pragma GCC visibility push(default)
namespace chomp {

/// Such as "2.0.0".
std::string_view version();
/// The short hash of the source, with "-dirty" if that was changed. Empty if it is not known.
std::string_view commit();

}  // namespace chomp
#pragma GCC visibility pop
