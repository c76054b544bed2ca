// What a store holds, and for whom.
#pragma once

#include <string>
#include <string_view>

namespace chomp {

/// What the user holds stays until they drop it. A search gives its own back when it is done.
enum class Holder { User, Search };

/// "user" or "search".
std::string_view to_string(Holder holder);

/// What computed a table, or part of one. Each field is empty where that is not known.
struct Maker {
  std::string version;
  std::string commit;
  std::string device;
  std::string date;  ///< As 2026-01-31, in UTC.
  bool operator==(const Maker&) const = default;
};

}  // namespace chomp
