// chomp-mpi. Every rank runs the same command, and rank 0 speaks for all.
#include <fmt/format.h>

#include <chrono>
#include <iostream>

#include "apps/mpi/mpi_network.hpp"
#include "apps/shell/context.hpp"
#include "apps/shell/process.hpp"
#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/write/boxes.hpp"
#include "io/write/openings.hpp"

namespace chomp::mpi {
namespace {

using shell::Arguments;

shell::Exit solve(const Arguments& arguments, MpiNetwork& network) {
  const auto started = std::chrono::steady_clock::now();
  std::optional<shell::Context> context;
  Box box;
  std::size_t min_moves = 0;
  cluster::Options options{.machine_sharers = network.neighbours(),
                           .core_sharers = network.core_sharers()};
  network.together([&] {
    context.emplace(arguments);
    const Shape shape = io::parse_shape(arguments.text("BOX"));
    if (!shape.is_box())
      throw LimitError("chomp-mpi solves only boxes: for a shape, run chomp solve");
    box = shape.bounds();
    min_moves = arguments.number("--min-moves", 0, 0, kMaxSide);
    options.stripe_bits =
        static_cast<int>(arguments.number("--stripe-bits", options.stripe_bits, 6, 31));
    options.segment_size = std::uint64_t{1} << arguments.number("--segment-bits", 22, 4, 22);
  });
  const Solver& solver = network.node() == 0 ? context->solver() : context->silent_solver();
  const cluster::Result result = solver.solve_jointly(box, network, options);
  if (network.node() != 0) return shell::Exit::Done;

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  const io::Output output = context->output();
  // Other formats hold one table, so there the summary goes to stderr.
  const bool both = output.format == io::Format::Text || output.format == io::Format::Json;
  if (both || !arguments.has("--quiet")) {
    io::write_summary(both ? output : io::Output{std::cerr}, result.summary, elapsed.count(),
                      {{"ranks", network.nodes()}, {"sent_bytes", result.sent_bytes}});
  }
  if (output.format == io::Format::Text) output.stream << '\n';
  io::write_openings(output, result.openings, min_moves);
  return shell::Exit::Done;
}

shell::Command program(std::function<shell::Exit(const Arguments&)> run) {
  const std::string example = "mpirun -n 8 --bind-to none chomp-mpi solve 24x24 --db /scratch/db";
  return {.name = "chomp-mpi",
          .summary = "Solves Chomp on a cluster. Each MPI rank keeps one shard of the store.",
          .examples = {example},
          .subcommands = {
              {"solve",
               "Solve every position that fits a board, and print the winning openings",
               {example},
               shell::with_shared_options(
                   {{"BOX", "", "The board, as ROWSxCOLS", true},
                    {"--min-moves", "K", "Only print boards with at least K openings"},
                    {"--device", "DEVICE", "Only auto or cpu: the ranks use no GPU"},
                    {"--stripe-bits", "B",
                     "Deal a new store out in runs of 2^B positions (default: 26)"},
                    {"--segment-bits", "B", "Solve at most 2^B positions in a task (default: 22)"}},
                   shell::kTableFormats),
               std::move(run)}}};
}

}  // namespace
}  // namespace chomp::mpi

int main(int argc, char** argv) {
  using namespace chomp;
  mpi::MpiNetwork network;
  // A bad command line fails on every rank alike. Once the solve runs, one rank may fail alone.
  bool solving = false;
  const auto alone = [&] { return solving && !network.failed_together(); };
  const shell::Command command = mpi::program([&](const shell::Arguments& arguments) {
    solving = true;
    const shell::Exit code = mpi::solve(arguments, network);
    solving = false;
    return code;
  });
  const int code = shell::run_program(command, argc, argv, [&](std::string_view message) {
    if (alone()) return shell::complain(fmt::format("rank {}: {}", network.node(), message));
    if (network.node() == 0) shell::complain(message);
  });
  if (alone()) mpi::MpiNetwork::abort(code);
  return code;
}
