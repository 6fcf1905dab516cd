#include "bench/suite.h"

#include <cstdlib>
#include <iostream>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "bench/process.h"

namespace noughts::bench {

void Suite::Add(const std::string& name, const std::function<Work()>& prepare) {
  const auto run = [prepare, work = std::make_shared<Work>()](benchmark::State& state) {
    if (!*work) *work = prepare();
    uint64_t items = 0;
    while (state.KeepRunning()) items += (*work)();
    state.SetItemsProcessed(static_cast<int64_t>(items));
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void Suite::Add(const std::string& name, const internal::Benchmark& benchmark) {
  Add(name, [=] { return Prepare(benchmark); });
}

Suite::Work Suite::Prepare(const internal::Benchmark& benchmark) {
  return [work = Must(benchmark.prepare())] { return Must(work()); };
}

void Suite::AddCommand(const std::string& name, uint64_t items,
                       const std::function<std::vector<std::string>()>& prepare) {
  const auto run = [=](benchmark::State& state) {
    const std::vector<std::string> command = prepare();
    Usage total;
    while (state.KeepRunning()) {
      const Usage usage = Measure(command);
      state.SetIterationTime(usage.seconds);
      total.cpu_seconds += usage.cpu_seconds;
      total.peak_megabytes = std::max(total.peak_megabytes, usage.peak_megabytes);
    }
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(items));
    state.counters["cpu_s"] = {total.cpu_seconds, benchmark::Counter::kAvgIterations};
    state.counters["peak_MB"] = total.peak_megabytes;
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseManualTime()->Unit(benchmark::kMillisecond);
}

void Suite::AddNoughts(const std::string& name, const std::string& words,
                       const std::string& before) {
  AddCommand(name, 1, [=, ready = std::make_shared<bool>(before.empty())] {
    if (!std::exchange(*ready, true)) Measure(Noughts(before));
    return Noughts(words);
  });
}

void Suite::AddSelfTimed(const std::string& name, uint64_t items,
                         const std::function<double()>& run) {
  const auto time = [=](benchmark::State& state) {
    while (state.KeepRunning()) state.SetIterationTime(run());
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(items));
  };
  benchmark::RegisterBenchmark(name.c_str(), time)->UseManualTime()->Iterations(1);
}

void Require(bool holds, const std::string& what) {
  if (holds) return;
  std::cerr << "noughts_bench: " << what << "\n";
  std::exit(1);
}

std::string SizeOf(const Game& game) { return absl::StrCat(game.rows(), "x", game.cols()); }

}  // namespace noughts::bench
