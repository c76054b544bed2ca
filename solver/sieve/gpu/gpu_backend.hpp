// The back end for one GPU. While the card solves a tile, the host's threads save the one before.
#pragma once

#include <memory>
#include <utility>

#include "solver/sieve/backend.hpp"
#include "solver/sieve/gpu/card.hpp"
#include "solver/sieve/gpu/settings.hpp"

namespace chomp::gpu {

/// If the monitor throws or the card fails, the finished tiles are committed first. Every member
/// throws LimitError for a box that is not within the limits of settings.hpp.
class GpuBackend final : public Backend {
 public:
  GpuBackend(std::shared_ptr<Card> card, const Budget& budget)
      : card_(std::move(card)), budget_(budget) {}

  [[nodiscard]] Cost cost(Box box, Rank solved) const override;
  Findings extend(WritableTable& table, Box box, const Monitor& monitor) override;
  [[nodiscard]] Cost survey_cost(Box box) const override;
  Findings survey(WritableTable& table, Box box, const Monitor& monitor) override;

 private:
  [[nodiscard]] Cost cost(Box box, Rank solved, bool saves) const;
  void require_limits(Box box) const;

  std::shared_ptr<Card> card_;
  Budget budget_;
};

/// Solves `box` with settings of the caller's choice. With a table it is GpuBackend::extend(), and
/// with none survey().
Findings solve(Card& card, Box box, WritableTable* table, const Settings& settings,
               const Monitor& monitor = {});

}  // namespace chomp::gpu
