#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/census/census.h"
#include "noughts/proof/proof.h"
#include "noughts/search/search.h"
#include "noughts/solver/score_table.h"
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
  // The table and the proof may be null.
  ScoreFinder(Game game, std::shared_ptr<TableReader> table, std::shared_ptr<const Proof> proof,
              Resources resources)
      : game_(std::move(game)),
        table_(std::move(table)),
        proof_(std::move(proof)),
        resources_(std::move(resources)) {}

  const std::shared_ptr<TableReader>& table() const { return table_; }
  const std::shared_ptr<const Proof>& proof() const { return proof_; }
  const Game& game() const { return game_; }
  const Resources& resources() const { return resources_; }

  // Whether it has an opening book with the values of all of a position's moves.
  bool BookHasMoves(const Position& position) const {
    return table_ != nullptr && !has_whole_table() && !position.is_set_up() &&
           position.ply() < table_->last_ply();
  }

  // InvalidArgument for a position of another game.
  absl::Status RequireOwn(std::span<const Position> positions) const;

  // Whether it can give every value of the game: from a table, or by a sweep that fits the memory
  // and, by an estimate, that time.
  bool CanGiveAll(std::optional<double> seconds = std::nullopt);

  // The same, for the moves of one position. No table or sweep has a set-up.
  bool CanGiveAllFor(const Position& position, std::optional<double> seconds = std::nullopt) {
    return !position.is_set_up() && CanGiveAll(seconds);
  }

  // Whether a solve gives every exact score in that time. With a table, none is planned.
  bool CanSolveScores(double seconds);

  // The usual limit for a position. With `whole`, the values do not come from the search.
  double UsualSeconds(const Position& position, bool whole) const {
    return BookHasMoves(position) ? kBookSeconds : whole ? kDistanceSeconds : kSearchSeconds;
  }

  // Finds the values of those that a table, an opening book or a proof has.
  absl::Status LookUp(std::span<Scored* const> positions);

  // The same, and takes what earlier calls have kept.
  absl::Status Recall(std::span<Scored* const> positions, bool exact);

  // Finds their values, or their `exact` scores. If solving the game fits the memory, and any
  // `limit` on the seconds for each, it finds them all: it solves the game, unless a short search
  // is enough. Otherwise each is searched for that limit, or else for the `usual` one, if there is
  // any.
  absl::Status Find(std::span<Scored* const> positions, bool exact, std::optional<double> limit,
                    std::optional<double> usual);

  // Every exact score of a small game, once the positions asked about, with `demand` more, are
  // enough to pay for that. Otherwise null.
  absl::StatusOr<const ScoreTable*> ScoresFor(uint64_t demand);

  // Lends the search, with a watch of that time. Calls take turns, as each may use all the memory.
  absl::Status WithSearch(std::optional<double> seconds,
                          absl::FunctionRef<void(Search&, Watch&)> use);

 private:
  bool has_whole_table() const { return table_ != nullptr && table_->last_ply() == game_.cells(); }
  struct SolvePlan {
    Method method;
    double bytes;
    double seconds;
  };

  // How the game would be solved; nothing if that is out of reach.
  const std::optional<SolvePlan>& Plan();
  bool HasLists();
  void LearnFromProof(Scored& scored) const;
  absl::Status LearnFromLists(std::span<Scored* const> positions);
  absl::Status LearnFromSweep(std::span<Scored* const> positions, bool exact);

  const Game game_;
  const std::shared_ptr<TableReader> table_;
  const std::shared_ptr<const Proof> proof_;
  const Resources resources_;
  std::once_flag estimated_;
  std::optional<SolvePlan> plan_;
  std::mutex mutex_;  // Guards all below.
  std::optional<Search> search_;
  std::optional<PositionLists> lists_;
  uint64_t demand_ = 0;
  std::optional<ScoreTable> scores_;
  // From a sweep, what is known of the first plies' symmetry classes, where a search is slowest.
  absl::flat_hash_map<SmallStones, ScoreRange> openings_;
};

}  // namespace noughts::internal
