// Recording how far a table is proved. That changes only the manifest, so it works beside a writer.
#pragma once

#include "storage/store.hpp"

namespace chomp::storage {

/// As it is on the disk now. It is empty if any table has been cut since `store` was read.
ProofMark read_proof_mark(const Store& store, TableId table);

/// Returns false, and changes nothing, if a table has been cut since `store` was read or if the
/// store cannot be written. The same goes for an older format, which a check must not upgrade.
bool try_write_proof_mark(const Store& store, TableId table, ProofMark mark);

}  // namespace chomp::storage
