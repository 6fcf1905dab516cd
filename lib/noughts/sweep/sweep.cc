#include "noughts/sweep/sweep.h"

#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

absl::StatusOr<std::vector<LayerCount>> Sweep(const Game& game, const Layout& layout, Store& store,
                                              const Resources& resources) {
  const int threads = Sweeper::ThreadsFor(layout, resources);
  NOUGHTS_ASSIGN_OR_RETURN(Pages scratch, Pages::Reserve(Sweeper::ScratchBytes(layout, threads)));
  Meter meter(resources, "sweep", Sweeper::Work(layout, 0, game.cells()));
  Sweeper sweeper(game, layout, Way::kForwards, store, std::move(scratch), threads);
  std::vector<LayerCount> layers;
  for (int ply = 0; ply <= game.cells() && (ply == 0 || layers.back().lineless.positions > 0);
       ++ply) {
    NOUGHTS_ASSIGN_OR_RETURN(layers.emplace_back(), sweeper.Step(ply, nullptr, meter));
  }
  return layers;
}

uint64_t SweepBytes(const Layout& layout, const Resources& resources) {
  return Half::Bytes(layout.a()) + Half::Bytes(layout.b()) +
         Sweeper::ScratchBytes(layout, Sweeper::ThreadsFor(layout, resources));
}

}  // namespace noughts::internal
