// Every constant that was fitted to measured runs, and the formulas that use them. They choose
// settings and predict costs. None of them can change a result.
//
// The times are those of one core of an AMD EPYC (Zen 3). Each group says how to refit it, and
// bench/run.py prints the figures that it names.
#pragma once

#include "solver/core/ranks.hpp"
#include "solver/cost/marking.hpp"

namespace chomp::cost {

// How rare P-positions are. Refit to positions / p_positions of results/digests.tsv.
inline constexpr double kRarityPerCell = 0.3;
inline constexpr double kRarityPerRowSquared = 0.31;
/// They are up to this many times as rare in a shape that is far from a box. Refit to
/// positions / p_positions of the shapes of `bench/run.py any-shape`.
inline constexpr double kRarityOffBox = 1.4;

// The size of a store. Refit to "Above log2(rarity)" of `bench/run.py disk`.
inline constexpr double kBitsAboveRarity = 1.5;
inline constexpr double kEmptyStoreBytes = 20e3;
/// Blocks in memory take this many times their size on disk.
inline constexpr double kMemoryPerStoredByte = 1.3;

// Nanoseconds of CPU for each P-position of the sieve, without marking lists. Refit to
// `bench/run.py shapes`, and to the CPU times of solves of 10^12 positions for the growth.
// `bench/run.py time-left` shows the error.
inline constexpr double kSieveNanoseconds = 42;
/// Added each time the positions double, from 2^kFirstDoubling on: the shadows outgrow the caches.
inline constexpr double kNanosecondsPerDoubling = 5;
inline constexpr double kFirstDoubling = 34;
/// Added for a square, and in proportion for a narrower box: its leaves lie below more rows.
inline constexpr double kNanosecondsForSquare = 12;
/// For every position, P or not.
inline constexpr double kNanosecondsPerPosition = 0.02;

/// Long rows above short ones cut a shape into many small pieces, and those set the time. Refit to
/// `bench/run.py any-shape`, and to the time of `chomp solve 3000^3,3`.
inline constexpr double kNanosecondsPerPiece = 1;

// Marking the bites in fixed rows. Refit to the shares of codec::mark() and of ListCache::get() in
// the profile of a large solve, with and without a small --memory.
inline constexpr double kSecondsToMarkEntry = 1e-9;
inline constexpr double kSecondsToReloadEntry = 0.7e-9;
/// The first use of memory, for a shadow or a list. Refit to the system time of a solve.
inline constexpr double kSecondsToTouchByte = 1e-9;
/// A pass over a shadow costs as much as marking this many lists. Try values in `shapes`.
inline constexpr double kListsPerShadowPass = 4;
/// A node that looks back for its shadows still reads about one list for each other node. That pays
/// only on a box that is this much wider. Try values in `mpi`.
inline constexpr int kColumnsPerNodeToLookBack = 6;
/// It then holds this many times as many shadows, since they wait longer for their readers.
inline constexpr double kShadowsHeldToLookBack = 2;

// The most positions that are sieved at once. Try values in `shapes`.
/// Larger segments read fewer lists, but one must fit a core's cache and give every thread work.
inline constexpr Rank kLargestSegment = Rank{1} << 22U;
/// A larger wave has more leaves than the caches hold.
inline constexpr Rank kLargestWave = Rank{1} << 21U;

// The whole solve. Refit to `bench/run.py threads`, and to the time of `chomp solve 1x1`.
/// The loss each time the threads double. It is measured only from one thread to two.
inline constexpr double kLossPerThreadDoubling = 0.05;
inline constexpr double kStartSeconds = 0.04;
/// A solve takes this many times as long if its table is then scanned for the count. Refit to the
/// two stages that `chomp solve 20x20` shows.
inline constexpr double kTimeWithCountingScan = 1.12;

// A proof. Refit to `bench/run.py proof`.
inline constexpr double kProofPerSieve = 1.3;
inline constexpr double kProofSecondsPerPosition = 0.1e-9;

// Resident memory. Refit so that the peaks of `bench/run.py memory mpi` stay within their bounds.
/// The program, its libraries, the leaf masks and RocksDB's buffers.
inline constexpr double kProgramBytes = 40 << 20U;
/// To rank the positions of a shape, for each row and column. Refit to `/usr/bin/time chomp stats
/// 1000000x1`.
inline constexpr double kRankingBytesPerLine = 100;
/// What the caches of a cluster's node leave free for its messages.
inline constexpr std::uint64_t kNetworkBytes = 18 << 20U;
/// A worker has this, and a byte for each position of a segment.
inline constexpr double kWorkerBytes = 1 << 19U;
inline constexpr double kTaskBytes = 512;
/// The tables of sizes and of segments, which only count on a very wide shape.
inline constexpr double kBytesPerCell = 32;
/// Caches take this many times their content, since the allocator leaves holes.
inline constexpr double kAllocatorSlack = 1.2;

// The sieve on a GPU. These four were fitted to a prototype of the kernel on one NVIDIA H200, and
// not to this back end. Refit them to the times that scripts/test-gpu prints.
inline constexpr double kGpuStartSeconds = 0.6;
inline constexpr double kGpuSecondsPerPPosition = 0.5e-9;
inline constexpr double kGpuSecondsPerChild = 0.25e-9;
/// A launch takes at least as long as one segment.
inline constexpr double kGpuSecondsPerLevel = 3e-4;
/// With the share s of the tiles on the host, about s to this power of the children lie there. For
/// half, random positions of 23x22 and 10x62 give 1%.
inline constexpr double kGpuSpillPower = 7;
// These four are guesses. scripts/test-gpu prints what is needed to fit them too.
/// How much longer it takes to read a tile from the host's memory, were all tiles there.
inline constexpr double kGpuSpillSlowdown = 10;
/// CPU time to turn a P-position of a tile into one of a block, or back.
inline constexpr double kGpuSecondsToRecode = 10e-9;
inline constexpr double kDiskBytesPerSecond = 1e9;
/// The program with the CUDA driver.
inline constexpr double kGpuProgramBytes = 300 << 20U;

// Grundy values: seconds for each position, and more for each cell of the box. Refit to the times
// of `chomp grundy --table BOX --threads 1`, for 14x14 and 17x17, and for 3x1000 and 3x3000.
inline constexpr double kGrundySieveSeconds = 50e-9;
inline constexpr double kGrundySieveSecondsPerCell = 8e-11;
inline constexpr double kGrundySetsSeconds = 5e-9;
inline constexpr double kGrundySetsSecondsPerCell = 8e-12;
/// On a thin shape there is about a pass for each row and column. This is what a pass takes for
/// each position and for each column. Refit to `chomp grundy 3000,2,1^3000` and `chomp grundy
/// 9000,2,1^60`.
inline constexpr double kGrundyPassSecondsPerPosition = 0.15e-9;
inline constexpr double kGrundyPassSecondsPerColumn = 250e-9;
/// At most one position in this many has any one value.
inline constexpr double kGrundyValueRarity = 40;
/// The mean size of a set of values, as a share of the largest.
inline constexpr double kGrundyMeanSetShare = 0.8;

// Third rows up to r. Refit to `/usr/bin/time chomp three-rows --up-to R`, for 50000 and 200000.
inline constexpr double kThreeRowsSecondsPerRowSquared = 1.2e-8;
inline constexpr double kThreeRowsBytes = 20e6;
inline constexpr double kThreeRowsBytesPerRow = 1000;
inline constexpr double kThreeRowsBytesPerRowSquared = 0.006;
/// If all their P-positions are kept.
inline constexpr double kThreeRowsKeptBytesPerRowSquared = 0.9;

// Other lower rows. A step is one cell of them, for one second row. The periods grow with the cells
// below the third row, and the walks about with their square. That is only a rough fit, to
// `/usr/bin/time chomp periods --within SHAPE` for 2x60, 2x100 and 3x30.
inline constexpr double kPeriodCellsPerGrowth = 15;
inline constexpr double kPeriodSecondsPerStep = 4e-9;
inline constexpr double kPeriodBytes = 80;
inline constexpr double kPeriodBytesPerColumn = 4;

// Two arms round a core. A step takes this for each cell of each core within it. Refit to the time
// of `chomp query` for 900000,8^5,1^800000 and for 300,9^7,1^290.
inline constexpr double kArmsSecondsPerCell = 1e-9;
inline constexpr double kArmsStepsToSetUp = 20;
/// The steps until the state repeats, for each cell of the core.
inline constexpr double kArmsStepsPerCell = 10;
inline constexpr double kArmsBytes = 200;  ///< For each core.
inline constexpr double kArmsBytesPerCell = 8;

// Positions by their number of cells. Refit to results/cells.tsv, and to the CPU time of
// `chomp count --cells 100`.
inline constexpr double kRarityPerCellOfLayer = 0.7;
inline constexpr double kSecondsPerPositionOfLayer = 30e-9;

/// To read a board from its table, journal it and print it. Refit to the time of `chomp search
/// --rows 1 --positions 2e5`.
inline constexpr double kSecondsPerSearchedBoard = 10e-6;

// The claims that no other constant covers. Refit to the seconds of `chomp verify --all --format
// tsv`.
inline constexpr double kBriefClaimSeconds = 0.03;
inline constexpr double kSmallCubeSeconds = 0.01;
inline constexpr double kLargeCubeSeconds = 0.1;      ///< From 64 cells on.
inline constexpr double kLargeHypercubeSeconds = 10;  ///< The same, in four dimensions or more.
inline constexpr double kTakeawaySeconds = 0.05;

/// Positions for each P-position.
double rarity(const Shape& shape);
double p_positions(const Shape& shape);
/// The size on disk of the blocks for that many positions of `shape`.
double block_bytes(const Shape& shape, double positions);
/// The memory to find and print a value for each board within `shape`. Only on very thin shapes is
/// it more than the solve takes. Refit to `/usr/bin/time chomp table` of 1x1000000 and 1000000x1.
/// `threads` read them from a table with `table_cols` columns, and each ranks all of that.
double board_table_bytes(const Shape& shape, int threads = 0, int table_cols = 0);
/// How many times as fast as one thread.
double speedup(int threads);

/// CPU seconds to sieve all of `shape`.
double sieve_seconds(const Shape& shape, const Caches& caches = {});
/// The share of that time which its last ranks take. It falls as rest.first rises.
double share_left(const Shape& shape, Span rest, const Caches& caches);

/// CPU seconds to prove all of `shape`.
double proof_seconds(const Shape& shape);

/// The size of all tiles of `box` on a GPU.
double gpu_tile_bytes(Box box, double segments);
/// The time of its kernels, if the share `spilled` of the tiles ends up in the host's memory.
double gpu_sieve_seconds(Box box, double children, double tiles, double spilled);
/// The time to move that many of its positions between a GPU and a store.
double gpu_copy_seconds(Box box, double positions, int threads);

}  // namespace chomp::cost
