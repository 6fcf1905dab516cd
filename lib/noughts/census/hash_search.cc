#include "noughts/census/hash_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/container/flat_hash_set.h"
#include "noughts/base/progress.h"
#include "noughts/base/random.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

using Bits = Bitboard<1>;

uint64_t Pack(const Stones<Bits>& stones) { return stones.x.words[0] << 32 | stones.o.words[0]; }
Stones<Bits> Unpack(uint64_t key) { return {{{key >> 32}}, {{key & UINT32_MAX}}}; }

// For each ply, about how many positions it has. A random game is a uniform draw from the
// arrangements of each ply, so the share of games that get that far scales their number.
std::vector<double> EstimateLayers(const Game& game) {
  constexpr int kGames = 512;
  const BitRules<1>& rules = SmallRules(game);
  std::vector<double> layers(game.cells() + 1);
  std::vector<int> cells(game.cells());
  std::iota(cells.begin(), cells.end(), 0);
  Random random(0);
  for (int i = 0; i < kGames; ++i) {
    random.Shuffle(std::span(cells));
    Stones<Bits> stones;
    double arrangements = 1;
    for (int ply = 0; ply < game.cells(); ++ply) {
      const int own_stones = ply / 2 + 1;
      arrangements *= static_cast<double>(game.cells() - ply) / own_stones;
      stones = stones.With(MoverAt(ply), cells[ply]);
      if (!rules.HasLine(stones.of(MoverAt(ply + 1))) &&
          !rules.LastMoves(stones.of(MoverAt(ply))).empty()) {
        layers[ply + 1] += arrangements / kGames;
      }
    }
  }
  return layers;
}

}  // namespace

absl::StatusOr<std::vector<LayerCount>> HashSearch(const Game& game, const Resources& resources) {
  constexpr size_t kPositionsPerReport = 1 << 14;
  const BitRules<1>& rules = SmallRules(game);
  const Symmetries<Bits>& symmetries = SymmetriesOf<Bits>(game);
  const std::vector<double> estimate = EstimateLayers(game);
  Progress progress(resources, "hash", std::llround(std::reduce(estimate.begin(), estimate.end())));

  std::vector<LayerCount> layers = {{.lineless = {1, 1}, .ended = {}}};
  std::vector<uint64_t> in_progress = {0};
  for (int ply = 0; ply < game.cells() && !in_progress.empty(); ++ply) {
    const Mark mover = MoverAt(ply);
    LayerCount& layer = layers.emplace_back();
    absl::flat_hash_set<uint64_t> seen;
    std::vector<uint64_t> next;
    for (const uint64_t key : in_progress) {
      const Stones<Bits> before = Unpack(key);
      for (const int cell : rules.EmptyCells(before)) {
        const Stones<Bits> after = before.With(mover, cell);
        if (!seen.insert(Pack(after)).second) continue;
        const bool ended = rules.CompletesLine(after.of(mover), cell);
        (ended ? layer.ended : layer.lineless) +=
            {1, symmetries.Canonical(after) == after ? 1U : 0U};
        if (!ended) next.push_back(Pack(after));
        if (seen.size() % kPositionsPerReport == 0 && !progress.Advance(kPositionsPerReport)) {
          return progress.status();
        }
      }
    }
    in_progress = std::move(next);
  }
  return layers;
}

uint64_t HashSearchBytes(const Game& game, const Resources&) {
  // While the set doubles, its old and new tables take up to 31 bytes a position. The lists of this
  // ply and the last take 8 each.
  constexpr double kBytesPerPosition = 48;
  return std::llround(kBytesPerPosition * std::ranges::max(EstimateLayers(game)));
}

}  // namespace noughts::internal
