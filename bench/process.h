#pragma once

#include <string>
#include <vector>

namespace noughts::bench {

struct Usage {
  double seconds = 0;
  double cpu_seconds = 0;
  double peak_megabytes = 0;
};

// Runs a command, which must succeed, and discards its output. A child's peak memory starts at its
// parent's, so a fresh copy of this program starts it: that is `noughts_bench --measure
// COMMAND...`.
Usage Measure(const std::vector<std::string>& command);
int MeasureMain(char** command);

// The noughts command that was built beside this program.
std::string NoughtsPath();

// That command with `words`, which are parted by spaces. "@name" is the ScratchFile of that name.
std::vector<std::string> Noughts(const std::string& words);

// A path in a folder that is removed when this program ends.
std::string ScratchFile(const std::string& name);

}  // namespace noughts::bench
