#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "noughts/engine/position.h"
#include "noughts/rules/board_spec.h"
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

  // After AtLeast has said true: a move that scores so much, if it has one at hand, or kNoCell.
  virtual int reaching_move() const { return kNoCell; }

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

}  // namespace noughts::internal
