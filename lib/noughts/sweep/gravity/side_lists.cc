#include "noughts/sweep/gravity/side_lists.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>

#include "noughts/base/parallel.h"

namespace noughts::internal {
namespace {

// Appends the numbers below `count` that pass a test, which is too irregular to branch on.
template <typename Test>
void AppendPassing(size_t count, const Test& test, std::vector<uint32_t>& numbers) {
  size_t end = numbers.size();
  numbers.resize(end + count + 1);
  for (uint32_t i = 0; i < count; ++i) {
    numbers[end] = i;
    end += static_cast<size_t>(test(i));
  }
  numbers.resize(end);
}

PlaceLists PlacesOf(std::span<const uint32_t> numbers, std::span<const RowPlace> places) {
  PlaceLists lists(1, static_cast<int>(numbers.size()));
  std::ranges::transform(numbers, lists[0], [&](uint32_t number) { return places[number + 1]; });
  return lists;
}

// Fills lists from their entry `first` on.
void FollowMoves(std::span<const uint32_t> numbers, std::span<const std::vector<uint32_t>> moves,
                 std::span<const RowPlace> places, size_t first, PlaceLists& lists) {
  for (int column = 0; column < lists.lists(); ++column) {
    const uint32_t* const to = moves[column].data();
    std::ranges::transform(numbers, lists[column] + first,
                           [&](uint32_t number) { return places[to[number]]; });
  }
}

// Those of `numbers` that have a move with a place.
void KeepMovable(std::span<const std::vector<uint32_t>> moves, std::span<const RowPlace> places,
                 std::vector<uint32_t>& numbers) {
  size_t end = 0;
  for (const uint32_t number : numbers) {
    uint32_t any = 0;
    for (const std::vector<uint32_t>& to : moves) any |= places[to[number]].tile;
    numbers[end] = number;
    end += static_cast<size_t>(any != 0);
  }
  numbers.resize(end);
}

}  // namespace

uint64_t SideList::Bytes() const {
  constexpr uint64_t kBookkeeping = 512;
  return kBookkeeping + moves.bytes() + unmoved.bytes() + by_centre.bytes() + in_census.bytes() +
         won.bytes() + lines.slot_of_row.size() * sizeof(uint32_t) +
         lines.parts.capacity() * sizeof(uint16_t) + lines.completions.size() * sizeof(Row);
}

SideLists::SideLists(const GravityLayout& layout, SweepDirection way, int threads,
                     uint64_t cache_bytes)
    : layout_(layout),
      rules_(layout.rules()),
      way_(way),
      classes_(rules_.classes() + 1),
      cache_room_(cache_bytes) {
  rules_.ForEachSide(std::nullopt, [&](Side side) {
    classes_[rules_.NumberOf(side.counts())].sides.push_back(side);
  });
  std::vector<std::vector<uint64_t>> keys(classes_.size());
  ParallelFor(threads, classes_.size(), [&](int /*worker*/, size_t number) {
    Class& each = classes_[number];
    each.sides.shrink_to_fit();
    keys[number].resize(each.sides.size());
    std::ranges::transform(each.sides, keys[number].begin(),
                           [&](Side side) { return rules_.Key(side); });
    for (const SideFilter filter : {SideFilter::kLineless, FilterAt(layout.game(), way, 0),
                                    FilterAt(layout.game(), way, 1)}) {
      std::vector<uint64_t>& conflicts = each.conflicts[static_cast<size_t>(filter)];
      if (!conflicts.empty()) continue;
      conflicts.resize(each.sides.size());
      std::ranges::transform(each.sides, conflicts.begin(),
                             [&](Side side) { return rules_.Conflicts(side, filter); });
    }
    return true;
  });
  ParallelFor(threads, size_t{2} * rules_.classes(), [&](int /*worker*/, size_t task) {
    const StoneCounts counts = rules_.CountsAt(static_cast<int>(task / 2));
    if (rules_.Fits(counts)) LinkClass(counts, task % 2 == 0 ? Mark::kX : Mark::kO, keys);
    return true;
  });
}

const SideLists::Class& SideLists::ClassOf(StoneCounts counts) const {
  return rules_.Fits(counts) ? classes_[rules_.NumberOf(counts)] : classes_.back();
}

// A move in one column keeps the order of the keys, so the two classes are merged.
void SideLists::LinkClass(StoneCounts counts, Mark player,
                          std::span<const std::vector<uint64_t>> keys) {
  const bool forwards = way_ == SweepDirection::kForwards;
  Class& own = classes_[rules_.NumberOf(counts)];
  const Class& before = forwards ? ClassOf(counts.Plus(player, -1)) : own;
  const std::vector<uint64_t>& after =
      keys[&(forwards ? own : ClassOf(counts.Plus(player, 1))) - classes_.data()];
  const int columns = rules_.side_columns();
  Neighbours& neighbours = own.neighbours[player];
  neighbours.assign(columns, std::vector<uint32_t>(own.sides.size()));

  std::vector<std::tuple<uint64_t, int, uint32_t>> lines;  // A key, a column and a neighbour.
  for (int column = 0; column < columns; ++column) {
    uint32_t next = 0;
    for (uint32_t number = 0; number < before.sides.size(); ++number) {
      const Side side = before.sides[number];
      const SideBits cell = rules_.Playable(side) & rules_.CellsOfColumn(column);
      if (cell == 0) continue;
      const uint64_t key = rules_.Key(side.Toggled(player, cell));
      while (next < after.size() && after[next] < key) ++next;
      if (next < after.size() && after[next] == key) {
        neighbours[column][forwards ? next : number] = (forwards ? number : next) + 1;
      } else if (forwards) {
        lines.emplace_back(key, column, number + 1);
      }
    }
  }
  std::ranges::sort(lines);
  Neighbours& won = own.won[player];
  won.resize(columns);
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto [key, column, neighbour] = lines[i];
    if (i == 0 || key != std::get<0>(lines[i - 1])) {
      for (std::vector<uint32_t>& list : won) list.push_back(0);
    }
    won[column].back() = neighbour;
  }
  for (std::vector<uint32_t>& list : won) list.shrink_to_fit();
}

// A side has its stones, its key, and its conflicts; and for each player its neighbours, and about
// as many in the sides that it can make a line in.
uint64_t SideLists::Bytes(const GravityLayout& layout) {
  const SideRules& rules = layout.rules();
  const uint64_t sizes = sizeof(int) * kSideFilters * layout.centres().size() * rules.classes();
  return sizes + layout.sides() * (sizeof(Side) + (1 + kSideFilters) * sizeof(uint64_t) +
                                   4 * sizeof(uint32_t) * rules.side_columns());
}

// With what it takes while it is made. A side holds up to half the parts of the crossing lines.
uint64_t SideLists::BytesOfOne(const GravityLayout& layout) {
  const SideRules& rules = layout.rules();
  const uint64_t words = 16 + 3 * rules.side_columns();
  return layout.largest_class() * (words * sizeof(uint32_t) + rules.crossings().size());
}

// On a larger board a list is a small part of a block's work, and memory is short.
uint64_t SideLists::CacheBytes(const GravityLayout& layout, SweepDirection way) {
  constexpr uint64_t kMostBytes = uint64_t{1} << 30;
  const uint64_t words =
      (way == SweepDirection::kForwards ? 2 : 1) * layout.rules().side_columns() + 6;
  uint64_t bytes = 0;
  for (const Side centre : layout.centres()) {
    for (const int size : layout.Sizes(centre, FilterAt(layout.game(), way, 0)))
      bytes += 2 * words * sizeof(uint32_t) * size;
  }
  return bytes <= kMostBytes ? bytes : 0;
}

std::vector<RowPlace> SideLists::Places(Side centre, SideFilter filter, StoneCounts counts) const {
  const std::vector<uint64_t>& conflicts = ClassOf(counts).conflicts[static_cast<size_t>(filter)];
  const uint64_t of_centre = rules_.ConflictsOfCentre(centre, filter);
  std::vector<RowPlace> places(conflicts.size() + 1);
  uint32_t next = 0;
  for (size_t i = 0; i < conflicts.size(); ++i) {
    const auto passes = static_cast<uint32_t>((conflicts[i] & of_centre) == 0);
    places[i + 1] =
        std::bit_cast<RowPlace>(std::bit_cast<uint32_t>(RowPlace::OfRow(next)) & -passes);
    next += passes;
  }
  return places;
}

std::shared_ptr<const SideList> SideLists::ListFor(const GravityPly& ply, Side centre,
                                                   StoneCounts counts) {
  const std::tuple key(CodeOfColumn(centre), rules_.NumberOf(counts), MoverAt(ply.ply));
  const bool usual = way_ == SweepDirection::kForwards || !ply.with_census;
  std::unique_lock lock(mutex_);
  if (const auto found = cache_.find(key); usual && found != cache_.end()) return found->second;
  lock.unlock();
  auto list = std::make_shared<const SideList>(MakeList(ply, centre, counts));
  lock.lock();
  if (usual && list->Bytes() <= cache_room_ && cache_.try_emplace(key, list).second)
    cache_room_ -= list->Bytes();
  return list;
}

SideList SideLists::MakeList(const GravityPly& ply, Side centre, StoneCounts counts) const {
  const Game& game = layout_.game();
  const bool forwards = way_ == SweepDirection::kForwards;
  const int back = forwards ? -1 : 1;
  const Mark mover = MoverBetween(way_, ply.ply);
  const SideFilter filter = FilterAt(game, way_, ply.ply);
  const SideFilter before = FilterAt(game, way_, ply.ply + back);
  const Class& own = ClassOf(counts);
  const size_t all = own.sides.size();

  const uint64_t* const conflicts = own.conflicts[static_cast<size_t>(filter)].data();
  const uint64_t of_centre = rules_.ConflictsOfCentre(centre, filter);
  std::vector<uint32_t> numbers;
  AppendPassing(all, [&](size_t i) { return (conflicts[i] & of_centre) == 0; }, numbers);
  std::vector<Side> kept(numbers.size());
  std::ranges::transform(numbers, kept.begin(), [&](uint32_t number) { return own.sides[number]; });

  const std::optional<Side> other_centre = NeighbouringCentre(rules_, ply, centre);
  const uint64_t of_other = rules_.ConflictsOfCentre(other_centre.value_or(centre), before);
  if (forwards && other_centre) {
    const auto made_line = [&](size_t i) {
      return std::min(conflicts[i] & of_centre, uint64_t{(conflicts[i] & of_other) == 0}) != 0;
    };
    AppendPassing(all, made_line, numbers);
  }

  SideList list;
  list.kept = static_cast<int>(kept.size());
  list.size = static_cast<int>(numbers.size());
  const std::vector<RowPlace> moved = Places(centre, before, counts.Plus(mover, back));
  list.moves = PlaceLists(rules_.side_columns(), list.size);
  FollowMoves(numbers, own.neighbours[mover], moved, 0, list.moves);
  list.unmoved = PlacesOf(numbers, Places(centre, before, counts));
  if (other_centre) list.by_centre = PlacesOf(numbers, Places(*other_centre, before, counts));
  if (!forwards && ply.with_census)
    list.in_census = PlacesOf(numbers, Places(centre, SideFilter::kLineless, counts));

  // The solver needs to know where the mover wins at once, or in misère has won already.
  const bool next = !forwards && !game.misere();
  list.lines =
      CrossingLines(rules_, centre, MoverAt(ply.ply - (next ? 0 : 1)), next).Hold(kept, list.size);
  if (!forwards || rules_.side_columns() == 0) return list;

  numbers.clear();
  AppendPassing(all, [&](size_t i) { return (conflicts[i] & of_other) != 0; }, numbers);
  KeepMovable(own.neighbours[mover], moved, numbers);
  std::vector<uint32_t> alone(own.won[mover].front().size());
  std::iota(alone.begin(), alone.end(), 0);
  KeepMovable(own.won[mover], moved, alone);
  list.won = PlaceLists(rules_.side_columns(), static_cast<int>(numbers.size() + alone.size()));
  FollowMoves(numbers, own.neighbours[mover], moved, 0, list.won);
  FollowMoves(alone, own.won[mover], moved, numbers.size(), list.won);
  return list;
}

}  // namespace noughts::internal
