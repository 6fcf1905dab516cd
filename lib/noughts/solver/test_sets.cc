#include "noughts/solver/test_sets.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/outcome.h"
#include "noughts/positions/selection.h"
#include "noughts/solver/solver.h"

namespace noughts {
namespace {

using internal::MoverAt;
using internal::Opponent;
using internal::WinFor;

// Takes the positions of one filter, solves them in batches, and visits those that are wanted.
class Selector {
 public:
  Selector(const Game& game, const SolvedSelection& selection, const Solver& solver,
           const Resources& resources, SolvedVisitor visit)
      : game_(game),
        selection_(selection),
        solver_(solver),
        resources_(resources),
        visit_(visit),
        solves_(selection.solved || selection.NeedsValues()),
        whole_(solves_ && solver.SolvesWholeGame()) {}

  bool stopped() const { return stopped_; }

  absl::Status List(const PositionFilter& filter) {
    left_ = UINT64_MAX;
    absl::Status status;
    NOUGHTS_RETURN_IF_ERROR(ForEachPosition(
        game_, filter,
        [&](const Position& position) { return (status = Add(position)).ok() && !stopped_; },
        resources_));
    return status.ok() ? Flush() : status;
  }

  absl::StatusOr<std::optional<ShortSample>> Sample(const PositionFilter& filter, uint64_t count,
                                                    uint64_t seed) {
    NOUGHTS_ASSIGN_OR_RETURN(const Drawn drawn, Draw(filter, count, seed));
    left_ = count;
    for (size_t i = 0; i < drawn.positions.size() && left_ > 0 && !stopped_; ++i)
      NOUGHTS_RETURN_IF_ERROR(Add(drawn.positions[i]));
    NOUGHTS_RETURN_IF_ERROR(Flush());
    if (left_ == 0 || stopped_) return std::nullopt;
    return ShortSample{selection_.per_ply ? filter.ply : std::nullopt, count - left_,
                       drawn.complete};
  }

 private:
  struct Analysed {
    std::vector<Position> positions;
    std::vector<Analysis> analyses;

    void Add(const Position& position, Analysis analysis) {
      positions.push_back(position);
      analyses.push_back(std::move(analysis));
    }
  };

  struct Drawn {
    std::vector<Position> positions;
    bool complete = false;
  };

  // The wanted ones of a larger uniform sample are a uniform sample of the wanted ones.
  absl::StatusOr<Drawn> Draw(const PositionFilter& filter, uint64_t count, uint64_t seed) {
    const uint64_t enough = std::min(count, uint64_t{1} << 48) * 256 + (whole_ ? 1 << 18 : 1 << 10);
    uint64_t size = selection_.NeedsValues() ? 4 * std::min(count, uint64_t{1} << 56) + 100 : count;
    for (;; size *= 8) {
      Drawn drawn;
      const auto keep = [&](const Position& position) {
        drawn.positions.push_back(position);
        return true;
      };
      NOUGHTS_RETURN_IF_ERROR((selection_.from_games
                                   ? internal::SampleRandomGames
                                   : SamplePositions)(game_, filter, size, seed, keep, resources_));
      drawn.complete = drawn.positions.size() < size && !selection_.from_games;
      if (!selection_.NeedsValues()) return drawn;
      Random(seed).Shuffle(std::span(drawn.positions));
      const bool last = drawn.positions.size() < size || size > enough;
      NOUGHTS_RETURN_IF_ERROR(KeepWanted(count, drawn.positions));
      if (last || drawn.positions.size() == count) return drawn;
    }
  }

  // Keeps the first `count` of them.
  absl::Status KeepWanted(uint64_t count, std::vector<Position>& positions) const {
    std::vector<Position> kept;
    for (size_t first = 0; first < positions.size() && kept.size() < count; first += batch_size()) {
      const auto batch =
          std::span(positions).subspan(first, std::min(batch_size(), positions.size() - first));
      NOUGHTS_ASSIGN_OR_RETURN(const Analysed wanted,
                               WantedOf(batch, selection_.plies_to_end.has_value()));
      std::ranges::copy(wanted.positions, std::back_inserter(kept));
    }
    if (kept.size() > count) kept.erase(kept.begin() + static_cast<ptrdiff_t>(count), kept.end());
    positions = std::move(kept);
    return absl::OkStatus();
  }

  // Where a sweep fits, each batch may cost one.
  size_t batch_size() const { return whole_ ? 1 << 15 : 1; }

  absl::Status Add(const Position& position) {
    if (solves_) {
      batch_.push_back(position);
      return batch_.size() < batch_size() ? absl::OkStatus() : Flush();
    }
    --left_;
    stopped_ = !visit_(position, {});
    return absl::OkStatus();
  }

  absl::Status Flush() {
    if (batch_.empty()) return absl::OkStatus();
    NOUGHTS_ASSIGN_OR_RETURN(
        const Analysed wanted,
        WantedOf(std::exchange(batch_, {}), selection_.solved || selection_.plies_to_end));
    for (size_t i = 0; i < wanted.positions.size() && !stopped_; ++i) {
      --left_;
      stopped_ = !visit_(wanted.positions[i], wanted.analyses[i]);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Analysed> WantedOf(std::span<const Position> batch, bool distances) const {
    const auto unsettled = [](const char* what, const Position& position) {
      return absl::DeadlineExceededError(
          absl::StrCat(what, " of ", position.ToBoard().ToString(),
                       internal::Advice(" is not settled in time; {time_limit} allows more")));
    };
    NOUGHTS_ASSIGN_OR_RETURN(std::vector<Analysis> analyses, solver_.AnalyzeAll(batch));
    Analysed valued;
    for (size_t i = 0; i < batch.size(); ++i) {
      if (!analyses[i].settled()) return unsettled("the value", batch[i]);
      if (HasWantedValues(batch[i], analyses[i])) valued.Add(batch[i], std::move(analyses[i]));
    }
    if (distances) NOUGHTS_RETURN_IF_ERROR(solver_.AddDistances(valued.positions, valued.analyses));
    if (!selection_.plies_to_end) return valued;
    Analysed wanted;
    for (size_t i = 0; i < valued.positions.size(); ++i) {
      const std::optional<int> plies = valued.analyses[i].plies_to_end;
      if (!plies) return unsettled("the distance", valued.positions[i]);
      if (*plies >= selection_.plies_to_end->first && *plies <= selection_.plies_to_end->second)
        wanted.Add(valued.positions[i], std::move(valued.analyses[i]));
    }
    return wanted;
  }

  bool HasWantedValues(const Position& position, const Analysis& analysis) const {
    const Mark mover = MoverAt(position.ply());
    const std::array values = {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw, WinFor(mover),
                               WinFor(Opponent(mover))};
    if (selection_.value && analysis.value != values[static_cast<size_t>(*selection_.value)])
      return false;
    if (selection_.value >= WantedValue::kWin && analysis.moves.empty()) return false;
    if (selection_.decisive || selection_.only_move) {
      const size_t best = analysis.BestMoves().size();
      if (best == analysis.moves.size() || (selection_.only_move && best > 1)) return false;
    }
    return !selection_.plies_to_end ||
           selection_.plies_to_end->first <= game_.cells() - position.ply();
  }

  const Game& game_;
  const SolvedSelection& selection_;
  const Solver& solver_;
  const Resources& resources_;
  const SolvedVisitor visit_;
  const bool solves_;
  const bool whole_;
  std::vector<Position> batch_;
  uint64_t left_ = 0;
  bool stopped_ = false;
};

}  // namespace

std::string ShortSample::ToString() const {
  if (ply && complete && found == 0) return absl::StrCat("ply ", *ply, " has no such position");
  return absl::StrCat(ply ? absl::StrCat("at ply ", *ply, ", ") : "",
                      complete
                          ? "the sample has every such position, and that is only "
                          : "such positions are too rare to find more, so the sample has only ",
                      internal::Grouped(found));
}

absl::StatusOr<std::vector<ShortSample>> ForEachSolved(const Solver& solver,
                                                       const SolvedSelection& selection,
                                                       SolvedVisitor visit,
                                                       const Resources& resources) {
  const Game& game = solver.game();
  Selector selector(game, selection, solver, resources, visit);
  std::vector<ShortSample> short_samples;
  if (!selection.sample) {
    NOUGHTS_RETURN_IF_ERROR(selector.List(selection.filter));
    return short_samples;
  }
  NOUGHTS_RETURN_IF_ERROR(internal::Validate(game, selection.filter));
  const auto [first, last] = internal::PliesOf(game, selection.filter);
  for (int ply = first; ply <= (selection.per_ply ? last : first) && !selector.stopped(); ++ply) {
    PositionFilter filter = selection.filter;
    uint64_t seed = selection.seed;
    if (selection.per_ply) {
      filter.ply = filter.last_ply = ply;
      seed = Random(seed).Next() + ply;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const std::optional<ShortSample> lack,
                             selector.Sample(filter, *selection.sample, seed));
    if (lack) short_samples.push_back(*lack);
  }
  return short_samples;
}

}  // namespace noughts
