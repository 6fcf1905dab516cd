#include "noughts/solve/sweep_solve.h"

#include <algorithm>
#include <array>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/sweep/backward_sweep.h"
#include "noughts/table/locator.h"
#include "noughts/table/table_writer.h"

namespace noughts::internal {
namespace {

// Reads the bits of some positions in progress as their strips go by.
class QueryBits : public SweepListener {
 public:
  QueryBits(SweepContext& context, std::span<const Position> queries)
      : context_(context), queries_(queries), places_(queries.size()) {}

  absl::Status Start(const Sweeper& sweeper) override {
    const auto patterns = [&](int half, StoneCounts counts) {
      return sweeper.Patterns(half, counts);
    };
    const std::unique_ptr<Locator> locator =
        context_.game().rules().gravity ? NewGravityLocator(context_.game())
                                        : NewFreePlayLocator(context_.layout().planes(), patterns);
    for (size_t i = 0; i < queries_.size(); ++i) {
      // One that has no place keeps bits of 0, which say that the mover wins.
      NOUGHTS_ASSIGN_OR_RETURN(const std::optional<Place> place, locator->Find(queries_[i]));
      if (!place) continue;
      places_[i] = *place;
      by_strip_[KeyOfStrip(place->block, place->strip)].push_back(i);
      by_ply_[place->block.ply].push_back(i);
    }
    bits_[Mark::kX].resize(queries_.size());
    bits_[Mark::kO].resize(queries_.size());
    return absl::OkStatus();
  }

  void Observe(Aim aim, const SolvedStrip& strip) override {
    const auto found = by_strip_.find(KeyOfStrip(strip.slice.block, strip.slice.index));
    if (found == by_strip_.end()) return;
    const int side = TileSide(context_.sizes().planes);
    for (const size_t i : found->second) {
      const Place& place = places_[i];
      const Row& row = strip.tiles[place.row / side][place.row % side];
      bits_[aim.winner][i] = row.words[place.word] >> place.bit & 1;
    }
  }

  // A word for each query of the ply. Its bit is 0 on all the ranks but the one that saw it.
  void Report(Aim aim, StepResult& result) override {
    StepResult bits;
    for (const size_t i : by_ply_[aim.ply]) bits.push_back(bits_[aim.winner][i]);
    if (!bits.empty()) context_.cluster().Sum(bits);
    result.insert(result.end(), bits.begin(), bits.end());
  }

  std::span<const uint64_t> Keep(Aim aim, std::span<const uint64_t> result) override {
    const std::vector<size_t>& own = by_ply_[aim.ply];
    const size_t count = std::min(own.size(), result.size());
    for (size_t i = 0; i < count; ++i) bits_[aim.winner][own[i]] = result[i];
    return result.subspan(count);
  }

  std::vector<Outcome> Values() const {
    std::vector<Outcome> values(queries_.size());
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = ValueOfBits(queries_[i].ply(), bits_[Mark::kX][i] != 0, bits_[Mark::kO][i] != 0);
    return values;
  }

 private:
  SweepContext& context_;
  std::span<const Position> queries_;
  std::vector<Place> places_;
  absl::flat_hash_map<uint64_t, std::vector<size_t>> by_strip_;
  absl::flat_hash_map<int, std::vector<size_t>> by_ply_;
  ByPlayer<std::vector<uint8_t>> bits_;
};

std::vector<MoverCounts> CountValues(const Census& census, const AimCounts& counts) {
  std::vector<MoverCounts> plies;
  for (int ply = 0; ply < std::ssize(census.plies); ++ply) {
    const uint64_t all = census.plies[ply].positions.in_progress;
    const auto achieved = [&](Mark winner) {
      return census.game.rules().gravity ? all - counts[winner][ply] : counts[winner][ply];
    };
    const uint64_t wins = achieved(MoverAt(ply));
    const uint64_t holds = achieved(Opponent(MoverAt(ply)));
    plies.push_back({wins, holds - wins, all - holds});
  }
  return plies;
}

}  // namespace

absl::StatusOr<Solution> SolveBySweep(SweepContext& context,
                                      const std::optional<std::string>& table) {
  std::unique_ptr<TableWriter> writer;
  if (table) {
    NOUGHTS_ASSIGN_OR_RETURN(writer, TableWriter::Create(*table, context));
  }
  Solution solution;
  NOUGHTS_ASSIGN_OR_RETURN(solution.census, CensusBySweep(context));
  const int counted = static_cast<int>(solution.census.plies.size()) - 1;
  const bool goes_on = solution.census.plies.back().positions.in_progress > 0;
  const int last_ply = goes_on ? context.game().cells() : counted;

  const Position start(context.game());
  std::vector<Position> positions = {start};
  for (const Cell cell : start.LegalMoves()) {
    NOUGHTS_ASSIGN_OR_RETURN(const Position opening, start.Play(cell));
    solution.start.moves.push_back({cell, opening.outcome()});
    if (opening.outcome() == Outcome::kInProgress) positions.push_back(opening);
  }

  QueryBits queries(context, positions);
  std::vector<SweepListener*> listeners = {&queries};
  if (writer != nullptr) {
    writer->SetPlies(last_ply, std::min(counted, last_ply - 1));
    listeners.push_back(writer.get());
  }
  NOUGHTS_ASSIGN_OR_RETURN(const AimCounts counts, SweepBackwards(context, 0, last_ply, listeners));
  if (writer != nullptr) NOUGHTS_RETURN_IF_ERROR(writer->Finish());

  const std::vector<Outcome> values = queries.Values();
  auto next = values.begin();
  solution.start.value = *next++;
  for (MoveValue& move : solution.start.moves) {
    if (move.value == Outcome::kInProgress) move.value = *next++;
  }
  solution.plies = CountValues(solution.census, counts);
  return solution;
}

absl::StatusOr<std::vector<Outcome>> ValuesBySweep(std::span<const Position> positions,
                                                   const Resources& resources) {
  SweepContext context(positions.front().game(), resources, {.solves = true});
  QueryBits queries(context, positions);
  const int first_ply = std::ranges::min(positions, {}, &Position::ply).ply();
  const std::array<SweepListener*, 1> listeners = {&queries};
  NOUGHTS_RETURN_IF_ERROR(
      SweepBackwards(context, first_ply, context.game().cells(), listeners).status());
  return queries.Values();
}

}  // namespace noughts::internal
