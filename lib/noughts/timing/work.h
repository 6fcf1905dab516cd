#pragma once

// What `noughts bench`, the project's own benchmarks and Python time.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/crosscheck/engines/verify_engine.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// Does a batch of work, and gives the number of its items.
using Work = std::function<absl::StatusOr<uint64_t>()>;

struct Benchmark {
  std::string name;
  std::string items;  // Such as "nodes".
  // Makes the work, and checks that it is right. That is not timed.
  std::function<absl::StatusOr<Work>()> prepare;
};

// On one thread, to the depth at which the tree has some millions of nodes.
Benchmark PerftBenchmark(const Game& game);
Benchmark PlayoutsBenchmark(const Game& game);

// Each built-in checker, on the game's RealPositions in its own form.
std::vector<Benchmark> CheckerBenchmarks(const Game& game);

// "checker/yours" on those same positions, and "checker/calling", which is all of that but the
// user's own code.
std::vector<Benchmark> BenchmarksOf(const Game& game,
                                    const std::shared_ptr<CheckerUnderTest>& checker);

// "playouts/yours", which replays random games and gives their status and legal moves;
// "playouts/calling"; and "playouts/replay", which is the same job for our own engine.
std::vector<Benchmark> BenchmarksOf(const Game& game,
                                    const std::shared_ptr<EngineUnderTest>& engine);

// The best of a few runs, for a caller without Google Benchmark.
absl::StatusOr<double> ItemsPerSecond(const Benchmark& benchmark);

}  // namespace noughts::internal
