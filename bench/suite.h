#pragma once

// The benchmarks, and the ratios between them that a run ends with.

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmark/benchmark.h"
#include "noughts/engine/game.h"
#include "noughts/timing/work.h"

namespace noughts::bench {

// What a ratio compares. Each is a cost, and is taken from the best repetition.
enum class Cost : uint8_t { kTimePerItem, kCpuTime, kPeakMemory };

struct Ratio {
  std::string label;
  std::string numerator;  // A benchmark's name.
  std::string denominator;
  std::string target = {};
  Cost cost = Cost::kTimePerItem;
};

class Suite {
 public:
  // Times `work`, which returns how many items it did. `prepare` makes it, outside the timing.
  using Work = std::function<uint64_t()>;
  static void Add(const std::string& name, const std::function<Work()>& prepare);

  // One of those that `noughts bench` has too, under another name.
  static void Add(const std::string& name, const internal::Benchmark& benchmark);
  static Work Prepare(const internal::Benchmark& benchmark);

  // Times a whole process that handles `items`, with its CPU time and peak memory.
  static void AddCommand(const std::string& name, uint64_t items,
                         const std::function<std::vector<std::string>()>& prepare);

  // The same for Noughts(words), as one item. `before` is run once, to make a file that it needs.
  static void AddNoughts(const std::string& name, const std::string& words,
                         const std::string& before = "");

  // For `run`, which handles `items` and gives the seconds that count.
  static void AddSelfTimed(const std::string& name, uint64_t items,
                           const std::function<double()>& run);

  void Compare(Ratio ratio) { ratios_.push_back(std::move(ratio)); }
  const std::vector<Ratio>& ratios() const { return ratios_; }

 private:
  std::vector<Ratio> ratios_;
};

// The least that so many sweeps' memory traffic could cost, in free play.
Suite::Work MemoryTraffic(const Game& game, int sweeps);

void AddEngine(Suite& suite);
void AddConnect4(Suite& suite);
void AddGravity(Suite& suite);
void AddCheckers(Suite& suite);
void AddCensus(Suite& suite);
void AddSolve(Suite& suite);
void AddSearch(Suite& suite);
void AddCheck(Suite& suite);
void AddVerify(Suite& suite);
void AddPython(Suite& suite);
void AddJobs(Suite& suite);

// A benchmark that has done the wrong work measures nothing, so these end the run.
void Require(bool holds, const std::string& what);
template <typename T>
T Must(absl::StatusOr<T> result) {
  Require(result.ok(), result.status().ToString());
  return *std::move(result);
}

// "3x3".
std::string SizeOf(const Game& game);

}  // namespace noughts::bench
