// chomp-prove and `check --full`, on stores that are forged or damaged behind valid checksums.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>

#include <cstdio>

#include "chomp/chomp.hpp"
#include "prover/store.hpp"
#include "solver/reference/rules.hpp"
#include "storage/rocks.hpp"
#include "storage/store_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;

namespace {

struct ProverRun {
  int code = 0;
  std::string output;
};

ProverRun run_prover(const TempDir& store, const Shape& shape, const std::string& options = "") {
  const std::string command = fmt::format("'{}' '{}' {} {} 2>&1", CHOMP_PROVE,
                                          store.path().string(), to_string(shape), options);
  std::FILE* const pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  std::string output(4096, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), pipe));
  const int status = pclose(pipe);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, output};
}

/// The P-positions that follow by the rules if the value of `wrong` is turned round.
std::vector<Rank> solve_with_fault(const reference::Numbering& numbering, Rank wrong) {
  std::vector<char> is_p(numbering.count());
  std::vector<Rank> ranks;
  for (Rank rank = 1; rank < numbering.count(); ++rank) {
    const bool is_won = reference::any_child(numbering, numbering.position(rank),
                                             [&](Rank child) { return is_p[child] != 0; });
    is_p[rank] = is_won == (rank == wrong) ? 1 : 0;
    if (is_p[rank] != 0) ranks.push_back(rank);
  }
  return ranks;
}

std::string fault_at(const reference::Numbering& numbering, Rank rank, bool was_p) {
  std::vector<int> rows = numbering.position(rank);
  std::erase(rows, 0);
  return fmt::format("{} is stored as {}", fmt::join(rows, ","), was_p ? "N" : "P");
}

void require_caught(const TempDir& dir, const Shape& shape, const std::string& fault) {
  for (const char* options : {"--threads 1", "--threads 7", "--memory 64M"}) {
    const ProverRun run = run_prover(dir, shape, options);
    REQUIRE(run.code == 1);
    REQUIRE_THAT(run.output, mentions("not proved: " + fault));
  }
  const Solver solver(dir.path(), kResources);
  const CheckResult result = solver.check({.full = true}).front();
  REQUIRE_FALSE(result.passed);
  REQUIRE(result.detail.starts_with(fault));
  REQUIRE(solver.info().shapes.at(0).proved == 0);
}

}  // namespace

TEST_CASE("one wrong value is named, though all later values follow from it") {
  const Shape shapes[] = {{6, 11},
                          {8, 8},
                          {1, 200},
                          {2, 150},
                          {3, 45},
                          Position({14, 14, 9, 5, 5, 2, 1}),
                          View::as_stored(Position({40, 3, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1}))};
  const int which = GENERATE(range(0, 7));
  const Shape shape = View::as_stored(shapes[which]);
  const reference::Numbering numbering(View::sieved_part(shape).lengths());
  const std::vector<Rank> truth = solve_with_fault(numbering, 0);
  Random random(which);
  for (const Rank wrong : {truth[random.bits() % truth.size()], truth.back(),
                           1 + random.bits() % (numbering.count() - 1), numbering.count() - 1}) {
    CAPTURE(to_string(shape), wrong);
    const TempDir dir;
    forge(dir.path(), shape, solve_with_fault(numbering, wrong));
    require_caught(dir, shape,
                   fault_at(numbering, wrong, std::ranges::binary_search(truth, wrong)));
  }
}

TEST_CASE("a wrong value at the border of a part fails the part that has it") {
  const Shape shape(5, 12);
  const reference::Numbering numbering(shape.lengths());
  const Rank border = GENERATE(1, 2, 4);
  const Rank before = GENERATE(0, 1);
  const TempDir dir;
  forge(dir.path(), shape, solve_with_fault(numbering, numbering.count() * border / 5 - before));
  CHECK(run_prover(dir, shape, fmt::format("--part {}/5", border + 1 - before)).code == 1);
  if (before == 0) CHECK(run_prover(dir, shape, fmt::format("--part {}/5", border)).code == 0);
}

TEST_CASE("a wrong value is named in a table of many chunks") {
  const Shape shape = GENERATE(Shape(9, 23), Shape(4, 150));
  const TempDir solved;
  Solver(solved.path(), kResources).solve(shape);
  const std::vector<Rank> truth = p_ranks(*storage::Store(solved.path()).tables().at(0));
  const reference::Numbering numbering(shape.lengths());
  Random random(shape.cols());
  for (const Rank wrong :
       {truth[random.bits() % truth.size()], random.bits() % numbering.count()}) {
    std::vector<Rank> ranks = truth;
    const bool was_p = std::erase(ranks, wrong) > 0;
    if (!was_p) ranks.insert(std::ranges::lower_bound(ranks, wrong), wrong);
    const TempDir dir;
    forge(dir.path(), shape, ranks);
    require_caught(dir, shape, fault_at(numbering, wrong, was_p));
  }
}

TEST_CASE("the count and the digest of a proved shape are those of the reference solver") {
  Random random(26);
  for (int round = 0; round < 25; ++round) {
    const TempDir dir;
    const Shape held = random.shape(30'000);
    const Position within(random.rows(held.bounds()));
    Solver(dir.path(), kResources).solve(held);
    for (const Shape& shape : {held, held.transposed(), Shape(held.diagonal(), held.diagonal()),
                               held.contains(within) ? Shape(within) : held.cut_to(1)}) {
      CAPTURE(to_string(held), to_string(shape));
      const Tally tally = expected_tally(shape);
      REQUIRE_THAT(
          run_prover(dir, shape, fmt::format("--threads {}", random.between(1, 9))).output,
          mentions(fmt::format("P-positions: {}\ndigest: {:016x}\n", tally.count, tally.digest)));
    }
  }
}

TEST_CASE("a gap, an overlap or a block that is cut off never passes") {
  const Shape shape(7, 22);  // It has several blocks.
  const TempDir dir;
  Solver(dir.path(), kResources).solve(shape);
  const Block block = storage::Store(dir.path()).tables().at(0)->block_at(shape.size().value() / 2);
  const auto [first, end] = block.span;
  const std::string bytes = encode_blocks(block.span, first, block.offsets).at(0).bytes;
  {
    const auto db = storage::open_rocks(dir.path() / "shard-0", *storage::rocks_options(1),
                                        storage::OpenMode::Write);
    storage::StagedFile file(*db, dir.path() / "staged");
    const int damage = GENERATE(0, 1, 2, 3);
    if (damage == 0) file.erase({7, first}, {7, end});
    if (damage == 1) file.put({7, first + 9}, encode_blocks({first + 9, end}, 0, {}).at(0).bytes);
    if (damage == 2) file.put({7, first}, bytes.substr(0, bytes.size() - 1));
    if (damage == 3)
      file.put({7, first}, cut_block({block.span, {}, bytes}, {first, end - 1}).bytes);
    file.ingest();
  }
  CHECK(run_prover(dir, shape).code == 4);
  CHECK_THROWS_AS(Solver(dir.path(), kResources).check({.full = true}), StoreError);
}

TEST_CASE("a proving search does not take the solver's word for a digest") {
  const Box box{4, 9};
  const TempDir solved;
  Solver(solved.path(), kResources).solve(box);
  const std::vector<Rank> truth = p_ranks(*storage::Store(solved.path()).tables().at(0));
  const TempDir dir;
  {
    storage::Store store(dir.path());
    storage::StoreWriter writer(store);
    const auto table = writer.begin(box);
    const std::vector<Offset> offsets(truth.begin(), truth.end());
    EncodedBlock block = encode_blocks({0, box_size(box).value()}, 0, offsets).at(0);
    ++block.tally.digest;
    table->append(block);
    table->commit();
    writer.complete(box, block.tally);
  }
  const SearchBudget budget{.fewest_rows = 4, .most_rows = 4, .positions = 714, .proves = true};
  CHECK_THROWS_WITH(Solver(dir.path(), kResources).search(budget, [](const SearchedBoard&) {}),
                    mentions("the count or digest of 4x9 is not that of its values"));
}

TEST_CASE("the prover's decoder gives rising ranks within the span, or refuses") {
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<Offset> offsets;
    const int most_gap = 1 << random.between(0, 22);
    for (int i = random.between(0, 60), at = 0; i > 0; --i)
      offsets.push_back(at += random.between(1, most_gap));
    std::string bytes = round % 2 == 0 ? encode_blocks({5, 1U << 30U}, 5, offsets).at(0).bytes
                                       : golomb_block(1U << 30U, offsets, random.between(0, 22));
    prover::Block block;
    prover::decode(5, bytes, block);
    REQUIRE(block.offsets == offsets);
    REQUIRE_THROWS_AS(prover::decode(5, bytes.substr(0, random.bits() % bytes.size()), block),
                      prover::Failure);
    bytes[random.bits() % bytes.size()] = static_cast<char>(random.bits());
    try {
      prover::decode(5, bytes, block);
    } catch (const prover::Failure&) {
      ++refused;
      continue;
    }
    REQUIRE(std::ranges::adjacent_find(block.offsets, std::greater_equal()) == block.offsets.end());
    REQUIRE((block.offsets.empty() || block.first + block.offsets.back() < block.end));
  }
  CHECK(refused > 500);
}
