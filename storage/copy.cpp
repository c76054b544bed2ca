#include "storage/copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"
#include "storage/holds.hpp"
#include "storage/transfer.hpp"

namespace chomp::storage {
namespace {

/// The largest come first, since they may cover the others.
std::vector<Extract> find_sources(const Store& from, std::vector<Shape> shapes) {
  if (shapes.empty()) {
    for (const Hold& hold : from.manifest().holds) shapes.push_back(hold.shape);
  }
  std::vector<Extract> sources;
  for (const Shape& shape : shapes) {
    std::optional<Extract> source = Extract::find(from, shape);
    if (!source) {
      throw LimitError(fmt::format("{} has not solved {}: chomp info --db {} lists what it has",
                                   from.path().string(), to_string(shape),
                                   shell_word(from.path())));
    }
    if (std::ranges::count(sources, source->shape(), &Extract::shape) == 0) {
      sources.push_back(std::move(*source));
    }
  }
  std::ranges::stable_sort(sources, std::greater(), &Extract::end);
  return sources;
}

/// The positions that lie within both.
Shape overlap(const Shape& one, const Shape& other) {
  std::vector<int> lengths(std::min(one.rows(), other.rows()));
  for (int row = 1; row <= std::ssize(lengths); ++row) {
    lengths[row - 1] = std::min(one.length(row), other.length(row));
  }
  return Position(lengths);
}

/// Compares all that is to be copied with whatever `to` has of it, in any table and either way
/// round.
void require_agreement(const Store& from, const std::vector<Extract>& sources, const Store& to,
                       const Resources& resources) {
  const auto require = [&](const Shape& within, Tally theirs, Tally ours) {
    if (theirs == ours) return;
    throw StoreError(fmt::format(
        "{} and {} disagree on a position within {}, so nothing is copied: chomp check --full "
        "shows which is wrong",
        from.path().string(), to.path().string(), to_string(within)));
  };
  for (const auto& table : to.tables()) {
    std::set<Shape> shared;
    Rank shared_ranks = 0;
    for (const Extract& source : sources) {
      if (source.table()->frame() == table->frame() && source.shape().frame() == table->frame()) {
        shared_ranks = std::max(shared_ranks, std::min(source.end(), table->solved()));
        continue;
      }
      // Of a square, the source may have only the part that is copied.
      const Shape copied =
          source.is_whole() ? View::sieved_part(source.shape()) : source.table()->held();
      if (copied.cols() <= 0 || table->held().cols() <= 0) continue;
      shared.insert({overlap(table->held(), copied), overlap(table->held(), copied.transposed())});
    }
    if (const Span span{0, shared_ranks}; span.size() > 0) {
      const auto theirs = from.table(from.manifest().table_of(table->frame()).value());
      require(table->begun(), tally_in(*theirs, span, resources),
              tally_in(*table, span, resources));
    }
    for (const Shape& shape : shared) {
      const auto covers = [&](const Shape& other) {
        return other != shape && other.contains(shape);
      };
      if (std::ranges::any_of(shared, covers)) continue;
      require(shape, View::find(from.tables(), shape).value().tally(resources),
              View::find({table}, shape).value().tally(resources));
    }
  }
}

std::vector<Copied> foresee(const std::vector<Extract>& sources, const Store& to) {
  std::vector<Copied> copies;
  std::map<Shape, Rank> solved;  // By frame.
  for (const Extract& source : sources) {
    const Shape& shape = source.shape();
    const bool is_covered = to.find(shape) || std::ranges::any_of(copies, [&](const Copied& other) {
                              return other.complete && (other.shape.contains(shape) ||
                                                        other.shape.contains(shape.transposed()));
                            });
    Rank& end = solved.try_emplace(shape.frame(), to.solved(shape.frame())).first->second;
    const Rank added = is_covered ? 0 : source.end() - std::min(source.end(), end);
    end += added;
    copies.push_back(
        {shape, is_covered || source.is_whole(),
         static_cast<std::uint64_t>(cost::block_bytes(shape, static_cast<double>(added)))});
  }
  return copies;
}

}  // namespace

std::vector<Copied> copy(const Store& from, Store& to, const std::vector<Shape>& shapes,
                         bool dry_run, const Resources& resources) {
  const std::vector<Extract> sources = find_sources(from.require_present(), shapes);
  const std::filesystem::path& path = to.path();
  if (std::filesystem::exists(path) && std::filesystem::equivalent(from.path(), path)) {
    throw InputError("--from and --db name the same store");
  }
  std::vector<Copied> copies = foresee(sources, to);
  double bytes = 0;
  for (const Copied& copied : copies) bytes += static_cast<double>(copied.bytes);
  if (const auto free = static_cast<double>(free_disk(path)); bytes > free) {
    throw LimitError(fmt::format("the copy needs about {} of disk, but only {} is free at {}",
                                 format_bytes(bytes), format_bytes(free), path.string()));
  }
  if (dry_run) return copies;

  StoreWriter writer(to);
  require_agreement(from, sources, to, resources);
  writer.start();
  for (auto copied = copies.begin(); const Extract& source : sources) {
    const std::uint64_t before = to.block_bytes();
    if (const std::optional<View> view = to.find(source.shape())) {
      hold_covered(writer, *view, Holder::User, resources);
    } else {
      source.transfer_to(writer, Holder::User, resources);
    }
    (copied++)->bytes = std::max(before, to.block_bytes()) - before;
  }
  complete_covered_holds(writer, resources);
  writer.close();
  return copies;
}

}  // namespace chomp::storage
