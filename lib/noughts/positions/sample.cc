// A sample comes from whichever of two uniform methods ends first. Drawing random boards and
// keeping the reachable ones is quick where positions are common; a reservoir over the whole walk
// is quick where they are few. The two take turns, with a budget that doubles.

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/random_boards.h"
#include "noughts/engine/reachability.h"
#include "noughts/positions/positions.h"
#include "noughts/positions/selection.h"

namespace noughts {
namespace internal {
namespace {

// Up to here a whole walk ends within hours, so a sample never gives up.
constexpr int kWalkableCells = 25;

template <typename RulesPtr>
class Sampler {
 public:
  using Bits = BitsOf<RulesPtr>;
  using Sample = std::vector<Reached<Bits>>;

  Sampler(const Selection<RulesPtr>& selection, uint64_t count, uint64_t seed, Progress& progress)
      : selection_(selection),
        rules_(selection.rules()),
        count_(count),
        random_(seed),
        progress_(progress),
        boards_(rules_->spec(), rules_->gravity()) {}

  // A reservoir, the boards drawn and their set, each of which may be doubling.
  static constexpr double kBytesPerPosition = 4 * sizeof(Reached<Bits>) + 3 * sizeof(Stones<Bits>);

  absl::StatusOr<Sample> Take() {
    // Some seconds of drawing.
    const uint64_t patience = (uint64_t{1} << 27) / rules_->cells();
    for (uint64_t budget = 1 << 12;; budget *= 2) {
      if (Sample all; Walk(budget, all)) return all;
      const size_t had = drawn_.size();
      if (Draw(budget)) return std::move(drawn_);
      NOUGHTS_RETURN_IF_ERROR(progress_.status());
      if (undecided_) {
        return absl::OutOfRangeError(
            Advice("cannot draw a uniform sample: whether a game reaches one of the boards is not "
                   "settled; sample an earlier {ply}, or take positions from {random_games=True}, "
                   "which are not uniform"));
      }
      if (rules_->cells() > kWalkableCells && budget >= patience && drawn_.size() == had) {
        return absl::OutOfRangeError(
            Advice(absl::StrFormat("such positions are too many to list and too rare to draw: %s "
                                   "random boards gave no new one; sample an earlier {ply}, or "
                                   "take positions from {random_games=True}, which are not uniform",
                                   Grouped(budget))));
      }
    }
  }

 private:
  bool Walk(uint64_t budget, Sample& reservoir) {
    uint64_t seen = 0;
    const bool whole = selection_.Walk(budget, progress_, [&](const Reached<Bits>& at) {
      if (++seen <= count_) {
        reservoir.push_back(at);
      } else if (const uint64_t place = random_.Below(seen); place < count_) {
        reservoir[place] = at;
      }
      return true;
    });
    if (whole) random_.Shuffle(std::span(reservoir));
    return whole;
  }

  bool Draw(uint64_t budget) {
    for (uint64_t i = 1; i <= budget && drawn_.size() < count_; ++i) {
      if (i % 1024 == 0 && !progress_.Advance(1024)) return false;
      const Stones<Bits> stones = RandomBoard();
      if (const int lead = Lead(stones, Mark::kX); lead != 0 && lead != 1) continue;
      const DefectSet defects = DefectsOf(rules_, stones, Mark::kX);
      if (!defects.MayBeReachable()) continue;
      undecided_ = !defects.empty();
      if (undecided_) return false;
      const Reached<Bits> at = {stones, stones.all().count(), kNoCell, rules_->LinesOf(stones)};
      if (selection_.Has(at) && known_.insert(stones).second) drawn_.push_back(at);
    }
    return drawn_.size() == count_;
  }

  // Uniform over all boards, or over those with the right stones for the selection's plies.
  Stones<Bits> RandomBoard() {
    const auto [first, last] = selection_.plies();
    if (first == last) return boards_.Draw<Bits>(first, random_);
    if (rules_->gravity() || last - first < rules_->cells())
      return boards_.Draw<Bits>(boards_.DrawPly(first, last, random_), random_);
    Stones<Bits> stones;
    // Two bits for each cell, drawn again wherever both are set.
    for (Bits open = rules_->board(); !open.empty();) {
      Stones<Bits> bits;
      for (uint64_t& word : bits.x.words) word = random_.Next();
      for (uint64_t& word : bits.o.words) word = random_.Next();
      stones = {stones.x | (open & bits.x.Without(bits.o)),
                stones.o | (open & bits.o.Without(bits.x))};
      open = open & bits.x & bits.o;
    }
    return stones;
  }

  const Selection<RulesPtr>& selection_;
  RulesPtr rules_;
  uint64_t count_;
  Random random_;
  Progress& progress_;
  RandomBoards boards_;
  bool undecided_ = false;
  Sample drawn_;
  absl::flat_hash_set<Stones<Bits>> known_;
};

}  // namespace
}  // namespace internal

absl::Status SamplePositions(const Game& game, const PositionFilter& filter, uint64_t count,
                             uint64_t seed, const PositionVisitor& visit,
                             const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(internal::Validate(game, filter));
  internal::Progress progress(resources, "sample", 0);
  return internal::WithRules(game, [&]<typename R>(R rules) {
    const internal::Selection selection(rules, game, filter);
    const double held =
        std::min(static_cast<double>(count), internal::MostPositions(game, selection.plies()));
    const double bytes = std::min(held * internal::Sampler<R>::kBytesPerPosition, 0x1p62);
    NOUGHTS_RETURN_IF_ERROR(internal::RequireMemory(
        resources, std::llround(bytes), "a sample of " + internal::Counted(count, "position")));
    NOUGHTS_ASSIGN_OR_RETURN(const auto sample,
                             internal::Sampler(selection, count, seed, progress).Take());
    Position position(game);
    for (const auto& at : sample) {
      internal::Access::Assign(position, at.stones, at.ply, at.lines);
      if (!visit(position)) break;
    }
    return absl::OkStatus();
  });
}

}  // namespace noughts
