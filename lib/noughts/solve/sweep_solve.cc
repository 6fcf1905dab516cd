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
      : context_(context), queries_(queries) {}

  absl::Status Start(const Sweeper& sweeper) override {
    Locator locator(context_.layout().planes(), [&](int half, StoneCounts counts) {
      return PatternsOf(half == 0 ? sweeper.a() : sweeper.b(), counts);
    });
    for (const Position& query : queries_) {
      NOUGHTS_ASSIGN_OR_RETURN(const Place place, locator.Find(query));
      by_strip_[KeyOfStrip({.ply = place.ply, .a = place.a, .b = {}}, place.strip)].push_back(
          places_.size());
      by_ply_[place.ply].push_back(places_.size());
      places_.push_back(place);
    }
    bits_[Mark::kX].resize(queries_.size());
    bits_[Mark::kO].resize(queries_.size());
    return absl::OkStatus();
  }

  void Observe(Aim aim, const SolvedStrip& strip) override {
    const auto found = by_strip_.find(KeyOfStrip(strip.slice.block, strip.slice.index));
    if (found == by_strip_.end()) return;
    const int side = context_.layout().tile_side();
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
    std::vector<Outcome> values(places_.size());
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = ValueOfBits(places_[i].ply, bits_[Mark::kX][i] != 0, bits_[Mark::kO][i] != 0);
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

}  // namespace

absl::StatusOr<Solution> SolveBySweep(SweepContext& context,
                                      const std::optional<std::string>& table) {
  std::unique_ptr<TableWriter> writer;
  if (table) {
    NOUGHTS_ASSIGN_OR_RETURN(writer, TableWriter::Create(*table, context));
  }
  Solution solution;
  NOUGHTS_ASSIGN_OR_RETURN(solution.census, TakeCensusAt(context, {Method::kSweep}));
  const int last_ply = static_cast<int>(solution.census.plies.size()) - 1;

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
    writer->set_last_ply(last_ply);
    listeners.push_back(writer.get());
  }
  NOUGHTS_ASSIGN_OR_RETURN(const AimCounts achieved,
                           SweepBackwards(context, 0, last_ply, listeners));
  if (writer != nullptr) NOUGHTS_RETURN_IF_ERROR(writer->Finish());

  const std::vector<Outcome> values = queries.Values();
  auto next = values.begin();
  solution.start.value = *next++;
  for (MoveValue& move : solution.start.moves) {
    if (move.value == Outcome::kInProgress) move.value = *next++;
  }
  for (int ply = 0; ply <= last_ply; ++ply) {
    const uint64_t wins = achieved[MoverAt(ply)][ply];
    const uint64_t holds = achieved[Opponent(MoverAt(ply))][ply];
    solution.plies.push_back(
        {wins, holds - wins, solution.census.plies[ply].positions.in_progress - holds});
  }
  return solution;
}

absl::StatusOr<std::vector<Outcome>> ValuesBySweep(std::span<const Position> positions,
                                                   const Resources& resources) {
  SweepContext context(positions.front().game(), resources);
  QueryBits queries(context, positions);
  const int first_ply = std::ranges::min(positions, {}, &Position::ply).ply();
  const std::array<SweepListener*, 1> listeners = {&queries};
  NOUGHTS_RETURN_IF_ERROR(
      SweepBackwards(context, first_ply, context.game().cells(), listeners).status());
  return queries.Values();
}

}  // namespace noughts::internal
