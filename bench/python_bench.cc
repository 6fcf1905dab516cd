// NumPy batches beside a Python loop. Python does the timing, so that its start does not count.

#include <cstdio>
#include <cstdlib>
#include <string>

#include "bench/suite.h"

namespace noughts::bench {

void AddPython(Suite& suite) {
  // tools/bench.sh sets both, where the module is built.
  if (std::getenv("NOUGHTS_PYTHON") == nullptr || std::getenv("NOUGHTS_PYTHON_BENCH") == nullptr)
    return;
  for (const std::string way : {"loop", "int8", "int64"}) {
    Suite::AddSelfTimed("python/" + way, 1'000'000, [=] {
      // NOLINTNEXTLINE(bugprone-command-processor): the paths reach the shell as variables.
      FILE* output = popen((R"("$NOUGHTS_PYTHON" "$NOUGHTS_PYTHON_BENCH" )" + way).c_str(), "r");
      double seconds = 0;
      Require(output != nullptr && std::fscanf(output, "%lf", &seconds) == 1 && pclose(output) == 0,
              "python_bench.py failed");
      return seconds;
    });
    if (way == "loop") continue;
    suite.Compare({"a million boards of " + way + " from NumPy: speed over a Python loop",
                   "python/loop", "python/" + way, ">= 100"});
  }
}

}  // namespace noughts::bench
