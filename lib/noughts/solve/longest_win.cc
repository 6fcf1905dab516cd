#include "noughts/solve/longest_win.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/solve/methods.h"
#include "noughts/solve/query_bits.h"
#include "noughts/sweep/sweeps.h"

namespace noughts::internal {
namespace {

// Finds a position of one ply that is won in the second of two sweeps, and not in the first.
class LaterWinFinder final : public SweepListener {
 public:
  LaterWinFinder(const SweepContext& context, int ply) : context_(context), ply_(ply) {}

  absl::Status Start(const Sweeper& sweeper) override {
    locator_ = LocatorFor(context_, sweeper);
    return absl::OkStatus();
  }

  void Observe(Aim aim, const SolvedStrip& strip) override {
    if (aim.ply != ply_ || aim.ply == aim.horizon) return;
    const int side = TileSide(context_.sizes().planes);
    const uint64_t flip = MoverAt(ply_) == aim.winner ? ~uint64_t{0} : 0;
    const uint64_t key = KeyOfStrip(strip.slice.block, strip.slice.index);
    const std::lock_guard lock(mutex_);
    std::vector<Row>& earlier = earlier_wins_[key];
    earlier.resize(strip.rows);
    for (int row = 0; row < strip.rows && (!found_ || key < found_key_); ++row) {
      const Row wanted = strip.wanted(row);
      for (int word = 0; word < Row::kWords; ++word) {
        const uint64_t wins =
            (strip.tiles[row / side][row % side].words[word] ^ flip) & wanted.words[word];
        const uint64_t later = wins & ~std::exchange(earlier[row].words[word], wins);
        if (!second_ || later == 0) continue;
        found_ = Place{strip.slice.block,      strip.rows, strip.slice.index, row, word,
                       std::countr_zero(later)};
        found_key_ = key;
        break;
      }
    }
  }

  void Report(Aim /*aim*/, StepResult& /*result*/) override {}
  std::span<const uint64_t> Keep(Aim /*aim*/, std::span<const uint64_t> result) override {
    return result;
  }

  // For the end of each sweep. It gives the stones after the second.
  absl::StatusOr<SmallStones> EndSweep() {
    second_ = true;
    if (!found_) return absl::InternalError("the sweep has not found the longest win again");
    return locator_->StonesAt(*found_);
  }

 private:
  const SweepContext& context_;
  const int ply_;
  std::unique_ptr<Locator> locator_;
  bool second_ = false;
  std::mutex mutex_;  // Guards all below.
  std::map<uint64_t, std::vector<Row>> earlier_wins_;
  std::optional<Place> found_;
  uint64_t found_key_ = 0;
};

using StonesAndWinner = std::pair<SmallStones, Outcome>;

absl::StatusOr<StonesAndWinner> StonesBySweep(const Game& game, int ply, int end,
                                              const Resources& resources) {
  SweepContext context(game, resources, {.solves = true, .up_to_ply = ply});
  const bool gravity = game.rules().gravity;
  uint64_t tiles = 0;
  for (const Block& block : gravity
                                ? context.gravity_layout().Layer(SweepDirection::kBackwards, ply)
                                : context.layout().Layer(ply))
    tiles += block.tiles();
  NOUGHTS_RETURN_IF_ERROR(RequireMemory(resources,
                                        context.Bytes() + tiles * context.sizes().tile_bytes(),
                                        "finding the longest win"));
  if (gravity) NOUGHTS_RETURN_IF_ERROR(SweepForwards(context).status());
  const Mark winner = WinnerAt(game, end);
  const std::array<Horizon, 2> horizons = {
      {{Stage::kHorizons, winner, std::max(0, end - 2)}, {Stage::kHorizons, winner, end}}};
  LaterWinFinder finder(context, ply);
  const std::array<SweepListener*, 1> listeners = {&finder};
  absl::StatusOr<SmallStones> stones;
  NOUGHTS_RETURN_IF_ERROR(SweepBackwards(
      context, horizons, gravity ? 0 : ply, listeners,
      [&](const Horizon&, std::span<const uint64_t>) { stones = finder.EndSweep(); }));
  NOUGHTS_RETURN_IF_ERROR(stones.status());
  return std::pair(*stones, WinFor(winner));
}

absl::StatusOr<StonesAndWinner> StonesByHash(const Game& game, int ply, int end,
                                             const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(const HashSolution solved, SolveLists(game, resources));
  const std::vector<int8_t>& scores = solved.lists.scores[ply];
  const auto found = std::ranges::find_if(
      scores, [&](int8_t score) { return std::abs(score) == game.cells() - end + 1; });
  return std::pair(solved.lists.positions[ply][found - scores.begin()], ValueOfScore(ply, *found));
}

}  // namespace

absl::StatusOr<std::optional<LongestWin>> FindLongestWin(const Solution& solution,
                                                         const Resources& resources) {
  const Game& game = solution.census.game;
  for (int plies = game.cells(); plies > 0; --plies) {
    const auto has_some = [&](const std::vector<uint64_t>& counts) { return counts[plies] > 0; };
    const auto first = std::ranges::find_if(solution.distances, has_some);
    if (first == solution.distances.end()) continue;
    const auto ply = static_cast<int>(first - solution.distances.begin());
    // Under gravity a sweep has no bit for a win in one.
    const bool sweeps =
        solution.census.methods.front() == Method::kSweep && (plies > 1 || !game.rules().gravity);
    NOUGHTS_ASSIGN_OR_RETURN(const StonesAndWinner found, (sweeps ? StonesBySweep : StonesByHash)(
                                                              game, ply, ply + plies, resources));
    Position position(game);
    Access::Assign(position, found.first, ply, Outcome::kInProgress);
    return LongestWin{position.Canonical(), found.second == Outcome::kXWins ? Mark::kX : Mark::kO,
                      plies};
  }
  return std::nullopt;
}

}  // namespace noughts::internal
