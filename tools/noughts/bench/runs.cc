#include "tools/noughts/bench/runs.h"

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>
#include <regex>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "noughts/base/advice.h"
#include "noughts/base/instruction_set.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/base/version.h"
#include "tools/noughts/arguments.h"

namespace noughts::cli {
namespace {

constexpr int kRepetitions = 5;

// How it was timed is left out of the names, so that any two runs can be compared.
class PlainNames final : public benchmark::JSONReporter {
 public:
  void ReportRuns(const std::vector<Run>& runs) override {
    std::vector<Run> plain = runs;
    for (Run& run : plain) run.run_name.time_type = run.run_name.min_time = "";
    JSONReporter::ReportRuns(plain);
  }
};

std::string CpuName() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name"))
      return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
  }
  return "an unnamed CPU";
}

absl::StatusOr<std::vector<internal::Benchmark>> Filtered(
    std::vector<internal::Benchmark> benchmarks, const std::string& filter) try {
  const std::regex pattern(filter, std::regex::extended);
  std::string names;
  for (const internal::Benchmark& each : benchmarks)
    absl::StrAppend(&names, names.empty() ? "" : ", ", each.name);
  std::erase_if(benchmarks, [&](const internal::Benchmark& each) {
    return !std::regex_search(each.name, pattern);
  });
  if (benchmarks.empty())
    return Arguments::Refuse("--filter", filter, "it matches none of " + names);
  return benchmarks;
} catch (const std::regex_error& error) {
  return Arguments::Refuse("--filter", filter,
                           absl::StrCat("it is no regular expression: ", error.what()));
}

}  // namespace

absl::StatusOr<std::string> RunBenchmarks(const std::vector<internal::Benchmark>& all,
                                          const RunOptions& options, const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(const auto benchmarks, Filtered(all, options.filter));
  std::vector<std::string> flags = {
      "noughts", "--benchmark_filter=.", absl::StrCat("--benchmark_repetitions=", kRepetitions),
      absl::StrCat("--benchmark_enable_random_interleaving=", options.shuffled ? "true" : "false")};
  std::vector<char*> words;
  words.reserve(flags.size());
  for (std::string& flag : flags) words.push_back(flag.data());
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  benchmark::AddCustomContext("noughts", std::string(kVersion));
  benchmark::AddCustomContext("game", options.game);
  benchmark::AddCustomContext("cpu", CpuName());
  benchmark::AddCustomContext("instruction_set", internal::CurrentInstructionSet());

  internal::Progress progress(resources, "bench", 0);
  std::map<std::string, absl::StatusOr<internal::Work>> works;
  absl::Status status;
  for (const internal::Benchmark& each : benchmarks) {
    const std::function<void(benchmark::State&)> run = [&](benchmark::State& state) {
      if (status.ok() && !works.contains(each.name)) works[each.name] = each.prepare();
      absl::StatusOr<internal::Work>& work = works[each.name];
      uint64_t items = 0;
      status.Update(progress.Advance(0) ? work.status() : progress.status());
      while (status.ok() && state.KeepRunning()) {
        const absl::StatusOr<uint64_t> more = (*work)();
        if (!more.ok()) status = internal::Blame(each.name, more.status());
        items += more.value_or(0);
      }
      if (!status.ok()) state.SkipWithError("");
      state.SetItemsProcessed(static_cast<int64_t>(items));
      state.SetLabel(each.items);
    };
    benchmark::RegisterBenchmark(each.name.c_str(), run)
        ->UseRealTime()
        ->MinTime(options.seconds)
        ->Unit(benchmark::kMicrosecond);
  }
  std::ostringstream json;
  PlainNames reporter;
  reporter.SetOutputStream(&json);
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  NOUGHTS_RETURN_IF_ERROR(status);
  return json.str();
}

}  // namespace noughts::cli
