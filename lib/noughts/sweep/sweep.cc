#include "noughts/sweep/sweep.h"

#include "noughts/base/meter.h"
#include "noughts/base/status_macros.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

absl::StatusOr<std::vector<LayerCount>> Sweep(Site& site) {
  const int cells = site.game().cells();
  NOUGHTS_ASSIGN_OR_RETURN(const auto sweeper, Sweeper::Create(site, Way::kForwards));
  Meter meter(site.resources(), "sweep", sweeper->Work(0, cells));

  std::vector<LayerCount> layers;
  for (int ply = 0; ply <= cells && (ply == 0 || layers.back().lineless.positions > 0); ++ply) {
    const auto make = [&]() -> absl::StatusOr<Findings> {
      NOUGHTS_ASSIGN_OR_RETURN(const LayerCount count, sweeper->Step(ply, nullptr, meter));
      Findings found = {count.lineless.positions, count.lineless.classes, count.ended.positions,
                        count.ended.classes};
      site.cluster().Sum(found);
      return found;
    };
    NOUGHTS_ASSIGN_OR_RETURN(const Findings found, site.Step(Stage::kCensus, make));
    layers.push_back({{found.at(0), found.at(1)}, {found.at(2), found.at(3)}});
    meter.Reach(sweeper->Work(0, ply));
  }
  return layers;
}

}  // namespace noughts::internal
