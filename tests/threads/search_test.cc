// The searches on several threads. CI runs this under ThreadSanitizer.

#include "noughts/search/search.h"

#include <optional>

#include "gtest/gtest.h"

namespace noughts::internal {
namespace {

// The table is small, so that entries are replaced, and each search lasts beyond its first round,
// which has one thread.
Outcome ValueByThreads(const Rules& rules) {
  const Resources resources = {.threads = 3, .memory_bytes = 8 << 20};
  const Position start(*Game::FromRules(rules));
  Progress progress(resources, "", 0);
  Watch watch(progress, std::nullopt);
  ScoreRange range = ScoreRangeOf(start);
  Search::Create(start.game(), resources)->Narrow(start, false, watch, range);
  return ValueOf(start, range);
}

TEST(Threads, ShareAlphaBeta) {
  EXPECT_EQ(ValueByThreads({.rows = 6, .cols = 6, .k = 4, .gravity = true}), Outcome::kOWins);
}

TEST(Threads, ShareProofNumberSearch) {
  EXPECT_EQ(ValueByThreads({.rows = 4, .cols = 7, .k = 4}), Outcome::kDraw);
}

TEST(Threads, ShareTheStepsOfAProof) {
  const Resources resources;
  Progress progress(resources, "", 0);
  Watch watch(progress, std::nullopt);
  const auto proof = FindProof(Position(*Game::Create(4, 7, 4)), 3, 1 << 30, watch);
  ASSERT_TRUE(proof.ok());
  EXPECT_NE(proof->value_or("").find("\ndraw "), std::string::npos);
}

}  // namespace
}  // namespace noughts::internal
