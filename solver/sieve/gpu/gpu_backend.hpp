// The back end for one GPU. While the card solves a tile, the host's threads save the one before.
#pragma once

#include <memory>
#include <utility>

#include "solver/sieve/backend.hpp"
#include "solver/sieve/gpu/card.hpp"
#include "solver/sieve/gpu/settings.hpp"

namespace chomp::gpu {

/// If the monitor throws or the card fails, the finished tiles are committed first. Every member
/// throws LimitError for a shape that is not within the limits of settings.hpp.
class GpuBackend final : public Backend {
 public:
  GpuBackend(std::shared_ptr<Card> card, const Budget& budget)
      : card_(std::move(card)), budget_(budget) {}

  [[nodiscard]] Estimate cost(const Shape& shape, Rank solved) const override;
  Byproducts extend(WritableTable& table, const Shape& shape, const Monitor& monitor) override;
  [[nodiscard]] Estimate survey_cost(const Shape& shape) const override;
  Byproducts survey(WritableTable& table, const Shape& shape, const Monitor& monitor) override;

 private:
  [[nodiscard]] Estimate cost(const Shape& shape, Rank solved, bool saves) const;
  [[nodiscard]] Box box_of(const Shape& shape) const;

  std::shared_ptr<Card> card_;
  Budget budget_;
};

/// Solves `box` with settings of the caller's choice. With a table it is GpuBackend::extend(), and
/// with none survey().
Byproducts solve(Card& card, Box box, WritableTable* table, const Settings& settings,
                 const Monitor& monitor = {});

}  // namespace chomp::gpu
