// The GPU back end, with its real kernels, on the emulator.
#include <map>
#include <utility>

#include "chomp/error.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "solver/sieve/gpu/gpu_backend.hpp"
#include "solver/sieve/gpu/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/emulated_card.hpp"
#include "tests/support/emulated_warp.hpp"
#include "tests/support/helpers.hpp"

using namespace chomp;
using namespace chomp::test;
using Place = gpu::Card::Place;

namespace {

void require_textbook_findings(Box box, const Byproducts& byproducts) {
  Tally tally;
  Census census(box);
  for (const Rank rank : textbook(box).p_positions()) {
    tally.add(rank);
    ++census[Position(textbook(box).numbering().position(rank)).bounds()];
  }
  REQUIRE(byproducts.tally == tally);
  census.for_each([&](Box board, std::uint64_t count) {
    CAPTURE(board.rows, board.cols);
    REQUIRE(byproducts.census.value()[board] == count);
    REQUIRE(byproducts.openings.value()[board] ==
            textbook(box).winning_moves(Position::rectangle(board).rows()));
  });
}

/// Whether the table has the reference solver's P-positions, as far as it is solved.
bool is_start_of_textbook(const Table& table, Box box) {
  std::vector<Rank> ranks = textbook(box).p_positions();
  std::erase_if(ranks, [&](Rank rank) { return rank >= table.solved(); });
  return p_ranks(table) == ranks;
}

/// Only what is committed counts.
class CommittingTable final : public WritableTable {
 public:
  explicit CommittingTable(Box box) : committed_(box) {}

  [[nodiscard]] const Shape& frame() const override { return committed_.frame(); }
  [[nodiscard]] Rank solved() const override { return committed_.solved(); }
  [[nodiscard]] std::optional<Tally> known_tally(Rank /*end*/) const override { return {}; }
  void append(const EncodedBlock& block) override { appended_.push_back(block); }
  void commit() override {
    for (const EncodedBlock& block : std::exchange(appended_, {})) committed_.append(block);
  }

 private:
  [[nodiscard]] Block find_block(Rank rank) const override { return committed_.block_at(rank); }

  MemoryTable committed_;
  std::vector<EncodedBlock> appended_;
};

}  // namespace

TEST_CASE("the emulator finds a missing barrier, and lanes that part ways") {
  const auto pass_a_word = [](bool with_sync) {
    EmulatedWarp::launch(1, 1, [=](EmulatedWarp& warp) {
      if (warp.lane() == 0) warp.store(warp.bitmap(), 7U);
      with_sync ? warp.sync() : static_cast<void>(warp.ballot(true));
      warp.load(warp.bitmap());
    });
  };
  CHECK_NOTHROW(pass_a_word(true));
  CHECK_THROWS_WITH(pass_a_word(false), mentions("no sync"));
  const auto part_ways = [](EmulatedWarp& warp) {
    if (warp.lane() == 5) return;
    warp.sync();
  };
  CHECK_THROWS_WITH(EmulatedWarp::launch(1, 1, part_ways), mentions("diverged"));
}

TEST_CASE("the GPU's segments tile the ranks, and their count is foreseen") {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Box box{random.between(1, 7), random.between(0, 9)};
    const int bits = random.between(1, 8);
    const gpu::Plan plan(box, bits);
    Rank next = 0;
    plan.for_each_segment({0, plan.segments()}, [&](std::uint64_t number, Span ranks) {
      REQUIRE((ranks.first == next && ranks.size() <= 1U << bits));
      REQUIRE(plan.first_rank(number) == next);
      REQUIRE((plan.segment_at(next) == number && plan.segment_at(ranks.end - 1) == number));
      next = ranks.end;
    });
    CHECK(next == box_size(box));
    CHECK(gpu::PlanSize(box, bits).segments == plan.segments());
  }
}

TEST_CASE("the GPU equals the reference solver on random boxes, segments and tiles") {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const Box widest[] = {{1, 70}, {2, 45}, {3, 20}, {5, 9}, {7, 7}, {12, 4}, {32, 2}};
    const Box box{widest[trial % 7].rows, random.between(1, widest[trial % 7].cols)};
    const int fewest_bits = *box_size(box) > 600 ? 5 : 1;
    gpu::Settings settings = gpu_settings(random.between(fewest_bits, 9), random.between(0, 7));
    settings.list_words = random.between(0, 100);  // Often too little, so the tile is solved again.
    settings.most_launches = 1 + trial % 9;
    CAPTURE(box.rows, box.cols, settings.segment_bits, settings.tile_bits);
    EmulatedCard card;
    MemoryTable table(box);
    gpu::solve(card, box, &table, settings);
    REQUIRE(table.solved() == box_size(box));
    REQUIRE(p_ranks(table) == textbook(box).p_positions());
    require_textbook_findings(box, gpu::solve(card, box, nullptr, settings));
    REQUIRE(std::cmp_less_equal(card.most_waiting, settings.most_launches));
  }
}

TEST_CASE("each tile but the last is copied while the next one is solved") {
  const Box box{6, 8};
  const gpu::Settings settings = gpu_settings(6, 3);
  EmulatedCard card;
  MemoryTable table(box);
  gpu::solve(card, box, &table, settings);
  CHECK(card.copies_beside_kernels == (gpu::Plan(box, 6).segments() - 1) / 8);
}

TEST_CASE("it does so with segments of full size, whose lists have many words") {
  for (const Box box : {Box{10, 11}, Box{3, 80}, Box{6, 20}}) {
    EmulatedCard card;
    MemoryTable table(box);
    gpu::solve(card, box, &table, gpu_settings(16, 3));
    CHECK(p_ranks(table) == textbook(box).p_positions());
  }
}

TEST_CASE("either device widens and resumes what the other began") {
  Random random(3);
  const Box box{6, 11};
  for (int trial = 0; trial < 8; ++trial) {
    CommittingTable table(box);
    for (int step = trial; table.solved() < box_size(box); ++step) {
      const int width = std::min(box.cols, widest_within(box.rows, table.solved()) + 3);
      int reports_left = random.between(0, 60);
      const Monitor stop = [&](const Progress& progress) {
        if (progress.done > 0 && reports_left-- <= 0) throw Interrupted("stop");
      };
      EmulatedCard card;
      try {
        if (step % 2 == 0) {
          gpu::solve(card, {box.rows, width}, &table,
                     gpu_settings(random.between(6, 9), random.between(1, 4)), stop);
        } else {
          extend(table, width, starved(random.between(10, 200)), stop);
        }
      } catch (const Interrupted&) {
        // The other device goes on from here.
      }
      REQUIRE(is_start_of_textbook(table, box));
    }
  }
}

TEST_CASE("a resumed run solves only the tiles that the table lacks") {
  const Box box{6, 10};
  MemoryTable table(box);
  extend(table, 9, tuning_with(100));
  const auto missing = static_cast<double>(*box_size(box) - table.solved());
  EmulatedCard card;
  Progress last;
  gpu::solve(card, box, &table, gpu_settings(6, 2), [&](const Progress& now) { last = now; });
  CHECK(last.total >= missing);
  CHECK(last.total < missing + 4 * 64);
  CHECK(p_ranks(table) == textbook(box).p_positions());
}

TEST_CASE("past the card's memory, older tiles move to the host") {
  const Box box{8, 9};
  gpu::Settings settings = gpu_settings(6, 4);
  EmulatedCard ample;
  gpu::solve(ample, box, nullptr, settings);
  REQUIRE(ample.peak_bytes(Place::Host) == 0);

  const auto tiles = static_cast<std::size_t>(8 * gpu::PlanSize(box, 6).segments);
  settings.card_bytes = ample.peak_bytes(Place::Card) - tiles;
  EmulatedCard small;
  require_textbook_findings(box, gpu::solve(small, box, nullptr, settings));
  CHECK(small.peak_bytes(Place::Card) <= settings.card_bytes);
  CHECK(small.peak_bytes(Place::Host) >= tiles);

  EmulatedCard shared;  // Another program has taken as much of it, unannounced.
  shared.room = settings.card_bytes;
  require_textbook_findings(box, gpu::solve(shared, box, nullptr, gpu_settings(6, 4)));
  CHECK(shared.peak_bytes(Place::Host) >= tiles);

  settings.host_bytes = tiles / 2;
  CommittingTable table(box);
  CHECK_THROWS_WITH(gpu::solve(small, box, &table, settings), mentions("outgrown"));
  CHECK((table.solved() > 0 && is_start_of_textbook(table, box)));
}

TEST_CASE("the first tile stays on the card while later ones move to the host") {
  const Box box{8, 9};
  const gpu::Plan plan(box, 6);
  gpu::Settings settings = gpu_settings(6, 4);
  EmulatedCard ample;
  gpu::solve(ample, box, nullptr, settings);
  settings.card_bytes = ample.peak_bytes(Place::Card) - 8 * plan.segments();

  // The card is told of a tile's place when it is begun, when it is finished, and if it moves.
  EmulatedCard card;
  std::map<void*, int> times_told;
  card.after_copy = [&](void* to, std::size_t bytes) {
    if (bytes == sizeof(gpu::Word*) && card.most_waiting > 0) ++times_told[to];
  };
  gpu::solve(card, box, nullptr, settings);
  std::vector<int> by_tile;
  by_tile.reserve(times_told.size());
  for (const auto& [place, times] : times_told) by_tile.push_back(times);
  REQUIRE(by_tile.size() == (plan.segments() + 15) / 16);
  CHECK(by_tile[2] == by_tile[1] + 1);
  CHECK(by_tile[0] <= by_tile[1]);
}

TEST_CASE("a run stays within the memory that was estimated for it") {
  for (const double card_bytes : {1e5, 3e5, 1e9}) {
    const Box box{8, 12};
    const auto card = std::make_shared<EmulatedCard>();
    gpu::GpuBackend backend(card, {2, 1e9, card_bytes});
    const Estimate cost = backend.survey_cost(box);
    REQUIRE(cost.gpu_bytes <= card_bytes);
    MemoryTable table(box);
    require_textbook_findings(box, backend.survey(table, box, {}));
    CHECK(table.solved() == 0);
    CHECK(card->peak_bytes(Place::Card) <= 1.05 * cost.gpu_bytes);
    CHECK(card->peak_bytes(Place::Card) <= card_bytes);
    CHECK((card->peak_bytes(Place::Host) > 0) == (card_bytes == 1e5));
  }
}

TEST_CASE("whichever call of the card fails, the finished tiles are kept") {
  const Box box{4, 7};
  const gpu::Settings settings = gpu_settings(4, 3);
  const gpu::Plan plan(box, settings.segment_bits);
  std::vector<Rank> ends{0};
  for (long calls = 0; ends.back() < box_size(box); ++calls) {
    EmulatedCard card;
    card.calls_until_failure = calls;
    CommittingTable table(box);
    try {
      gpu::solve(card, box, &table, settings);
    } catch (const LimitError& error) {
      REQUIRE_THAT(error.what(), mentions("GPU 0"));
    }
    REQUIRE(is_start_of_textbook(table, box));
    if (table.solved() != ends.back()) ends.push_back(table.solved());
  }
  REQUIRE(ends.size() == 1 + (plan.segments() + 7) / 8);
  CHECK(std::ranges::is_sorted(ends));
}

TEST_CASE("a tile that is spoilt on its way from the card is not committed") {
  const Box box{5, 5};
  const std::vector<Rank> ranks = textbook(box).p_positions();
  const int high_words =
      gpu::high_words_for(static_cast<int>(ranks.size()), static_cast<int>(ranks.back()));
  EmulatedCard card;
  // The box is one segment, whose list starts with rank 1. This makes that rank 0.
  card.after_copy = [&](void* to, std::size_t bytes) {
    if (bytes < sizeof(gpu::Entry) ||
        *static_cast<gpu::Entry*>(to) != gpu::make_entry(2, high_words))
      return;
    static_cast<gpu::Word*>(to)[2 + high_words] &= ~0xffU;
  };
  CommittingTable table(box);
  CHECK_THROWS_WITH(gpu::solve(card, box, &table, gpu_settings(8, 0)), mentions("not those"));
  CHECK(table.solved() == 0);
}
