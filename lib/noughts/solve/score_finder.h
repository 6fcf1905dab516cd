#ifndef NOUGHTS_SOLVE_SCORE_FINDER_H_
#define NOUGHTS_SOLVE_SCORE_FINDER_H_

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/search/search.h"
#include "noughts/solve/score_table.h"
#include "noughts/table/position_lists.h"
#include "noughts/table/table_reader.h"

namespace noughts::internal {

// The usual limits for one position: where only a search gives values, and where it adds only the
// distances.
inline constexpr double kSearchSeconds = 60;
inline constexpr double kDistanceSeconds = 10;
// The same where an opening book gives the values. Distances so early are seldom found at all soon.
inline constexpr double kBookSeconds = 0.25;

// A position, and what is known of its score.
struct Scored {
  explicit Scored(Position of) : position(std::move(of)), range(ScoreRangeOf(position)) {}

  Outcome value() const { return ValueOf(position, range); }

  // Adds a value and a distance, which is counted from `before` plies earlier.
  void Learn(Outcome known, std::optional<int> plies = std::nullopt, int before = 0);
  void Learn(const ScoreTable& table);

  bool Knows(bool exact) const { return exact ? range.exact() : range.has_value(); }

  Position position;
  ScoreRange range;
};

inline std::vector<Scored*> PointersTo(std::span<Scored> positions) {
  std::vector<Scored*> pointers;
  pointers.reserve(positions.size());
  for (Scored& each : positions) pointers.push_back(&each);
  return pointers;
}

// The one place that chooses among a table, a sweep and a search. It keeps what lasts from one call
// to the next, and threads may share it.
class ScoreFinder {
 public:
  ScoreFinder(Game game, std::unique_ptr<TableReader> table, Resources resources)
      : game_(std::move(game)), table_(std::move(table)), resources_(std::move(resources)) {}

  const Game& game() const { return game_; }

  // Whether it has an opening book with the values of all of a position's moves.
  bool BookHasMoves(const Position& position) const {
    return table_ != nullptr && !has_whole_table() && position.ply() < table_->last_ply();
  }

  // InvalidArgument for a position of another game.
  absl::Status RequireOwn(std::span<const Position> positions) const;

  // Whether it can give every value of the game: from a table, or by a sweep that fits the memory
  // and, by an estimate, that time.
  bool CanGiveAll(std::optional<double> seconds = std::nullopt);

  // The usual limit for a position. With `whole`, the values do not come from the search.
  double UsualSeconds(const Position& position, bool whole) const {
    return BookHasMoves(position) ? kBookSeconds : whole ? kDistanceSeconds : kSearchSeconds;
  }

  // Finds the values of those that a table or an opening book has.
  absl::Status LookUp(std::span<Scored* const> positions);

  // Finds all their values, if CanGiveAll. It tries a search first where that may be quicker.
  absl::Status FindValues(std::span<Scored* const> positions);

  // Finds the exact scores of positions whose values are known. A search has `seconds` for each, or
  // the usual time; but it gives way to solving the game, where that is quicker.
  absl::Status FindDistances(std::span<Scored* const> positions, std::optional<double> seconds);

  // Every exact score of a small game, once the positions asked about, with `demand` more, are
  // enough to pay for that. Otherwise null.
  absl::StatusOr<const ScoreTable*> ScoresFor(uint64_t demand);

  // Lends the search, with a watch of that time. Calls take turns, as each may use all the memory.
  absl::Status WithSearch(std::optional<double> seconds,
                          absl::FunctionRef<void(Search&, Watch&)> use);

 private:
  bool has_whole_table() const { return table_ != nullptr && table_->last_ply() == game_.cells(); }
  // How long solving the game would take; nothing if that is out of reach.
  std::optional<double> SolveSeconds();
  bool HasLists();
  void LookUpOpenings(std::span<Scored* const> positions);
  absl::Status SearchThenSolve(std::span<Scored* const> positions, bool exact);
  absl::Status LearnFromLists(std::span<Scored* const> positions);
  absl::Status LearnFromSweep(std::span<Scored* const> positions, bool exact);

  const Game game_;
  const std::unique_ptr<TableReader> table_;
  const Resources resources_;
  std::once_flag estimated_;
  std::optional<double> solve_seconds_;
  std::mutex mutex_;  // Guards all below.
  std::optional<Search> search_;
  std::optional<PositionLists> lists_;
  uint64_t demand_ = 0;
  std::optional<ScoreTable> scores_;
  // From a sweep, what is known of the first plies' symmetry classes, where a search is slowest.
  absl::flat_hash_map<SmallStones, ScoreRange> openings_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_SCORE_FINDER_H_
