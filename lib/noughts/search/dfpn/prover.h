#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "noughts/search/journal.h"
#include "noughts/search/searcher.h"

namespace noughts::internal {

// Proof-number search, which takes all the rules that have kFirstLineEnds.
class Prover : public Searcher {
 public:
  // With a journal, it makes proofs.
  static absl::StatusOr<std::unique_ptr<Prover>> Create(const Game& game, int threads,
                                                        uint64_t most_bytes, Journal* journal);

  struct Answer {
    bool wins;
    int move;  // If the side to move reaches its goal, one that does so, or else kNoCell.
    Citation proof;
  };

  // Whether that side wins with at most `last_ply` stones on the board; nothing if the watch ends
  // first.
  virtual std::optional<Answer> Wins(const Position& position, Mark attacker, int last_ply,
                                     Watch& watch) = 0;

  virtual void Learn(const Note& note) = 0;

  std::optional<bool> AtLeast(const Position& position, int score, Watch& watch) final;
  int NextQuestion(ScoreRange range) const final;
  int reaching_move() const final { return reaching_move_; }

 private:
  int reaching_move_ = kNoCell;
};

}  // namespace noughts::internal
