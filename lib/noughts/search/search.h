#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/search/searcher.h"

namespace noughts::internal {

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

 private:
  explicit Search(std::unique_ptr<Searcher> searcher) : searcher_(std::move(searcher)) {}

  // False if the watch ends first.
  bool Ask(const Position& position, int score, Watch& watch, ScoreRange& range);

  std::unique_ptr<Searcher> searcher_;
};

}  // namespace noughts::internal
