#include <iostream>
#include <map>

#include "absl/strings/str_format.h"
#include "bench/process.h"
#include "bench/suite.h"
#include "noughts/base/instruction_set.h"

namespace noughts::bench {
namespace {

// Keeps each benchmark's best repetition, and shows that.
class Recorder : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&std::cout, context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const auto keep = [&](Cost cost, double value) {
        double& least = costs_[run.run_name.function_name].try_emplace(cost, value).first->second;
        least = std::min(least, value);
      };
      keep(Cost::kTimePerItem, 1 / run.counters.at("items_per_second"));
      if (!run.counters.contains("cpu_s")) continue;
      keep(Cost::kCpuTime, run.counters.at("cpu_s"));
      keep(Cost::kPeakMemory, run.counters.at("peak_MB"));
    }
  }

  void Print(const std::vector<Ratio>& ratios) {
    absl::PrintF("\n%-52s %14s %9s %9s\n", "Best repetition", "M items/s", "CPU s", "peak MB");
    for (auto& [name, costs] : costs_) {
      absl::PrintF("%-52s %14.6g", name, 1e-6 / costs[Cost::kTimePerItem]);
      if (costs.size() > 1)
        absl::PrintF(" %9.4f %9.1f", costs[Cost::kCpuTime], costs[Cost::kPeakMemory]);
      absl::PrintF("\n");
    }
    absl::PrintF("\n%-66s %9s  target\n", "Ratios, with " + internal::CurrentInstructionSet(),
                 "measured");
    for (const Ratio& ratio : ratios) {
      if (!costs_.contains(ratio.numerator) || !costs_.contains(ratio.denominator)) continue;
      absl::PrintF("%-66s %9.2f  %s\n", ratio.label,
                   costs_[ratio.numerator][ratio.cost] / costs_[ratio.denominator][ratio.cost],
                   ratio.target);
    }
  }

 private:
  std::map<std::string, std::map<Cost, double>> costs_;
};

int Main(std::vector<char*> words) {
  const absl::Status pinned = internal::PinInstructionSetFromEnvironment();
  Require(pinned.ok(), std::string(pinned.message()));

  // The user's own flags come later, and so win.
  std::vector<std::string> defaults = {"--benchmark_repetitions=3", "--benchmark_min_time=0.2",
                                       "--benchmark_enable_random_interleaving=true"};
  for (std::string& flag : defaults) words.insert(words.begin() + 1, flag.data());
  auto count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) return 2;
  benchmark::AddCustomContext("instruction set", internal::CurrentInstructionSet());

  Suite suite;
  for (const auto add : {AddEngine, AddConnect4, AddCheckers, AddCensus, AddSolve, AddGravity,
                         AddSearch, AddCheck, AddVerify, AddPython, AddJobs})
    add(suite);
  Recorder recorder;
  benchmark::RunSpecifiedBenchmarks(&recorder);
  recorder.Print(suite.ratios());
  return 0;
}

}  // namespace
}  // namespace noughts::bench

int main(int argc, char** argv) {
  if (argc > 2 && std::string_view(argv[1]) == "--measure")
    return noughts::bench::MeasureMain(argv + 2);
  return noughts::bench::Main({argv, argv + argc});
}
