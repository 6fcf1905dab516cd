#include "noughts/sweep/sweep_context.h"

#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/sweep/gravity/gravity_plan.h"
#include "noughts/sweep/memory_store.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

bool CanSweep(const Game& game) {
  if (!game.rules().gravity) return RulesOf(game).Has(kSameGoal) && game.cells() <= kMaxSweepCells;
  return SuitsGravityLayout(game) && RequireGravitySize(game).ok();
}

SweepContext::SweepContext(Game game, Resources resources, SweepGoal goal, int ranks)
    : game_(std::move(game)), resources_(std::move(resources)), goal_(goal), ranks_(ranks) {}

const Layout& SweepContext::layout() const {
  if (layout_ == nullptr) layout_ = std::make_unique<Layout>(game_);
  return *layout_;
}

const GravityLayout& SweepContext::gravity_layout() const {
  if (gravity_layout_ == nullptr)
    gravity_layout_ = std::make_unique<GravityLayout>(game_, goal_.solves);
  return *gravity_layout_;
}

const SweepSizes& SweepContext::sizes() const {
  if (!sizes_) {
    const int threads = ThreadLimit(resources_);
    sizes_ = game_.rules().gravity ? SizesOf(gravity_layout(), goal_, threads, ranks_)
                                   : SizesOf(layout(), goal_, threads, ranks_);
  }
  return *sizes_;
}

uint64_t SweepContext::Bytes() const {
  // Compressed pieces wait in memory until their ply is done, or under gravity their group.
  const SweepSizes& all = sizes();
  const uint64_t unsaved =
      game_.rules().gravity ? std::max(all.group_tiles, all.block_share) : all.peak_tiles;
  return MemoryStore::Bytes(all) + all.cache_bytes +
         std::min(unsaved, goal_.saves ? all.saved_tiles : 0) * all.tile_bytes() / 2 +
         all.SweeperBytes(all.threads);
}

absl::StatusOr<Store*> SweepContext::store() {
  if (store_ == nullptr) {
    NOUGHTS_ASSIGN_OR_RETURN(store_, MemoryStore::Create(sizes()));
  }
  return store_.get();
}

}  // namespace noughts::internal
