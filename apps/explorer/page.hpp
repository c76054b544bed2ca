// The files of page/, built into the program.
#pragma once

#include <string_view>

namespace chomp::explorer {

struct PageFile {
  const char* path;
  const char* name;
  const char* type;
};

inline constexpr const char* kScript = "text/javascript; charset=utf-8";
inline constexpr PageFile kPageFiles[] = {
    {"/", "index.html", "text/html; charset=utf-8"},
    {"/style.css", "style.css", "text/css; charset=utf-8"},
    {"/icon.svg", "icon.svg", "image/svg+xml"},
    {"/address.js", "address.js", kScript},
    {"/api.js", "api.js", kScript},
    {"/app.js", "app.js", kScript},
    {"/atlas.js", "atlas.js", kScript},
    {"/axis.js", "axis.js", kScript},
    {"/bar.js", "bar.js", kScript},
    {"/dom.js", "dom.js", kScript},
    {"/game.js", "game.js", kScript},
    {"/game_view.js", "game_view.js", kScript},
    {"/notice.js", "notice.js", kScript},
    {"/overview.js", "overview.js", kScript},
    {"/position.js", "position.js", kScript},
    {"/session.js", "session.js", kScript},
    {"/several.js", "several.js", kScript},
};

/// The text of one of them. The build writes this function.
std::string_view embedded_page(std::string_view name);

}  // namespace chomp::explorer
