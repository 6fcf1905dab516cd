#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "noughts/checkers/all_lines.h"
#include "noughts/crosscheck/boards/cases.h"
#include "noughts/crosscheck/builtin/verify.h"

namespace noughts::internal {

// Puts one thread's boards to the checkers, and keeps totals and the smallest failures.
class alignas(64) Judge {
 public:
  // checked(boards) is called after each batch, and returns false to stop.
  Judge(const Game& game, std::span<const Checker> checkers, std::function<bool(size_t)> checked);

  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  // Where its boards go in.
  Collector& collector() { return collector_; }

  // Takes over what another thread has seen.
  void Absorb(Judge& other);

  // Fills in the counts and the findings.
  void Conclude(Verification& result);

 private:
  struct Example {
    int ply;
    AnyStones stones;
    Mark first;

    friend std::strong_ordering operator<=>(const Example&, const Example&) = default;
  };

  // The checker's number, what was expected, and what it said.
  using Mistake = std::tuple<size_t, Outcome, Outcome>;

  struct Failures {
    uint64_t count;
    Example smallest;
  };

  struct Score {
    uint64_t boards = 0;
    Tally reachable;
  };

  const Cases& cases() const { return collector_.cases(); }
  bool CheckCases();
  void Arbitrate(size_t i);
  void Record(const Mistake& mistake, const Failures& failures);

  const Game& game_;
  std::span<const Checker> checkers_;
  std::function<bool(size_t)> checked_;
  AllLines all_lines_;
  std::vector<Line> lines_;
  Collector collector_;
  std::vector<std::array<Outcome, Cases::kCapacity>> answers_;  // For each checker.
  std::vector<Score> scores_;
  std::map<Mistake, Failures> failures_;
  uint64_t boards_ = 0;
  uint64_t disagreements_ = 0;
};

}  // namespace noughts::internal
