#include "chomp/error.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "storage/rocks.hpp"
#include "storage/shard.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/faulty_system.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace fs = std::filesystem;
using storage::Store;
using storage::StoreWriter;

namespace {

std::vector<Rank> stored_ranks(const fs::path& path) {
  return p_ranks(*Store(path).tables().at(0));
}

Tally tally_of_ranks(const std::vector<Rank>& ranks) {
  Tally tally;
  for (const Rank rank : ranks) tally.add(rank);
  return tally;
}

}  // namespace

TEST_CASE("a store widens in place, in one shard or several") {
  const Layout layout = GENERATE(Layout{}, Layout{3, 9});
  const TempDir dir;
  sieve_into(dir.path(), {7, 8}, tuning_with(300), layout);
  CHECK(stored_ranks(dir.path()) == textbook({7, 8}).p_positions());
  sieve_into(dir.path(), {7, 11}, starved(2000));
  const auto expected = textbook({7, 11}).p_positions();
  CHECK(stored_ranks(dir.path()) == expected);
  const auto table = Store(dir.path()).tables().at(0);
  CHECK(table->known_tally(table->solved()) == tally_of_ranks(expected));
  CHECK_THROWS_AS(table->block_at(table->solved()), StoreError);
}

TEST_CASE("files stay few after many commits, and a reader survives their merging") {
  const TempDir dir;
  sieve_into(dir.path(), {6, 9}, starved(60));
  const auto early = Store(dir.path()).tables().at(0);
  sieve_into(dir.path(), {6, 12}, starved(60));
  CHECK(p_ranks(*early) == textbook({6, 9}).p_positions());
  CHECK(stored_ranks(dir.path()) == textbook({6, 12}).p_positions());
  CHECK(std::distance(fs::directory_iterator(dir.path() / "shard-0"), {}) < 55);
}

TEST_CASE("blocks that were committed but not recorded are adopted") {
  const TempDir dir;
  const fs::path shard = dir.path() / "shard-0";
  sieve_into(dir.path(), {6, 7}, tuning_with(100));
  const auto before = storage::Extents::read(shard);
  sieve_into(dir.path(), {6, 9}, tuning_with(100));
  before.write(shard);
  CHECK(stored_ranks(dir.path()) == textbook({6, 7}).p_positions());
  Store store(dir.path());
  StoreWriter writer(store);
  CHECK(writer.begin({6, 9})->known_tally(box_size({6, 9}).value()) ==
        tally_of_ranks(textbook({6, 9}).p_positions()));
}

TEST_CASE("a leftover staging file that is a link to live data is not overwritten") {
  const TempDir dir;
  sieve_into(dir.path(), {6, 7}, tuning_with(10000));
  for (const auto& entry : fs::directory_iterator(dir.path() / "shard-0")) {
    if (entry.path().extension() == ".sst")
      fs::create_hard_link(entry, dir.path() / "shard-0/staging");
  }
  sieve_into(dir.path(), {6, 9}, tuning_with(100));
  CHECK(stored_ranks(dir.path()) == textbook({6, 9}).p_positions());
}

TEST_CASE("a second writer is refused, and a reader is not") {
  const TempDir dir;
  Store store(dir.path());
  StoreWriter writer(store);
  extend(*writer.begin({5, 6}), 6, tuning_with(100));
  Store second(dir.path());
  CHECK_THROWS_WITH(StoreWriter(second), mentions("locked"));
  CHECK(stored_ranks(dir.path()) == textbook({5, 6}).p_positions());
}

TEST_CASE("a missing or foreign shard is named") {
  const TempDir dir;
  sieve_into(dir.path() / "a", {5, 6}, tuning_with(100), {2, 6});
  sieve_into(dir.path() / "b", {5, 6}, tuning_with(100), {2, 6});
  Store before(dir.path() / "a");
  fs::remove_all(dir.path() / "a/shard-1");
  CHECK_THROWS_WITH(Store(dir.path() / "a"), mentions("shard-1 is missing"));
  CHECK_THROWS_WITH(StoreWriter(before), mentions("shard-1 is missing"));
  fs::rename(dir.path() / "b/shard-1", dir.path() / "a/shard-1");
  CHECK_THROWS_WITH(Store(dir.path() / "a"), mentions("another store"));
}

TEST_CASE("a file system without hard links holds a store") {
  const TempDir dir;
  FaultySystem system;
  system.link_error = EPERM;
  sieve_into(dir.path(), {6, 9}, starved(300));
  CHECK(stored_ranks(dir.path()) == textbook({6, 9}).p_positions());
}

TEST_CASE("a full quota is reported like a full disk, and the finished work is kept") {
  const TempDir dir;
  std::vector<std::string> messages;
  for (const int error : {ENOSPC, EDQUOT}) {
    FaultySystem system;
    system.write_error = error;
    system.writes_until_error = 50;
    try {
      sieve_into(dir.path(), {6, 12}, starved(60));
    } catch (const StoreError& failure) {
      const std::string message = failure.what();
      messages.push_back(message.substr(0, message.find('/')) + message.substr(message.find(',')));
    }
  }
  REQUIRE(messages.size() == 2);
  CHECK_THAT(messages[0], mentions("the disk is full"));
  CHECK(messages[1] == messages[0]);
  CHECK_FALSE(stored_ranks(dir.path()).empty());
  sieve_into(dir.path(), {6, 12}, tuning_with(1000));
  CHECK(stored_ranks(dir.path()) == textbook({6, 12}).p_positions());
}

TEST_CASE("a merge on a full disk starts no recovery, for which closing could wait for ever") {
  const TempDir dir;
  const auto db =
      storage::open_rocks(dir.path(), *storage::rocks_options(1), storage::OpenMode::Create);
  for (const Rank first : {0, 1}) {
    storage::StagedFile file(*db, dir.path() / "staged");
    file.put({1, first}, "bytes");
    file.ingest();
  }
  const auto files = storage::files_in_key_order(*db);
  FaultySystem system;
  system.write_error = ENOSPC;
  system.writes_until_error = 0;
  system.threads_left = 1;
  CHECK_THROWS_WITH(storage::merge_files(*db, {files.at(0).name, files.at(1).name}),
                    mentions("the disk is full"));
  CHECK(system.threads_left == 1);
}
