#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/search/searcher.h"

namespace noughts::internal {

class Turns;

// What the rules alone say of a position's score. Once the game is over, that is exact, and is for
// the side that would be next.
ScoreRange ScoreRangeOf(const Position& position);

// kInProgress if the range does not settle it.
Outcome ValueOf(const Position& position, ScoreRange range);
std::optional<int> PliesToEnd(const Position& position, ScoreRange range);

// Narrows `range` by what is known besides, and then to scores that the game can end with.
void Intersect(const Position& position, ScoreRange known, ScoreRange& range);

// The memory that a search takes at most: all that it is given, or half of what is free.
uint64_t SearchBytes(const Resources& resources);

// Searches the positions of one game, by the method that suits it. It is for one caller at a time.
class Search {
 public:
  static absl::StatusOr<Search> Create(const Game& game, const Resources& resources);

  // Narrows the range until it gives the value, or with `distance` until it is exact, or until the
  // watch ends.
  void Narrow(const Position& position, bool distance, Watch& watch, ScoreRange& range);

  // The same, until the range lies wholly below `score` or wholly not.
  void Compare(const Position& position, int score, Watch& watch, ScoreRange& range);

  // Whether wins by threats are its main hope, as on a large board in free play.
  bool relies_on_threats() const;

  struct KnownMove {
    Cell cell;
    int score;  // The least that it gets.
  };

  // The move by which the last answer for this position was reached, if it has that at hand.
  std::optional<KnownMove> MoveFor(const Position& position) const;

  // A strong move where none is known to win, if it relies on threats. It takes until the watch
  // ends.
  std::optional<Cell> GuidedMove(const Position& position, Watch& watch);

  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  ~Search();

 private:
  Search(std::unique_ptr<Turns> turns, std::unique_ptr<Searcher> searcher,
         std::unique_ptr<Searcher> for_set_ups);

  Searcher& SearcherFor(const Position& position) const;

  // Asks the complete search. False if the watch ends first.
  bool Ask(const Position& position, int score, Watch& watch, ScoreRange& range);

  // Lets the search for a win take turns with it, until `ask` says true.
  void AskInTurns(const Position& position, bool mover_may_win, bool other_may_win, Watch& watch,
                  ScoreRange& range, absl::FunctionRef<bool(Watch&)> ask);

  std::unique_ptr<Turns> turns_;
  std::unique_ptr<Searcher> searcher_;
  std::unique_ptr<Searcher> for_set_ups_;  // Null if the other takes them.
  std::optional<std::pair<Position, KnownMove>> last_move_;
};

}  // namespace noughts::internal
