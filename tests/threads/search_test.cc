// The searches on several threads. CI runs this under ThreadSanitizer.

#include "noughts/search/search.h"

#include <optional>
#include <vector>

#include "gtest/gtest.h"
#include "noughts/base/new_file.h"
#include "noughts/engine/game_rules.h"
#include "noughts/search/proof_search.h"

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

// `moves` are cells from 0.
Outcome ValueByProof(const Game& game, const std::vector<int>& moves) {
  const Resources resources;
  Progress progress(resources, "", 0);
  Watch watch(progress, std::nullopt);
  const auto scratch = NewFile::Create(testing::TempDir() + "/parts");
  Journal journal(*File::Share(scratch->file().descriptor()), {.resumes = true});
  Position position(game);
  for (const int cell : moves) position = *position.Play(SpecOf(game).CellAt(cell));
  return (*ProofSearch::Create(position, 3, 16 << 20, journal))->Run(watch)->value;
}

TEST(Threads, ShareTheStepsOfAProof) {
  EXPECT_EQ(ValueByProof(*Game::Create(4, 7, 4), {}), Outcome::kDraw);
}

TEST(Threads, ShareTheSearchForAWin) {
  EXPECT_EQ(ValueByProof(*Game::Named("gomoku"), {112, 0}), Outcome::kXWins);
}

}  // namespace
}  // namespace noughts::internal
