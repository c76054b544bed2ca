// The members of Solver that look after the store, or fill it unattended.
#include <fmt/format.h>

#include <cmath>

#include "library/call.hpp"
#include "library/search/search.hpp"
#include "library/tables/atlas.hpp"
#include "storage/copy.hpp"
#include "storage/drop.hpp"
#include "storage/info.hpp"

namespace chomp {
namespace {

void validate(const SearchBudget& budget) {
  if (budget.fewest_rows < 1 || budget.most_rows < budget.fewest_rows ||
      budget.most_rows > SearchBudget::kMostRows) {
    throw InputError(fmt::format("the rows must be a range within 1-{}", SearchBudget::kMostRows));
  }
  if (!(budget.positions > 0 && budget.seconds > 0 && budget.disk > 0) ||
      (std::isinf(budget.positions) && std::isinf(budget.seconds) && std::isinf(budget.disk))) {
    throw InputError("a search needs a budget above 0: give --positions, --time or --disk");
  }
}

}  // namespace

bool Solver::has_store() const {
  return state_->lend_desk()->workspace.has_store();
}

StoreInfo Solver::info() const {
  return storage::info(state_->lend_desk()->workspace.store());
}

std::vector<int> Solver::solved_widths() const {
  return chomp::solved_widths(state_->lend_desk()->workspace.stored_tables());
}

Atlas Solver::stored_atlas(int last_col) const {
  return atlas_of(Call(*state_).stored_tables(), 1, last_col);
}

Dropped Solver::drop(const Shape& shape, const DropOptions& options) const {
  validate(shape.bounds());
  storage::Store opened(store());
  return storage::drop(opened, shape, options, Call(*state_, false).resources());
}

std::vector<Copied> Solver::copy(const std::filesystem::path& from,
                                 const std::vector<Shape>& shapes, bool dry_run) const {
  for (const Shape& shape : shapes) validate(shape.bounds());
  storage::Store opened(store());
  return storage::copy(storage::Store(from), opened, shapes, dry_run,
                       Call(*state_, false).resources());
}

std::vector<SearchReach> Solver::search(const SearchBudget& budget,
                                        const Sink<SearchedBoard>& report) const {
  validate(budget);
  Call workspace(*state_);
  return chomp::search(
      workspace, budget, report ? report : [](const SearchedBoard&) {});
}

std::vector<SearchReach> Solver::plan_search(const SearchBudget& budget) const {
  validate(budget);
  Call workspace(*state_);
  workspace.plan_for(state_->resources);
  return chomp::plan_search(workspace, budget).reaches;
}

}  // namespace chomp
