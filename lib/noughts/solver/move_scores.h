#pragma once

#include <optional>
#include <span>
#include <vector>

#include "noughts/solver/score_finder.h"
#include "noughts/solver/solver.h"

namespace noughts::internal {

// What is known of a position's score, and of the score after each of its moves.
class MoveScores {
 public:
  // Of moves that are as good, the first in `moves` is chosen. They are all the legal ones.
  MoveScores(Scored position, std::vector<Cell> moves);
  explicit MoveScores(const Scored& position)
      : MoveScores(position, position.position.LegalMoves()) {}

  const Scored& own() const { return own_; }
  Cell move(size_t index) const { return moves_[index]; }
  std::span<Scored> after_moves() { return after_; }

  // Passes on what the position and its moves imply for each other.
  void Share();

  // Takes what a table or an opening book has of them.
  absl::Status LookUp(ScoreFinder& finder);

  // The position's own value, which may take all the time.
  void SearchValue(Search& search, Watch& watch);

  // The value of each move, and with `distances` every exact score. Open questions take turns, with
  // more time in each round, so that a hard one does not keep the time from the rest.
  void SearchMoves(bool distances, Search& search, Watch& watch);

  // The best move that the time allows: the fastest win or slowest loss if the score is found, and
  // else one that keeps the value. Nothing if not even that is found.
  std::optional<size_t> SearchBestMove(Search& search, Watch& watch);

  // The first move that the search cannot show to lose, or else the one that may hold out longest.
  size_t SearchSafeMove(Search& search, Watch& watch);

  Analysis ToAnalysis(bool distances) const;

 private:
  std::optional<size_t> SearchMoveOf(int score, Search& search, Watch& watch);

  Scored own_;
  std::vector<Cell> moves_;
  std::vector<Scored> after_;
};

}  // namespace noughts::internal
