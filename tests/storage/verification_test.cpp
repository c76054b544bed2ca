#include <fstream>

#include "chomp/error.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/faulty_system.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace fs = std::filesystem;

namespace {

constexpr Box kBox{5, 7};
constexpr Rank kBlockRanks = 66;
constexpr int kBlocks = 12;
constexpr int kBlocksInFile = 3;

/// Stores kBox between two other tables, without the block `lost`.
void store_without(const fs::path& path, int lost) {
  sieve_into(path, {4, 6}, tuning_with(100));
  sieve_into(path, {6, 7}, tuning_with(100));
  storage::Store store(path);
  storage::StoreWriter writer(store);
  const auto table = writer.begin(kBox);
  const std::vector<Rank> ranks = textbook(kBox).p_positions();
  const std::vector<Offset> offsets(ranks.begin(), ranks.end());
  const EncodedBlock whole = encode_blocks({0, kBlocks * kBlockRanks}, 0, offsets).at(0);
  for (int i = 0; i < kBlocks; ++i) {
    if (i != lost) table->append(cut_block(whole, {i * kBlockRanks, (i + 1) * kBlockRanks}));
    if (i % kBlocksInFile == kBlocksInFile - 1) table->commit();
  }
}

std::vector<fs::path> data_files(const fs::path& shard) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(shard)) {
    if (entry.path().extension() == ".sst") files.push_back(entry);
  }
  std::sort(files.begin(), files.end());
  return files;
}

void flip_byte(const fs::path& path, std::uintmax_t offset) {
  std::fstream file(path);
  const int byte = file.seekg(static_cast<std::streamoff>(offset)).get();
  file.seekp(static_cast<std::streamoff>(offset)).put(static_cast<char>(byte ^ 1));
}

}  // namespace

TEST_CASE("a lost block stops a write, wherever in its table it was") {
  FaultySystem system;
  system.skip_syncs = true;
  // Without its last block, the table is just a shorter one.
  for (int lost = 0; lost < kBlocks - 1; ++lost) {
    CAPTURE(lost);
    const TempDir dir;
    store_without(dir.path(), lost);
    const auto before = snapshot(dir.path());
    CHECK_THROWS_WITH(sieve_into(dir.path(), {3, 9}, tuning_with(100)),
                      mentions("blocks of 5 rows are lost"));
    // A store too large to read whole is still verified at the ends of its files.
    if (lost % kBlocksInFile != 1) {
      CHECK_THROWS_WITH(sieve_into(dir.path(), {3, 9}, tuning_with(100), {}, {.verified_bytes = 0}),
                        mentions("blocks of 5 rows are lost"));
    }
    CHECK(snapshot(dir.path()) == before);
    CHECK_THROWS_AS(p_ranks(*storage::Store(dir.path()).tables().at(1)), StoreError);
  }
}

TEST_CASE("no shard is changed if any is damaged") {
  const TempDir dir;
  sieve_into(dir.path(), {8, 24}, tuning_with(1 << 20), {3, 16});
  const fs::path file = data_files(dir.path() / "shard-2").at(0);
  flip_byte(file, fs::file_size(file) / 4);
  const auto before = snapshot(dir.path());
  CHECK_THROWS_WITH(sieve_into(dir.path(), {3, 9}, tuning_with(100)), mentions("checksum"));
  CHECK(snapshot(dir.path()) == before);
}

TEST_CASE("a damaged file that opening did not read is neither merged nor deleted") {
  const TempDir dir;
  Tuning tuning = tuning_with(1 << 20);
  tuning.commit_interval = std::chrono::hours(1);
  sieve_into(dir.path(), {8, 28}, tuning);
  const fs::path file = data_files(dir.path() / "shard-0").at(0);
  flip_byte(file, fs::file_size(file) / 2);
  const std::string damaged = snapshot(dir.path()).at(file);
  {
    storage::Store store(dir.path());
    storage::StoreWriter writer(store, {},
                                {.verified_bytes = 0, .few_files = 1, .merged_files = 2});
    const auto table = writer.begin({8, 29});
    const Rank end = table->solved();
    table->append(encode_blocks({end, end + 1}, end, {}).at(0));
    CHECK_THROWS_WITH(table->commit(), mentions("checksum"));
  }
  CHECK(snapshot(dir.path()).at(file) == damaged);
  CHECK(data_files(dir.path() / "shard-0").size() == 2);
}

TEST_CASE("blocks that a crash left unrecorded are verified too") {
  const TempDir dir;
  const fs::path shard = dir.path() / "shard-0";
  sieve_into(dir.path(), {4, 6}, tuning_with(1000));
  const auto recorded = storage::Extents::read(shard);
  sieve_into(dir.path(), {8, 24}, tuning_with(1 << 20));
  recorded.write(shard);
  flip_byte(data_files(shard).at(1), fs::file_size(data_files(shard).at(1)) / 2);
  const auto before = snapshot(dir.path());
  CHECK_THROWS_WITH(sieve_into(dir.path(), {3, 9}, tuning_with(100)), mentions("checksum"));
  CHECK(snapshot(dir.path()) == before);
}
