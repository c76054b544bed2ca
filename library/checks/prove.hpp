// Proving the tables of a store, with the code of chomp-prove. The store records how far it got.
#pragma once

#include <optional>
#include <string>

#include "storage/store.hpp"

namespace chomp {

/// Where a proof starts.
enum class ProofStart {
  Afresh,        ///< At rank 0.
  WhereStopped,  ///< Where the last proof of this kind was stopped, or else at rank 0.
  WhereProved,   ///< At the first rank that is not on record as proved.
};

struct ProofResult {
  Rank first = 0;                    ///< The ranks below were proved before.
  std::optional<std::string> fault;  ///< The first position that breaks the rules, and how.
};

/// Proves the ranks of `table` below `end`. Throws StoreError if they cannot be read.
ProofResult prove(const storage::Store& store, const Table& table, Rank end, ProofStart start,
                  const Resources& resources);

/// An estimate, for all positions of `shape` from the rank `first` on.
double seconds_to_prove(const Shape& shape, Rank first, const Resources& resources);
/// An estimate of the resident memory.
double bytes_to_prove(Box box, const Resources& resources);

}  // namespace chomp
