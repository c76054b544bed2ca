#include "storage/proof_mark.hpp"

#include <utility>

#include "chomp/error.hpp"
#include "storage/directory_lock.hpp"
#include "storage/sealed.hpp"

namespace chomp::storage {
namespace {

/// Only a cut lets a rank get another value.
bool has_same_blocks(const Manifest& now, const Manifest& before) {
  return now.format == kNewestFormat && now.id == before.id && now.cuts_made == before.cuts_made;
}

}  // namespace

ProofMark read_proof_mark(const Store& store, TableId table) {
  const Manifest now = Manifest::read(store.path());
  return has_same_blocks(now, store.manifest()) ? now.tables.at(table).proof : ProofMark{};
}

bool try_write_proof_mark(const Store& store, TableId table, ProofMark mark) {
  try {
    DirectoryLock lock(store.path());
    lock.lock_briefly();
    Manifest next = Manifest::read(store.path());
    if (!has_same_blocks(next, store.manifest())) return false;
    if (std::exchange(next.tables.at(table).proof, mark) != mark) next.write_next(store.path());
    return true;
  } catch (const StoreError&) {
    return false;
  }
}

}  // namespace chomp::storage
