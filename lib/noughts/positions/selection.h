#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "noughts/base/progress.h"
#include "noughts/engine/random_boards.h"
#include "noughts/positions/positions.h"
#include "noughts/positions/walk.h"

namespace noughts::internal {

// The first and the last that the filter allows.
inline std::pair<int, int> PliesOf(const Game& game, const PositionFilter& filter) {
  return {filter.ply.value_or(0), filter.last_ply.value_or(filter.ply.value_or(game.cells()))};
}

inline absl::Status Validate(const Game& game, const PositionFilter& filter) {
  const auto [first, last] = PliesOf(game, filter);
  for (const int ply : {first, last}) {
    if (ply >= 0 && ply <= game.cells()) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "ply %d is out of range: %s has plies 0 to %d", ply, SizeText(game), game.cells()));
  }
  if (first <= last) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("the first ply, %d, is after the last, %d", first, last));
}

// No more positions than this have one of those plies.
inline double MostPositions(const Game& game, std::pair<int, int> plies) {
  const RandomBoards boards(SpecOf(game), game.rules().gravity);
  const auto counts = boards.counts().subspan(plies.first, plies.second - plies.first + 1);
  return std::reduce(counts.begin(), counts.end());
}

// The positions of a game that pass a filter.
template <typename RulesPtr>
class Selection {
 public:
  using Bits = BitsOf<RulesPtr>;

  Selection(RulesPtr rules, const Game& game, const PositionFilter& filter)
      : rules_(rules),
        symmetries_(SymmetriesOf<Bits>(game)),
        game_(game),
        outcome_(filter.outcome),
        canonical_(filter.canonical),
        plies_(PliesOf(game, filter)) {
    if (filter.outcome && RulesOf(game).Has(kSameGoal)) lines_ = WinnerOf(game, *filter.outcome);
    if (lines_ == Outcome::kDraw) plies_.first = plies_.second;
  }

  RulesPtr rules() const { return rules_; }

  // The first and the last that may have such positions.
  std::pair<int, int> plies() const { return plies_; }

  bool Has(const Reached<Bits>& at) const {
    return at.ply >= plies_.first && at.ply <= plies_.second &&
           (!outcome_ || WinnerOf(game_, at.lines) == outcome_) &&
           (!canonical_ || symmetries_.Canonical(at.stones) == at.stones);
  }

  // Calls visit(reached) for each of them. False if that returned false, the progress was
  // cancelled, or the walk passed through more than `budget` positions, or more than `longest_gap`
  // in a row that are not among them.
  template <typename Visit>
  bool Walk(uint64_t budget, Progress& progress, const Visit& visit,
            uint64_t longest_gap = UINT64_MAX) const {
    constexpr uint64_t kStepsPerReport = 1 << 10;
    int last = plies_.second;
    while (last >= plies_.first && !IsPossible(last)) --last;
    if (last < plies_.first) return true;
    uint64_t steps = 0;
    uint64_t last_found = 0;
    const auto step = [&](const Reached<Bits>& at) {
      ++steps;
      if (steps % kStepsPerReport == 0 && (steps > budget || steps - last_found > longest_gap ||
                                           !progress.Advance(kStepsPerReport)))
        return false;
      if (!Has(at)) return true;
      last_found = steps;
      return static_cast<bool>(visit(at));
    };
    return Walker(rules_, plies_.first, last, step).Walk({});
  }

 private:
  // Spares a walk over a large board for what no position can be, such as a win by O at ply 9.
  bool IsPossible(int ply) const {
    const Endings& endings = game_.endings();
    const std::array all = {Outcome::kInProgress, endings.x_line, endings.o_line,
                            endings.full_board};
    if ((outcome_ && std::ranges::count(all, outcome_) == 0) || !HasRoomFor(ply)) return false;
    if (!lines_) return true;
    if (lines_ == Outcome::kDraw) return ply == rules_->cells();
    if (lines_ == Outcome::kInProgress) return ply < rules_->cells();
    return lines_ == WinFor(MoverAt(ply - 1)) && (ply + 1) / 2 >= rules_->spec().k;
  }

  // With k=2, a player has at most one stone in each 2x2 block until the last move.
  bool HasRoomFor(int ply) const {
    const BoardSpec spec = rules_->spec();
    if (!RulesOf(game_).plain_lines() || !RulesOf(game_).Has(kSameGoal) || spec.k > 2) return true;
    const int most = spec.k == 1 ? 0 : (spec.rows + 1) / 2 * ((spec.cols + 1) / 2);
    const bool lineless = lines_ == Outcome::kDraw || lines_ == Outcome::kInProgress;
    return (lineless ? ply + 1 : ply) / 2 <= most;
  }

  RulesPtr rules_;
  const Symmetries<Bits>& symmetries_;
  const Game& game_;
  std::optional<Outcome> outcome_;
  bool canonical_;
  std::pair<int, int> plies_;
  std::optional<Outcome> lines_;  // Whose line gives that outcome, where just one does.
};

// As SamplePositions, but each comes from a game of its own with uniformly random moves. So the
// sample is not uniform. It is short if a long run of games gives no new position.
absl::Status SampleRandomGames(const Game& game, const PositionFilter& filter, uint64_t count,
                               uint64_t seed, const PositionVisitor& visit,
                               const Resources& resources);

}  // namespace noughts::internal
