// chomp-prove: proves the values in a store from the rule of the game. See docs/checking.md.
//
//     g++ -std=c++20 -O3 -march=native -fopenmp prover/main.cpp -lrocksdb -o chomp-prove
#include <omp.h>

#include <CLI/CLI.hpp>
#include <regex>

#include "extent.hpp"
#include "proof.hpp"

using namespace prover;

/// "8x10", or row lengths such as "30,2,1^25".
Rows parse_shape(std::string text) {
  if (text.size() > 4096) throw Failure(Failure::BadInput, "write long runs of rows like 1^25");
  text = std::regex_replace(text, std::regex(R"(^(\d+)(x|X|×)(\d+)$)"), "$3^$1") + ",";
  const std::regex run(R"(^ *(\d{1,7})(\^(\d{1,7}))? *,)");
  Rows shape;
  for (std::smatch m; std::regex_search(text, m, run) && shape.size() <= kLongestRow;) {
    shape.insert(shape.end(), m[3].matched ? std::stoi(m[3]) : 1, std::stoi(m[1]));
    text = m.suffix();
  }
  if (!text.empty() || !is_shape(shape) || shape.size() > kLongestRow || shape[0] == 0) {
    throw Failure(Failure::BadInput, "expected a box such as 8x10, or a shape such as 9,9,4,1^3");
  }
  return transposed(transposed(shape));  // Without empty rows.
}

void prove(const std::string& path, const std::string& name, u64 part, u64 parts, int threads,
           u64 memory) {
  const Rows shape = parse_shape(name);
  const Store store(path);
  const Extent extent(store, shape);
  const Space space(extent.proved);
  const auto edge = [=, n = space.size()](u64 i) { return n / parts * i + n % parts * i / parts; };
  const u64 first = edge(part - 1), end = edge(part);
  Proof proof(space, first, end, threads, memory);
  u64 count = extent.side > 0 && part == 1 ? 1 : 0, digest = 0;  // A square has its hook.
  const double start = omp_get_wtime();
  std::atomic<double> due = 2;  // The seconds at which progress is shown next.
#pragma omp parallel num_threads(proof.threads) reduction(+ : count, digest)
  {
    Tally tally{extent};
    const auto report = [&](u64, std::span<const u64> found) {
      tally.add(found);
      double next = due, spent = omp_get_wtime() - start;
      if (spent < next || !due.compare_exchange_strong(next, 1.05 * spent + 2)) return;
      const double done = (proof.done + 1.0) / (end - first + 1.0);
      std::fprintf(stderr, "checked %.0f%%, about %.0f s left\n", 100 * done, spent / done - spent);
    };
    proof.work([&] { return store.open(extent.table); }, report);
    count += tally.count, digest += tally.digest;
  }
  proof.conclude();
  const auto openings = extent.openings(store.open(extent.table));
  if (parts > 1) {
    std::printf("part %lu/%lu of %s obeys the rule, in store %s. The whole needs all parts.\n",
                part, parts, name.c_str(), store.manifest.value("id", "").c_str());
    std::printf("P-positions of this part: %lu\ndigest of this part: %016lx\n", count, digest);
    return;
  }
  std::printf("proved: %s\npositions: %lu\n", name.c_str(), Space(shape).size() - 1);
  std::printf("P-positions: %lu\ndigest: %016lx\nwinning openings:", count, digest);
  for (const auto& [row, col] : openings) std::printf(" (%d,%d)", row, col);
  std::puts(openings.empty() ? " none" : "");
}

int main(int argc, char** argv) try {
  std::string path, shape;
  std::pair<u64, u64> part{1, 1};
  u64 memory = u64{2} << 30U;
  int threads = omp_get_max_threads();
  CLI::App app("Proves the values in a store of chomp from the rule of the game.", "chomp-prove");
  app.add_option("STORE", path, "The store's directory. It is only read.")->required();
  app.add_option("SHAPE", shape, "A box such as 8x10, or a shape such as 9,9,4,1^3")->required();
  app.add_option("--part", part, "I/N: check only the I-th of N independent parts")->delimiter('/');
  app.add_option("--memory", memory, "By default 2G")->transform(CLI::AsSizeValue(false));
  app.add_option("--threads", threads, "One for each core by default")->check(CLI::Range(1, 1024));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : Failure::BadInput;
  }
  const bool is_part = 1 <= part.first && part.first <= part.second && part.second <= 1'000'000;
  if (!is_part) throw Failure(Failure::BadInput, "--part I/N needs 1 <= I <= N <= 1000000");
  prove(path, shape, part.first, part.second, threads, memory);
  return std::fflush(stdout) == 0 ? 0 : Failure::Unreadable;
} catch (const std::exception& error) {
  std::fprintf(stderr, "chomp-prove: not proved: %s\n", error.what());
  if (const auto* failure = dynamic_cast<const Failure*>(&error)) return failure->code;
  return dynamic_cast<const std::bad_alloc*>(&error) ? Failure::OutOfReach : Failure::Unreadable;
}
