// Solving a box, into a store or in memory. Only the upright box is ever sieved.
#pragma once

#include <filesystem>
#include <optional>

#include "chomp/analysis/solved_box.hpp"
#include "chomp/solver/estimate.hpp"
#include "chomp/solver/monitor.hpp"

namespace chomp {

/// The tables of a store; none if there is no store.
Tables stored_tables(const std::filesystem::path& store);

/// `box` as the store holds it; nothing if it does not, or if there is no store.
std::optional<SolvedBox> find_solved(Box box, const std::filesystem::path& store);

/// What solve() would cost, given what `tables` hold. All zero if they cover the box.
Estimate estimate(Box box, const Tables& tables, const Resources& resources = {});

/// Throws LimitError, with the estimate, if the solve cannot fit the ranks, memory or free disk.
void require_fit(Box box, const Estimate& cost, const std::filesystem::path& store,
                 const Resources& resources = {});

/// Solves what the store lacks of `box`, creating the store if need be. A box that cannot fit is
/// refused before anything is written. If the monitor throws, the finished work is kept.
SolvedBox solve(Box box, const std::filesystem::path& store, const Resources& resources = {});

/// Solves `box` with no store. Throws LimitError if its P-positions do not fit the memory.
SolvedBox solve_in_memory(Box box, const Resources& resources = {});

/// Extends `table` to rows of `width`, with the same limit.
void extend_in_memory(MemoryTable& table, int width, const Resources& resources = {});

}  // namespace chomp
