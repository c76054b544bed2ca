#include "apps/cli/commands.hpp"
#include "apps/explorer/explorer.hpp"

namespace chomp::cli {
namespace {

Exit run_serve(const Arguments& arguments) {
  Context context(arguments);
  explorer::Address address;
  address.host = arguments.text("--host", address.host);
  address.port = static_cast<int>(arguments.number("--port", 8080, 0, 65535));
  address.more_names = arguments.list("--allow-host");
  // Requests come on many threads, which must not share the progress bar.
  const Solver solver(context.solver().store(),
                      {context.resources().threads, context.resources().memory});
  explorer::serve(solver, address, [&](const std::string& url) {
    context.output().stream << url << std::endl;
    context.note("open that address in a browser; Ctrl-C stops the server");
  });
  return Exit::Done;
}

}  // namespace

Command serve_command() {
  return {"serve",
          "Explore positions and the atlas in a browser. The store is only read",
          {"chomp serve", "chomp serve --port 9000 --db big.db"},
          with_store_options(
              {{"--port", "N", "The port; 0 takes any that is free (default: 8080)"},
               {"--host", "ADDRESS", "Where to listen (default: 127.0.0.1, this machine only)"},
               {"--allow-host", "NAME...", "Also answer to this name, as behind a proxy"}}),
          run_serve};
}

}  // namespace chomp::cli
