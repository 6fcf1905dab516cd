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

  // Of the position and its moves, those without a value, or without an `exact` score.
  int CountOpen(bool exact) const;

  // The position's own value, which may take all the time.
  void SearchValue(Search& search, Watch& watch);

  // The value of the position and of each move, and with `distances` every exact score. Open
  // questions take turns, with more time in each round, so that quick verdicts come first. Once the
  // position is won, a winning move comes before all else. A call goes on where the last one
  // stopped.
  void SearchMoves(bool distances, Search& search, Watch& watch);

  // The value of the position and of those moves alone.
  void SearchPlayed(std::span<const Cell> played, Search& search, Watch& watch);

  // A move that is known to keep the position's value, which must be known too.
  std::optional<size_t> KeepingMove() const;
  std::optional<size_t> SearchKeepingMove(Search& search, Watch& watch);

  // The best move that the time allows: the fastest win or slowest loss if the score is found, and
  // else one that keeps the value. Nothing if not even that is found.
  std::optional<size_t> SearchBestMove(Search& search, Watch& watch);

  // The first move that the search cannot show to lose, or else the one that may hold out longest.
  // Where the search relies on threats, the strongest by its guide.
  size_t SearchSafeMove(Search& search, Watch& watch);

  Analysis ToAnalysis(bool distances) const;

 private:
  void RecallMove(const Search& search);
  std::optional<size_t> SearchMoveOf(int score, Search& search, Watch& watch);

  Scored own_;
  std::vector<Cell> moves_;
  std::vector<Scored> after_;
  size_t turn_ = 0;  // Of SearchMoves.
  double turn_used_ = 0;
};

}  // namespace noughts::internal
