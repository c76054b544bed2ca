// Checking a store. "Are the bytes intact?" and "are the values right?" are separate questions.
// Values are judged by prover/ and solver/reference/, which share no code with the sieve.
//
// Each check throws StoreError if what it needs cannot be read at all.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "chomp/proof.hpp"
#include "solver/table/table.hpp"

namespace chomp {

class Workspace;

/// The shape that a table holds, such as "10x42", or "10x41 and part of 10x42".
std::string scope_of(const Table& table);

/// Those with a position in them.
Tables tables_to_check(const Workspace& workspace);

using CheckReport = std::function<void(const CheckResult&)>;

/// Reads every block: checksums, gaps and overlaps, and the recorded counts and digests.
void check_bytes(const Workspace& workspace, const CheckReport& report);

/// Re-derives `samples` P-positions and as many other positions of each table from their children.
void check_samples(const Workspace& workspace, std::uint64_t samples, std::uint64_t seed,
                   const CheckReport& report);

/// Proves every table, from where the last such check was stopped.
void check_all(const Workspace& workspace, const CheckReport& report);

/// Proves the tables, or their starts, that take about `seconds` in all. If any position is left
/// that no check has proved, the last result says so.
void check_within(const Workspace& workspace, double seconds, const CheckReport& report);

/// The bytes, and then with `options.full` everything, or else samples and what the time allows.
/// Throws LimitError if the store is empty.
std::vector<CheckResult> check_store(const Workspace& workspace, const CheckOptions& options);

/// Re-derives a position, its children and the replies to its winning moves. Throws LimitError if
/// the store does not cover it.
CheckResult check_position(const Workspace& workspace, const Position& position);

/// Solves `shape` again in memory, the other way round, and compares the count, the digest and all
/// openings with the store's. The two solves have different ranks, segments and leaves. Throws
/// LimitError if the store does not cover the shape, or if it then has too many rows.
CheckResult check_transposed(const Workspace& workspace, const Shape& shape);

}  // namespace chomp
