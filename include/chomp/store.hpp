// What a store holds, and for whom.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chomp/shape.hpp"
#include "chomp/tables.hpp"

#pragma GCC visibility push(default)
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

/// One hold.
struct HeldShape {
  Shape shape;                     ///< The way round in which it is stored.
  std::uint64_t positions = 0;     ///< Without the empty board.
  double solved = 0;               ///< The share of it that is stored.
  std::optional<Summary> summary;  ///< If it is complete.
  Holder holder = Holder::User;
  std::optional<Shape> within;  ///< The part of another shape's table that it lies in.
  std::vector<Maker> makers;    ///< In the order of their work.
  double proved = 0;            ///< The share of it that a check or a search has proved.
};

struct StoreInfo {
  std::filesystem::path path;
  int format = 0;
  std::string id;
  int shards = 0;
  std::uint64_t bytes = 0;
  std::vector<HeldShape> shapes;  ///< The boxes come first.
};

struct DropOptions {
  /// If set, all go that differ from the shape only in their width and are wider than this. That
  /// width is held in their place, unless it is 0.
  std::optional<int> to{};
  bool dry_run = false;
};

struct Dropped {
  std::vector<Shape> shapes;  ///< Those that are no longer held, as they were stored.
  std::optional<Shape> kept;  ///< The widest that is still held and differs only in its width.
  std::vector<Shape> guests;  ///< Others that lay in the same table. They stay.
  std::uint64_t bytes = 0;    ///< What is freed. A dry run estimates it.
  bool lacks_room = false;    ///< Whether some space can be freed only once the disk has room.
};

struct Copied {
  Shape shape;              ///< As it is stored.
  bool complete = false;    ///< Otherwise the source has only begun it, and so has this store now.
  std::uint64_t bytes = 0;  ///< What is added. A dry run estimates it.
};

}  // namespace chomp
#pragma GCC visibility pop
