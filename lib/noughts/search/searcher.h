#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/engine/position.h"
#include "noughts/search/watch.h"

namespace noughts::internal {

// Of scores for the side to move, as ScoreOfEnd defines them.
struct ScoreRange {
  int least;
  int most;

  bool has_value() const { return least > 0 || most < 0 || least == most; }
  bool exact() const { return least == most; }
};

// A method of search in one game. It keeps what it has found from one call to the next.
class Searcher {
 public:
  virtual ~Searcher() = default;

  // Whether a position in progress scores `score` or more; nothing if the watch ends first.
  virtual std::optional<bool> AtLeast(const Position& position, int score, Watch& watch) = 0;

  // The best score to ask about next: above range.least, and at most range.most.
  virtual int NextQuestion(ScoreRange range) const = 0;
};

// The search for Connect Four and its other sizes.
// It takes normal play under gravity, with plain lines of 3 or more, on a board that fits 128 bits
// with a spare row.
bool CanSearchByAlphaBeta(const Game& game);

absl::StatusOr<std::unique_ptr<Searcher>> NewAlphaBeta(const Game& game, int threads,
                                                       uint64_t most_bytes);

// Alpha-beta with no short cut, which takes all rules.
std::unique_ptr<Searcher> NewPlainSearch(uint64_t most_bytes);

// Proof-number search, which takes all the rules that have kSameGoal.

absl::StatusOr<std::unique_ptr<Searcher>> NewProofNumberSearch(const Game& game, int threads,
                                                               uint64_t most_bytes);

// The text of a proof of the position's value, as docs/proof-format.md has it. Nothing if the watch
// ends first. ResourceExhausted if the proof outgrows the memory.
absl::StatusOr<std::optional<std::string>> FindProof(const Position& position, int threads,
                                                     uint64_t most_bytes, Watch& watch);

}  // namespace noughts::internal
