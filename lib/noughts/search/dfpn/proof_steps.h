#pragma once

// A proof as the search builds it, and its text. docs/proof-format.md says what the steps mean.

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "noughts/rules/board_spec.h"

namespace noughts::internal {

struct ProofStep;

// The step is about the image of the position under that symmetry.
struct StepLink {
  std::shared_ptr<const ProofStep> step;
  int symmetry = 0;
};

struct ProofStep {
  enum class Kind : uint8_t { kWin, kMove, kAnswers, kPairs, kEnd, kCite };

  // For kMove and kAnswers, links[i] follows cells[i]. A pass is kNoCell.
  Kind kind;
  std::vector<int16_t> cells;
  std::vector<StepLink> links;
  uint64_t part = 0;    // For kCite.
  uint32_t weight = 1;  // The steps from here on, with those that are shared counted each time.
};

// Makes steps and counts their memory. A step lasts while something links to it.
class StepStore {
 public:
  StepLink Add(ProofStep step);
  StepLink Cite(uint64_t part) { return Add({ProofStep::Kind::kCite, {}, {}, part}); }
  uint64_t bytes() const { return bytes_; }

 private:
  std::atomic<uint64_t> bytes_ = 0;
};

struct StepsText {
  std::string text;
  size_t count;
  std::vector<uint64_t> cited;
};

// That step, and all that it leads to.
StepsText TextOfSteps(const ProofStep& root);

}  // namespace noughts::internal
