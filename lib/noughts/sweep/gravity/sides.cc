#include "noughts/sweep/gravity/sides.h"

#include <algorithm>
#include <utility>

#include "noughts/base/random.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

// Conflicts are three sets of the centre's cells, and then two flags.
constexpr uint64_t PackConflicts(SideBits own, SideBits others, SideBits playable) {
  return own | uint64_t{others} << kMaxSide | uint64_t{playable} << 2 * kMaxSide;
}
constexpr uint64_t kCentreFails = uint64_t{1} << 3 * kMaxSide;
constexpr uint64_t kSideFails = kCentreFails << 1;

constexpr Mark PlayerOf(SideFilter filter) {
  return filter == SideFilter::kOCannotWin ? Mark::kO : Mark::kX;
}

}  // namespace

SideRules::SideRules(const Game& game)
    : rows_(game.rows()),
      k_(game.k()),
      side_columns_(game.cols() / 2),
      has_centre_(game.cols() % 2 == 1),
      column_cells_((SideBits{1} << rows_) - 1),
      into_column_(side_columns_) {
  for (int column = 0; column < side_columns_; ++column) {
    side_cells_ |= CellsOfColumn(column);
    bottom_ |= SideBits{1} << column * rows_;
  }
  for (const WinningSet& set : RulesOf(game).sets()) {
    CutCells line = {};
    for (const int cell : set.cells) AddCell(cell, line);
    AddLine(line);
  }

  columns_ = {Side()};
  for (size_t first = 0, end = 1; first < end; first = std::exchange(end, columns_.size())) {
    for (const Mark player : {Mark::kX, Mark::kO}) {
      for (size_t i = first; i < end; ++i) {
        const SideBits top = (columns_[i].all() + 1) & column_cells_;
        const Side taller = columns_[i].Toggled(player, top);
        if (top != 0 && !HasRun(taller.of(player))) columns_.push_back(taller);
      }
    }
  }
}

void SideRules::AddCell(int cell, CutCells& cells) const {
  const int cols = 2 * side_columns_ + (has_centre_ ? 1 : 0);
  const int left = side_columns_ - 1 - cell % cols;
  const int right = cell % cols - (cols - side_columns_);
  SideBits& part = left >= 0 ? cells.left : right >= 0 ? cells.right : cells.centre;
  part |= SideBits{1} << (std::max({left, right, 0}) * rows_ + rows_ - 1 - cell / cols);
}

// The lines on the left mirror those on the right, and those in the centre are runs.
void SideRules::AddLine(CutCells line) {
  if (line.right == 0) return;
  if (line.left != 0) {
    crossings_.push_back(line);
  } else if (line.centre != 0) {
    into_centre_.push_back({line.right, line.centre});
  } else {
    inside_.push_back(line.right);
    const int outermost = (31 - std::countl_zero(line.right)) / rows_;
    const SideBits inner = line.right & ~CellsOfColumn(outermost);
    if (inner != 0) into_column_[outermost].push_back({inner, line.right >> outermost * rows_});
  }
}

bool SideRules::HasRun(SideBits column) const {
  for (int length = 1; length < k_; ++length) column &= column >> 1;
  return column != 0;
}

Side SideRules::Ends(std::span<const Stem> stems, Side side) {
  Side ends;
  for (const Stem& stem : stems) {
    ends.x |= (stem.cells & ~side.x) == 0 ? stem.end : 0;
    ends.o |= (stem.cells & ~side.o) == 0 ? stem.end : 0;
  }
  return ends;
}

std::vector<Side> SideRules::ListCentres() const {
  if (!has_centre_) return {Side()};
  if (side_columns_ > 0) return columns_;
  // In a board's only column the players take turns.
  constexpr SideBits kEvenHeights = 0x55555555;
  std::vector<Side> centres = columns_;
  std::erase_if(centres, [](Side centre) { return centre.x != (centre.all() & kEvenHeights); });
  return centres;
}

void SideRules::ForEachSide(std::optional<StoneCounts> counts,
                            absl::FunctionRef<void(Side)> visit) const {
  Extend(Side(), 0, counts, visit);
}

void SideRules::Extend(Side inner, int column, std::optional<StoneCounts> counts,
                       absl::FunctionRef<void(Side)> visit) const {
  std::span<const Side> columns = columns_;
  if (counts) {
    const int x = counts->x - inner.counts().x;
    const int o = counts->o - inner.counts().o;
    if (x < 0 || o < 0 || x + o > (side_columns_ - column) * rows_) return;
    const auto height = [](Side each) { return static_cast<int>(std::bit_width(each.all())); };
    const int least = x + o - (side_columns_ - column - 1) * rows_;
    columns = {std::ranges::lower_bound(columns, std::min(least, x + o), {}, height),
               std::ranges::upper_bound(columns, x + o, {}, height)};
  }
  if (column == side_columns_) return visit(inner);
  const Side ends = Ends(into_column_[column], inner);
  const int shift = column * rows_;
  for (const Side next : columns) {
    if (((next.x & ends.x) | (next.o & ends.o)) != 0) continue;
    Extend({inner.x | next.x << shift, inner.o | next.o << shift}, column + 1, counts, visit);
  }
}

// Each column multiplies the count by the share of random columns that can follow a random side.
double SideRules::EstimateSides() const {
  constexpr int kDraws = 1 << 13;
  Random random(0);
  std::vector<Side> sample = {Side()};
  double sides = 1;
  for (int column = 0; column < side_columns_; ++column) {
    std::vector<Side> longer;
    for (int draw = 0; draw < kDraws; ++draw) {
      const Side inner = sample[random.Below(sample.size())];
      // The empty column can follow any side, so the sample never runs out.
      const Side next = columns_[draw == 0 ? 0 : random.Below(columns_.size())];
      const Side ends = Ends(into_column_[column], inner);
      if (((next.x & ends.x) | (next.o & ends.o)) == 0)
        longer.push_back({inner.x | next.x << column * rows_, inner.o | next.o << column * rows_});
    }
    sides *= static_cast<double>(columns_.size() * longer.size()) / kDraws;
    sample = std::move(longer);
  }
  return sides;
}

uint64_t SideRules::Key(Side side) const {
  uint64_t key = 0;
  for (int column = 0; column < side_columns_; ++column) {
    const int shift = column * rows_;
    key = key << (rows_ + 1) |
          CodeOfColumn({side.x >> shift & column_cells_, side.o >> shift & column_cells_});
  }
  return key;
}

uint64_t SideRules::Conflicts(Side side, SideFilter filter) const {
  const Mark player = PlayerOf(filter);
  const Side ends = Ends(into_centre_, side);
  const uint64_t lines =
      kCentreFails | PackConflicts(ends.of(player), ends.of(Opponent(player)), 0);
  if (filter == SideFilter::kLineless) return lines;

  const SideBits own = side.of(player);
  const SideBits playable = Playable(side);
  SideBits one_short = 0;
  for (const Stem& stem : into_centre_)
    one_short |= LacksOne(stem.cells, own, playable) ? stem.end : 0;
  uint64_t wins = 0;
  for (const SideBits cells : inside_) wins |= LacksOne(cells, own, playable) ? kSideFails : 0;
  return lines | wins | PackConflicts(one_short, 0, ends.of(player));
}

uint64_t SideRules::ConflictsOfCentre(Side centre, SideFilter filter) const {
  const SideBits own = centre.of(PlayerOf(filter));
  const SideBits others = centre.all() ^ own;
  const SideBits playable = filter == SideFilter::kLineless ? 0 : PlayableInCentre(centre);
  return kSideFails | (HasRun(own | playable) || HasRun(others) ? kCentreFails : 0) |
         PackConflicts(own, others, playable);
}

}  // namespace noughts::internal
