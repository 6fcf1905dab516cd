#pragma once

// Plays by a proof. It is for proof.cc alone, which includes the checker first.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/proof/proof.h"

namespace noughts::internal {
namespace {  // NOLINT(google-build-namespaces,misc-anonymous-namespace-in-header)

using StepKind = proof_checker::Kind;

// The steps of a proof that has been checked, in less memory than the checker's own.
struct KeptProof {
  struct Part {
    std::vector<proof_checker::Item> roots;
    std::vector<StepKind> kinds;
    std::vector<uint32_t> first_items;  // With one more at the end.
    std::vector<proof_checker::Item> items;
    std::vector<proof_checker::Citation> citations;
    absl::flat_hash_map<uint64_t, AnyBits> covers;  // By item, in a proof with zones.
  };

  void Cover(uint64_t item, const proof_checker::Cells& cells) {
    for (const int cell : cells) covers[item].Add(cell);
    bytes += 2 * (sizeof item + sizeof(AnyBits));
  }

  void Add(const proof_checker::Part& read) {
    Part& part = parts[read.number];
    part = {read.roots,
            {},
            {},
            {read.items.begin(), read.items.end()},
            read.citations,
            std::exchange(covers, {})};
    part.kinds.reserve(read.steps.size());
    part.first_items.reserve(read.steps.size() + 1);
    for (const proof_checker::Step& step : read.steps) {
      part.kinds.push_back(step.kind);
      part.first_items.push_back(step.first_item);
    }
    part.first_items.push_back(read.items.size());
    bytes += 3 * sizeof(Part) + 5 * read.steps.size() + 8 * read.items.size() +
             16 * read.citations.size();
  }

  proof_checker::Proof head;
  absl::flat_hash_map<uint64_t, Part> parts;
  absl::flat_hash_map<uint64_t, AnyBits> covers;  // Of the part that is being checked.
  uint64_t bytes = 0;
};

// Looks for an order of a position's stones in which the prover has played by the proof. The
// proof's own board may differ from the real one, as an answer can stand for other moves than its
// own.
class Follower {
 public:
  using Found = std::optional<Proof::Answer>;

  Follower(const KeptProof& proof, const Position& start, const Position& position, Mark prover)
      : proof_(proof),
        start_(start),
        position_(position),
        prover_(prover),
        prover_moves_(position.to_move() == prover) {}

  Found Follow(size_t strategy) {
    const AnyStones before = Access::StonesOf<AnyBits>(start_);
    const AnyStones now = Access::StonesOf<AnyBits>(position_);
    if (!now.x.Contains(before.x) || !now.o.Contains(before.o)) return std::nullopt;
    Place place = {.own_left = now.of(prover_).Without(before.of(prover_)),
                   .other_left = now.of(Opponent(prover_)).Without(before.of(Opponent(prover_))),
                   .own = before.of(prover_),
                   .other = before.of(Opponent(prover_)),
                   .real_cells = proof_.head.symmetries[0]};
    const int lead = place.own_left.count() - place.other_left.count();
    if (lead != (start_.to_move() == prover_ ? 1 : 0) - (prover_moves_ ? 1 : 0))
      return std::nullopt;
    if (!proof_.head.roots.empty()) return Cite(std::move(place), proof_.head.roots[strategy]);
    place.part = &proof_.parts.at(0);
    return Link(place, place.part->roots[strategy]);
  }

 private:
  // All cells here are those of the real board.
  struct Place {
    AnyBits own_left;  // The real stones that have yet to be played.
    AnyBits other_left;
    AnyBits own;  // The stones of the proof's board.
    AnyBits other;
    proof_checker::Cells real_cells;  // For each cell of the step at hand.
    std::vector<std::pair<int, int>> conceded = {};
    const KeptProof::Part* part = nullptr;
  };

  void Turn(Place& place, int symmetry) const {
    const proof_checker::Cells before = place.real_cells;
    for (size_t cell = 0; cell < before.size(); ++cell)
      place.real_cells[proof_.head.symmetries[symmetry][cell]] = before[cell];
  }

  Found Cite(Place place, const proof_checker::Citation& citation) {
    Turn(place, citation.symmetry);
    place.part = &proof_.parts.at(citation.part);
    return Step(std::move(place), 0);
  }

  Found Link(Place place, const proof_checker::Item& link) {
    Turn(place, link.symmetry);
    return Step(std::move(place), link.step);
  }

  Found Step(Place place, uint32_t step) {
    const KeptProof::Part& part = *place.part;
    const uint32_t first = part.first_items[step];
    if (!tried_.emplace(&part, step, place.own_left, place.other_left, place.other).second)
      return std::nullopt;
    switch (part.kinds[step]) {
      case StepKind::kCite:
        return Cite(std::move(place), part.citations[part.items[first].step]);
      case StepKind::kConcede:
        place.conceded.emplace_back(place.real_cells[part.items[first].cell],
                                    place.real_cells[part.items[first + 1].cell]);
        place.other.Add(place.conceded.back().first);
        place.other.Add(place.conceded.back().second);
        return Link(std::move(place), part.items[first + 1]);
      case StepKind::kWin:
      case StepKind::kMove:
        return Move(std::move(place), first, part.first_items[step + 1]);
      case StepKind::kAnswers:
        return Answer(place, step);
      default:
        if (part.kinds[step] != StepKind::kPairs || !(place.own_left | place.other_left).empty())
          return std::nullopt;
        return WithPairs(place, step);
    }
  }

  Cell CellAt(int cell) const { return SpecOf(position_.game()).CellAt(cell); }

  Found WithMove(int cell) const { return Proof::Answer{prover_, CellAt(cell)}; }

  Found WithZone(const AnyBits& cells) const {
    const AnyStones now = Access::StonesOf<AnyBits>(position_);
    Proof::Answer answer = {prover_};
    for (const int cell : cells.Without(now.x | now.o)) answer.zone.push_back(CellAt(cell));
    return answer;
  }

  Found WithPairs(const Place& place, uint32_t step) const {
    const KeptProof::Part& part = *place.part;
    std::vector<std::array<Cell, 2>> pairs;
    for (uint32_t i = part.first_items[step]; i < part.first_items[step + 1]; i += 2) {
      pairs.push_back({CellAt(place.real_cells[part.items[i].cell]),
                       CellAt(place.real_cells[part.items[i + 1].cell])});
    }
    return Proof::Answer{.prover = prover_, .pairs = std::move(pairs)};
  }

  static AnyBits ListedIn(const Place& place, uint32_t step) {
    const KeptProof::Part& part = *place.part;
    AnyBits cells;
    for (uint32_t i = part.first_items[step]; i < part.first_items[step + 1]; ++i) {
      if (part.items[i].cell != proof_checker::kPass)
        cells.Add(place.real_cells[part.items[i].cell]);
    }
    for (const auto& [first, second] : place.conceded)
      cells = cells | AnyBits::Of(first) | AnyBits::Of(second);
    return cells;
  }

  // False if the real board has no such stone.
  static bool Take(AnyBits& left, int cell) {
    return std::exchange(left, left.Without(AnyBits::Of(cell))).Has(cell);
  }

  Found Move(Place place, uint32_t item, uint32_t end) {
    const proof_checker::Item& move = place.part->items[item];
    const int cell = place.real_cells[move.cell];
    if (place.own_left.empty()) return WithMove(cell);
    if (!Take(place.own_left, cell)) return std::nullopt;
    place.own.Add(cell);
    if (move.linked) return Link(std::move(place), move);
    if (item + 1 == end) return std::nullopt;

    // It was a four. Any reply but the block leaves a win at once.
    const int block = BlockOf(place, cell);
    if (place.other_left.empty()) return WithZone(AnyBits::Of(block));
    if (!Take(place.other_left, block))
      return place.own_left.empty() ? WithMove(block) : std::nullopt;
    place.other.Add(block);
    return Move(std::move(place), item + 1, end);
  }

  // The first in the step's own numbering, as the checker has it.
  int BlockOf(const Place& place, int four) const {
    AnyBits blocks;
    for (const WinningSet& set : RulesOf(position_.game()).sets()) {
      if (std::ranges::count(set.cells, four) == 0) continue;
      AnyBits lacking;
      for (const int cell : set.cells) lacking.Add(cell);
      lacking = lacking.Without(place.own);
      if (lacking.count() == 1) blocks = blocks | lacking.Without(place.other);
    }
    return *std::ranges::find_if(place.real_cells, [&](int cell) { return blocks.Has(cell); });
  }

  Found Answer(const Place& place, uint32_t step) {
    if (place.other_left.empty()) return WithZone(ListedIn(place, step));
    for (const int cell : place.other_left) {
      if (!IsPlayable(place, cell)) continue;
      Place next = place;
      Take(next.other_left, cell);
      const auto pair = std::ranges::find_if(
          next.conceded, [&](auto each) { return each.first == cell || each.second == cell; });
      Found move;
      if (pair != next.conceded.end()) {
        const int partner = pair->first + pair->second - cell;
        if (next.own_left.empty()) return WithMove(partner);
        if (Take(next.own_left, partner)) move = Step(std::move(next), step);
      } else {
        const proof_checker::Item& item = ItemFor(place, step, cell);
        if (item.cell != proof_checker::kPass) next.other.Add(place.real_cells[item.cell]);
        move = Link(std::move(next), item);
      }
      if (move) return move;
    }
    return std::nullopt;
  }

  bool IsPlayable(const Place& place, int cell) const {
    const int below = cell + position_.game().cols();
    return !position_.game().rules().gravity || below >= position_.game().cells() ||
           !(place.own_left | place.other_left).Has(below);
  }

  // The answer to a real move. Any will do for a stone that the proof's board already has.
  static const proof_checker::Item& ItemFor(const Place& place, uint32_t step, int real_cell) {
    const KeptProof::Part& part = *place.part;
    const int cell = std::ranges::find(place.real_cells, real_cell) - place.real_cells.begin();
    uint32_t linked = part.first_items[step];
    for (uint32_t i = linked; i < part.first_items[step + 1]; ++i) {
      if (part.items[i].linked) linked = i;
      const auto cover = part.covers.find(i);
      if (part.items[i].cell == cell || (cover != part.covers.end() && cover->second.Has(cell)))
        return part.items[linked];
    }
    return part.items[part.first_items[step]];
  }

  const KeptProof& proof_;
  const Position& start_;
  const Position& position_;
  const Mark prover_;
  const bool prover_moves_;
  absl::flat_hash_set<std::tuple<const KeptProof::Part*, uint32_t, AnyBits, AnyBits, AnyBits>>
      tried_;
};

}  // namespace
}  // namespace noughts::internal
