#ifndef NOUGHTS_SEARCH_SEARCHER_H_
#define NOUGHTS_SEARCH_SEARCHER_H_

#include <optional>

#include "noughts/engine/position.h"
#include "noughts/search/watch.h"

namespace noughts::internal {

// A score is for the side to move. A draw is 0. A win is 1 more than the cells left empty at the
// end, so that a faster win scores more. A loss is minus the winner's score.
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

}  // namespace noughts::internal

#endif  // NOUGHTS_SEARCH_SEARCHER_H_
