#include "noughts/sweep/gravity/gravity_layout.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

bool SuitsGravityLayout(const Game& game) {
  return game.rules().gravity && RulesOf(game).Has(kSameGoal) && RulesOf(game).plain_lines();
}

absl::Status RequireGravitySize(const Game& game) {
  constexpr uint64_t kMostCentres = 1 << 14;
  constexpr uint64_t kMostSides = 1 << 26;
  const auto refuse = [&](uint64_t most, const char* what) {
    return absl::OutOfRangeError(absl::StrCat("the sweep under gravity takes at most ",
                                              Grouped(most), " ", what, ", and ", game.ToString(),
                                              " has more; choose a smaller board"));
  };
  if (game.cells() > kMaxGravityCells) return refuse(kMaxGravityCells, "cells");
  const SideRules rules(game);
  if (rules.ListCentres().size() > kMostCentres)
    return refuse(kMostCentres, "patterns of the middle column");
  if (rules.EstimateSides() > kMostSides)
    return refuse(kMostSides, "patterns of one half of the board");
  return absl::OkStatus();
}

SideFilter FilterAt(const Game& game, SweepDirection way, int ply) {
  if (way == SweepDirection::kForwards || game.misere()) return SideFilter::kLineless;
  return MoverAt(ply) == Mark::kX ? SideFilter::kXCannotWin : SideFilter::kOCannotWin;
}

GravityLayout::GravityLayout(const Game& game, bool solves)
    : game_(game), rules_(game), centres_(rules_.ListCentres()) {
  CountSides(SideFilter::kLineless);
  if (!solves || game.misere()) return;
  CountSides(SideFilter::kXCannotWin);
  // O's sizes are X's with the players swapped. A lone column has centres with no such twin.
  if (rules_.side_columns() == 0) {
    CountSides(SideFilter::kOCannotWin);
    return;
  }
  std::vector<int>& sizes = sizes_[static_cast<size_t>(SideFilter::kOCannotWin)];
  for (const Side centre : centres_) {
    const std::span<const int> twins = Sizes({centre.o, centre.x}, SideFilter::kXCannotWin);
    for (int number = 0; number < rules_.classes(); ++number) {
      const StoneCounts counts = rules_.CountsAt(number);
      sizes.push_back(twins[rules_.NumberOf({counts.o, counts.x})]);
    }
  }
  sizes.resize(sizes.size() + rules_.classes());
}

// Few sides of a class differ in their conflicts, so they are tried with each centre in groups.
void GravityLayout::CountSides(SideFilter filter) {
  const size_t classes = rules_.classes();
  std::vector<absl::flat_hash_map<uint64_t, int>> groups(classes);
  rules_.ForEachSide(std::nullopt, [&](Side side) {
    ++groups[rules_.NumberOf(side.counts())][rules_.Conflicts(side, filter)];
  });
  std::vector<uint64_t> of_centres(centres_.size());
  std::ranges::transform(centres_, of_centres.begin(),
                         [&](Side centre) { return rules_.ConflictsOfCentre(centre, filter); });

  std::vector<int>& sizes = sizes_[static_cast<size_t>(filter)];
  sizes.resize((centres_.size() + 1) * classes);
  sides_ = 0;
  for (size_t number = 0; number < classes; ++number) {
    int all = 0;
    for (const auto& [conflicts, count] : groups[number]) {
      all += count;
      for (size_t centre = 0; centre < centres_.size(); ++centre)
        sizes[centre * classes + number] += (conflicts & of_centres[centre]) == 0 ? count : 0;
    }
    sides_ += all;
    largest_class_ = std::max(largest_class_, all);
  }
}

std::span<const int> GravityLayout::Sizes(Side centre, SideFilter filter) const {
  auto found = std::ranges::lower_bound(centres_, CodeOfColumn(centre), {}, CodeOfColumn);
  if (found != centres_.end() && *found != centre) found = centres_.end();
  const size_t classes = rules_.classes();
  return std::span(sizes_[static_cast<size_t>(filter)])
      .subspan((found - centres_.begin()) * classes, classes);
}

void GravityLayout::ForEachPair(SweepDirection way, int ply, Side centre,
                                absl::FunctionRef<void(StoneCounts, StoneCounts)> visit) const {
  const StoneCounts both = {(ply + 1) / 2 - centre.counts().x, ply / 2 - centre.counts().o};
  const Mark mover = MoverBetween(way, ply);
  const Mark other = Opponent(mover);
  for (int waiting = 0; waiting <= both.of(other); ++waiting) {
    const int least = std::max(0, both.x + both.o - rules_.side_cells() - waiting);
    const int most = std::min(both.of(mover), rules_.side_cells() - waiting);
    for (int moving = least; moving <= most; ++moving) {
      const StoneCounts a = StoneCounts().Plus(other, waiting).Plus(mover, moving);
      const StoneCounts b = {both.x - a.x, both.o - a.o};
      if (IsStored(way, ply, a, b)) visit(a, b);
    }
  }
}

Block GravityLayout::BlockOf(SweepDirection way, int ply, Side centre, StoneCounts a, StoneCounts b,
                             std::array<int, 2> sizes) const {
  const bool empty = sizes[0] == 0 || sizes[1] == 0;
  return {.ply = ply,
          .a = a,
          .b = b,
          .bands = empty ? 0 : TilesFor(sizes[0]),
          .strips = empty ? 0 : TilesFor(sizes[1]),
          .centre = rules_.CodeOfCentre(centre),
          .content = way == SweepDirection::kForwards ? Content::kReached : Content::kPly};
}

std::vector<Block> GravityLayout::Layer(SweepDirection way, int ply) const {
  std::vector<Block> blocks;
  for (const Side centre : centres_) {
    const std::span<const int> sizes = Sizes(centre, FilterAt(game_, way, ply));
    ForEachPair(way, ply, centre, [&](StoneCounts a, StoneCounts b) {
      const Block block =
          BlockOf(way, ply, centre, a, b, {sizes[rules_.NumberOf(a)], sizes[rules_.NumberOf(b)]});
      if (block.tiles() > 0) blocks.push_back(block);
    });
  }
  return blocks;
}

}  // namespace noughts::internal
