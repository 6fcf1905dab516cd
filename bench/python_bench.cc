// NumPy batches beside a Python loop. Python does the timing, so that its start does not count.

#include <cstdio>
#include <cstdlib>
#include <string>

#include "bench/suite.h"

namespace noughts::bench {

namespace {

void AddScript(const std::string& script, const std::string& way) {
  Suite::AddSelfTimed("python/" + script + "/" + way, 1'000'000, [=] {
    const std::string line =
        R"("$NOUGHTS_PYTHON" "$NOUGHTS_PYTHON_BENCH"/)" + script + "_bench.py " + way;
    // NOLINTNEXTLINE(bugprone-command-processor): the paths reach the shell as variables.
    FILE* output = popen(line.c_str(), "r");
    double seconds = 0;
    Require(output != nullptr && std::fscanf(output, "%lf", &seconds) == 1 && pclose(output) == 0,
            script + "_bench.py failed");
    return seconds;
  });
}

}  // namespace

void AddPython(Suite& suite) {
  // tools/bench.sh sets both, where the module is built.
  if (std::getenv("NOUGHTS_PYTHON") == nullptr || std::getenv("NOUGHTS_PYTHON_BENCH") == nullptr)
    return;
  AddScript("classify", "loop");
  for (const std::string way : {"int8", "int64"}) {
    AddScript("classify", way);
    suite.Compare({"a million boards of " + way + " from NumPy: speed over a Python loop",
                   "python/classify/loop", "python/classify/" + way, ">= 100"});
  }
  for (const char* way : {"minimax", "noughts"}) AddScript("label", way);
  suite.Compare({"labels for a million 4x4 observations: speed over a memoised minimax",
                 "python/label/minimax", "python/label/noughts", ">= 100"});
  for (const char* way : {"recursion", "noughts", "network", "own"}) AddScript("evaluate", way);
  suite.Compare({"exploitability on 3x3: speed over a plain recursion in Python",
                 "python/evaluate/recursion", "python/evaluate/noughts", ">= 100"});
  suite.Compare({"exploitability on 4x4: our own time over that of a small network",
                 "python/evaluate/own", "python/evaluate/network"});
}

}  // namespace noughts::bench
