#pragma once

// A proof as the search builds it, and its text. docs/proof-format.md says what the steps mean.

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "noughts/engine/position.h"

namespace noughts::internal {

struct ProofStep;

// The step is about the image of the position under that symmetry.
struct StepLink {
  std::shared_ptr<const ProofStep> step;
  int symmetry = 0;
};

struct ProofStep {
  enum class Kind : uint8_t { kWin, kMove, kAnswers, kPairs, kEnd };

  // For kMove and kAnswers, links[i] follows cells[i]. A pass is kNoCell.
  Kind kind;
  std::vector<int16_t> cells;
  std::vector<StepLink> links;
};

// Makes steps and counts their memory. A step lasts while something links to it.
class StepStore {
 public:
  StepLink Add(ProofStep step);
  uint64_t bytes() const { return bytes_; }

 private:
  std::atomic<uint64_t> bytes_ = 0;
};

// The proof of a win has one root. That of a draw has two: that X does not lose, and that O does
// not.
std::string ProofText(const Position& position, Outcome value, std::span<const StepLink> roots);

}  // namespace noughts::internal
