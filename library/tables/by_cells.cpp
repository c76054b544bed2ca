#include "library/tables/by_cells.hpp"

#include <fmt/format.h>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "solver/cost/cost_model.hpp"

namespace chomp {

void require_cells(int cells, const Resources& resources, double extra_bytes) {
  if (cells < 1) throw InputError("a position has at least one cell");
  if (cells > cells::kMaxCells) {
    throw LimitError(fmt::format("{} cells are past the limit of {}", cells, cells::kMaxCells));
  }
  const double bytes = cells::Layers::estimate_bytes(cells, resources.threads) +
                       extra_bytes * static_cast<double>(cells::Partitions(cells).count(cells));
  if (const auto memory = static_cast<double>(resources.memory); bytes > memory) {
    throw LimitError(fmt::format("{} cells need about {} and {} of memory, but the limit is {}",
                                 cells,
                                 format_seconds(cells::Layers::estimate_cpu_seconds(cells) /
                                                cost::speedup(resources.threads)),
                                 format_bytes(bytes), format_bytes(memory)));
  }
}

void for_each_layer(int cells, const Resources& resources,
                    const std::function<void(int, cells::Layers&, const Resources&)>& solve) {
  require_cells(cells, resources);
  cells::Layers layers(cells);
  double total = 0;
  for (int layer = 1; layer <= cells; ++layer)
    total += static_cast<double>(layers.partitions().count(layer));
  double before = 0;
  const Resources whole{resources.threads, resources.memory, [&](const Progress& progress) {
                          resources.report(progress.activity, before + progress.done, total);
                        }};
  for (int layer = 1; layer <= cells; ++layer) {
    solve(layer, layers, whole);
    before += static_cast<double>(layers.partitions().count(layer));
  }
}

void count_by_cells(int cells, const Resources& resources,
                    const std::function<void(const CellCount&)>& visit) {
  for_each_layer(cells, resources, [&](int layer, cells::Layers& layers, const Resources& whole) {
    visit({layer, layers.partitions().count(layer), layers.solve_next(whole)});
  });
}

}  // namespace chomp
