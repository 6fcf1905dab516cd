#ifndef NOUGHTS_CENSUS_SELECTION_H_
#define NOUGHTS_CENSUS_SELECTION_H_

#include <cstdint>
#include <numeric>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "noughts/base/progress.h"
#include "noughts/census/positions.h"
#include "noughts/census/walk.h"
#include "noughts/engine/random_boards.h"

namespace noughts::internal {

inline absl::Status Validate(const Game& game, const PositionFilter& filter) {
  if (!filter.ply || (*filter.ply >= 0 && *filter.ply <= game.cells())) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat("ply %d is out of range: %s has plies 0 to %d",
                                                    *filter.ply, SizeText(game), game.cells()));
}

// No more positions than this have that ply, or any ply.
inline double MostPositions(const Game& game, std::optional<int> ply) {
  const RandomBoards boards(SpecOf(game), game.rules().gravity);
  return ply ? boards.counts()[*ply] : std::reduce(boards.counts().begin(), boards.counts().end());
}

// The positions of a game that pass a filter.
template <typename RulesPtr>
class Selection {
 public:
  using Bits = BitsOf<RulesPtr>;

  Selection(RulesPtr rules, const Game& game, const PositionFilter& filter)
      : rules_(rules),
        symmetries_(SymmetriesOf<Bits>(game)),
        plain_lines_(RulesOf(game).plain_lines()),
        canonical_(filter.canonical),
        ply_(filter.ply) {
    if (filter.outcome) lines_ = ApplyMisere(game, *filter.outcome);
    if (!ply_ && lines_ == Outcome::kDraw) ply_ = game.cells();
  }

  RulesPtr rules() const { return rules_; }

  // The only ply with such positions, if the filter says so.
  std::optional<int> ply() const { return ply_; }

  bool Has(const Reached<Bits>& at) const {
    return ply_.value_or(at.ply) == at.ply && lines_.value_or(at.lines) == at.lines &&
           (!canonical_ || symmetries_.Canonical(at.stones) == at.stones);
  }

  // Calls visit(reached) for each of them. False if that returned false, the progress was
  // cancelled, or the walk passed through more than `budget` positions, or more than `longest_gap`
  // in a row that are not among them.
  template <typename Visit>
  bool Walk(uint64_t budget, Progress& progress, const Visit& visit,
            uint64_t longest_gap = UINT64_MAX) const {
    constexpr uint64_t kStepsPerReport = 1 << 10;
    if (!IsPossible()) return true;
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
    return Walker(rules_, ply_.value_or(0), ply_.value_or(rules_->cells()), step).Walk({});
  }

 private:
  // Spares a walk over a large board for what no position can be, such as a win by O at ply 9.
  bool IsPossible() const {
    if (lines_ == Outcome::kBoth) return false;
    if (ply_ && !HasRoomFor(*ply_)) return false;
    if (!lines_ || !ply_) return true;
    if (lines_ == Outcome::kDraw) return ply_ == rules_->cells();
    if (lines_ == Outcome::kInProgress) return ply_ < rules_->cells();
    return lines_ == WinFor(MoverAt(*ply_ - 1)) && (*ply_ + 1) / 2 >= rules_->spec().k;
  }

  // With k=2, a player has at most one stone in each 2x2 block until the last move.
  bool HasRoomFor(int ply) const {
    const BoardSpec spec = rules_->spec();
    if (!plain_lines_ || spec.k > 2) return true;
    const int most = spec.k == 1 ? 0 : (spec.rows + 1) / 2 * ((spec.cols + 1) / 2);
    const bool lineless = lines_ == Outcome::kDraw || lines_ == Outcome::kInProgress;
    return (lineless ? ply + 1 : ply) / 2 <= most;
  }

  RulesPtr rules_;
  const Symmetries<Bits>& symmetries_;
  bool plain_lines_;
  bool canonical_;
  std::optional<int> ply_;
  std::optional<Outcome> lines_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_SELECTION_H_
