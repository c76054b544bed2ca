#include "chomp/apps/explorer/page.hpp"

namespace chomp::explorer {

const std::vector<PageFile>& page_files() {
  constexpr const char* kScript = "text/javascript; charset=utf-8";
  static const std::vector<PageFile> files{
      {
          "/",
          "text/html; charset=utf-8",
#include "index.html.inc"
      },
      {
          "/style.css",
          "text/css; charset=utf-8",
#include "style.css.inc"
      },
      {
          "/icon.svg",
          "image/svg+xml",
#include "icon.svg.inc"
      },
      {
          "/api.js",
          kScript,
#include "api.js.inc"
      },
      {
          "/app.js",
          kScript,
#include "app.js.inc"
      },
      {
          "/atlas.js",
          kScript,
#include "atlas.js.inc"
      },
      {
          "/bar.js",
          kScript,
#include "bar.js.inc"
      },
      {
          "/dom.js",
          kScript,
#include "dom.js.inc"
      },
      {
          "/game.js",
          kScript,
#include "game.js.inc"
      },
  };
  return files;
}

}  // namespace chomp::explorer
