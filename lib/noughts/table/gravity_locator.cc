#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "noughts/engine/dispatch.h"
#include "noughts/sweep/gravity/gravity_layout.h"
#include "noughts/table/locator.h"

namespace noughts::internal {
namespace {

class GravityLocator final : public Locator {
 public:
  explicit GravityLocator(Game game) : game_(std::move(game)), rules_(game_) {}

  absl::StatusOr<std::optional<Place>> Find(const Position& position) override {
    const SmallStones stones = Access::StonesOf<Bitboard<1>>(position);
    if (!game_.misere() && WinsAtOnce(stones, position.to_move())) return std::nullopt;
    const auto cut = [&](Bitboard<1> cells) {
      CutCells parts = {};
      for (const int cell : cells) rules_.AddCell(cell, parts);
      return parts;
    };
    const CutCells x = cut(stones.x);
    const CutCells o = cut(stones.o);
    const Side centre = {x.centre, o.centre};
    Side of_row = {x.left, o.left};
    Side of_column = {x.right, o.right};
    const int ply = position.ply();
    if (!IsStored(SweepDirection::kBackwards, ply, of_row.counts(), of_column.counts()))
      std::swap(of_row, of_column);

    const SideFilter filter = FilterAt(game_, SweepDirection::kBackwards, ply);
    const auto [row, rows] = NumberOf(of_row, centre, filter);
    const int column = NumberOf(of_column, centre, filter).first;
    return Place{{.ply = ply, .a = of_row.counts(), .b = {}, .centre = rules_.CodeOfCentre(centre)},
                 rows,
                 column / kGravityTileSide,
                 row,
                 column % kGravityTileSide / 64,
                 column % 64};
  }

  absl::StatusOr<SmallStones> StonesAt(const Place& place) override {
    const Block& block = place.block;
    const std::vector<Side> centres = rules_.ListCentres();
    const Side centre = *std::ranges::find(centres, block.centre,
                                           [&](Side each) { return rules_.CodeOfCentre(each); });
    const SideFilter filter = FilterAt(game_, SweepDirection::kBackwards, block.ply);
    const auto side_at = [&](StoneCounts counts, int number) {
      Side found;
      rules_.ForEachSide(counts, [&](Side each) {
        if ((rules_.Conflicts(each, filter) & rules_.ConflictsOfCentre(centre, filter)) == 0 &&
            number-- == 0)
          found = each;
      });
      return found;
    };
    const Side left = side_at(block.a, place.row);
    const Side right =
        side_at(block.b, place.strip * kGravityTileSide + place.word * 64 + place.bit);
    SmallStones stones;
    for (int cell = 0; cell < game_.cells(); ++cell) {
      CutCells cut = {};
      rules_.AddCell(cell, cut);
      for (const Mark player : {Mark::kX, Mark::kO}) {
        if (((cut.left & left.of(player)) | (cut.centre & centre.of(player)) |
             (cut.right & right.of(player))) != 0)
          stones = stones.With(player, cell);
      }
    }
    return stones;
  }

 private:
  struct ListedClass {
    std::vector<Side> sides;
    std::vector<uint64_t> conflicts;
  };

  bool WinsAtOnce(const SmallStones& stones, Mark mover) const {
    const BitRules<1>& rules = SmallRules(game_);
    bool wins = false;
    for (const int cell : rules.Moves(stones.all()))
      wins |= rules.CompletesLine(stones.With(mover, cell).of(mover), cell);
    return wins;
  }

  // A side's number among those of its class that pass the filter, and how many they are.
  std::pair<int, int> NumberOf(Side side, Side centre, SideFilter filter) {
    ListedClass& listed = classes_[std::pair(rules_.NumberOf(side.counts()), filter)];
    if (listed.sides.empty()) {
      rules_.ForEachSide(side.counts(), [&](Side each) {
        listed.sides.push_back(each);
        listed.conflicts.push_back(rules_.Conflicts(each, filter));
      });
    }
    const auto key = [&](Side each) { return rules_.Key(each); };
    const auto own =
        listed.conflicts.begin() +
        (std::ranges::lower_bound(listed.sides, key(side), {}, key) - listed.sides.begin());
    const auto passes = [of_centre = rules_.ConflictsOfCentre(centre, filter)](uint64_t conflicts) {
      return (conflicts & of_centre) == 0;
    };
    const auto before = std::count_if(listed.conflicts.begin(), own, passes);
    return {before, before + std::count_if(own, listed.conflicts.end(), passes)};
  }

  const Game game_;
  const SideRules rules_;
  absl::flat_hash_map<std::pair<int, SideFilter>, ListedClass> classes_;
};

}  // namespace

std::unique_ptr<Locator> NewGravityLocator(const Game& game) {
  return std::make_unique<GravityLocator>(game);
}

}  // namespace noughts::internal
