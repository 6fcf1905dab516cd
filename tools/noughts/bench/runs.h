#pragma once

// The command's only use of Google Benchmark.

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/timing/work.h"

namespace noughts::cli {

struct RunOptions {
  std::string game;  // For the JSON's context.
  std::string filter;
  double seconds;  // The least for each repetition.
  // Repetitions are shuffled, so that their spread shows any drift of the machine. Users' code may
  // have to be compiled again at each change, so its own stay together.
  bool shuffled;
};

// It gives Google Benchmark's JSON.
absl::StatusOr<std::string> RunBenchmarks(const std::vector<internal::Benchmark>& benchmarks,
                                          const RunOptions& options, const Resources& resources);

}  // namespace noughts::cli
