#include "noughts/solve/query_bits.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

std::unique_ptr<Locator> LocatorFor(const SweepContext& context, const Sweeper& sweeper) {
  if (context.game().rules().gravity) return NewGravityLocator(context.game());
  return NewFreePlayLocator(context.layout().planes(), [&](int half, StoneCounts counts) {
    return sweeper.Patterns(half, counts);
  });
}

absl::Status QueryBits::Start(const Sweeper& sweeper) {
  const std::unique_ptr<Locator> locator = LocatorFor(context_, sweeper);
  for (size_t i = 0; i < queries_.size(); ++i) {
    // One that has no place keeps a bit of 0, which says that the mover wins.
    NOUGHTS_ASSIGN_OR_RETURN(const std::optional<Place> place, locator->Find(queries_[i]));
    if (!place) continue;
    places_[i] = *place;
    by_strip_[KeyOfStrip(place->block, place->strip)].push_back(i);
    by_ply_[place->block.ply].push_back(i);
  }
  return absl::OkStatus();
}

void QueryBits::Observe(Aim /*aim*/, const SolvedStrip& strip) {
  const auto found = by_strip_.find(KeyOfStrip(strip.slice.block, strip.slice.index));
  if (found == by_strip_.end()) return;
  const int side = TileSide(context_.sizes().planes);
  for (const size_t i : found->second) {
    const Place& place = places_[i];
    bits_[i] = strip.tiles[place.row / side][place.row % side].words[place.word] >> place.bit & 1;
  }
}

void QueryBits::Report(Aim aim, StepResult& result) {
  StepResult bits;
  for (const size_t i : by_ply_[aim.ply]) bits.push_back(bits_[i]);
  if (!bits.empty()) context_.cluster().Sum(bits);
  result.insert(result.end(), bits.begin(), bits.end());
}

std::span<const uint64_t> QueryBits::Keep(Aim aim, std::span<const uint64_t> result) {
  const std::vector<size_t>& own = by_ply_[aim.ply];
  const size_t count = std::min(own.size(), result.size());
  for (size_t i = 0; i < count; ++i) bits_[own[i]] = result[i];
  return result.subspan(count);
}

void QueryBits::TakeWins(const Horizon& horizon) {
  const int by_ply = horizon.LastWinningPly(context_.game());
  for (size_t i = 0; i < queries_.size(); ++i) {
    const int ply = queries_[i].ply();
    const bool moved_last = MoverAt(ply) != horizon.winner;
    if ((std::exchange(bits_[i], 0) != 0) == moved_last && ply < by_ply)
      wins_[i] = {horizon.winner, by_ply};
  }
}

std::vector<Analysis> QueryBits::Analyses(bool distances) const {
  std::vector<Analysis> analyses(queries_.size());
  for (size_t i = 0; i < analyses.size(); ++i) {
    const bool drawn = wins_[i].winner == Mark::kEmpty;
    analyses[i].value = drawn ? Outcome::kDraw : WinFor(wins_[i].winner);
    if (distances)
      analyses[i].plies_to_end =
          (drawn ? context_.game().cells() : wins_[i].by_ply) - queries_[i].ply();
  }
  return analyses;
}

}  // namespace noughts::internal
