#pragma once

// The transposition table of the proof-number search, and its keys.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/search/dfpn/strategy.h"
#include "noughts/search/locked_table.h"

namespace noughts::internal {

// Whether the attacker wins. The other side's goal is to stop that.
struct Question {
  int attacker;
  int builder;  // The side whose line would give that win: in misère, the other one.
  int side;     // To move.
  int moves;    // How many more the builder may make, or kNoLimit.

  Question AfterMove() const {
    return {attacker, builder, 1 - side, side == builder && moves != kNoLimit ? moves - 1 : moves};
  }
  int MovesOf(int player) const { return player == builder ? moves : kNoLimit; }

  // As a number, which leaves out only what the rules say.
  int key() const { return 4 * moves + 2 * side + attacker; }
  static int SideOf(int key) { return key / 2 % 2; }
};

// The estimated cost of showing that the side to move reaches its goal, and that it does not.
struct ProofNumbers {
  static constexpr float kInfinite = 1e30F;

  float proof = 1;
  float disproof = 1;

  static ProofNumbers Solved(bool mover_succeeds) {
    return mover_succeeds ? ProofNumbers{0, kInfinite} : ProofNumbers{kInfinite, 0};
  }
  bool solved() const { return proof == 0 || disproof == 0; }
};

template <int Words>
struct NodeResult {
  ProofNumbers numbers;
  bool under_threat = false;  // If the side to move passed, it would lose to a threat search.
  Strategy<Words> strategy;   // Once it is solved, for the side that reaches its goal.
};

template <int Words>
struct ProofKey {
  Stones<Bitboard<Words>> stones;
  int question;  // Question::key.

  uint64_t Hash() const { return MixStonesIntoHash(question, stones.x, stones.o); }
  friend bool operator==(const ProofKey&, const ProofKey&) = default;

  template <typename State>
  friend State AbslHashValue(State state, const ProofKey& key) {
    return State::combine(std::move(state), key.Hash());
  }
};

template <int Words>
using ProofTable = LockedTable<ProofKey<Words>, NodeResult<Words>>;

// Moves stones and strategies by the symmetries of a game, which it numbers as the rules do.
template <int Words>
class SymmetryGroup {
 public:
  using Bits = Bitboard<Words>;

  explicit SymmetryGroup(std::span<const Permutation> symmetries) : symmetries_(symmetries) {
    for (const Permutation& second : symmetries) {
      std::vector<int>& products = products_.emplace_back();
      for (const Permutation& first : symmetries)
        products.push_back(std::ranges::find(symmetries, Compose(second, first)) -
                           symmetries.begin());
    }
  }

  int size() const { return static_cast<int>(symmetries_.size()); }
  int Inverse(int symmetry) const {
    return std::ranges::find(products_[symmetry], 0) - products_[symmetry].begin();
  }
  int Apply(int symmetry, int cell) const { return symmetries_[symmetry][cell]; }

  Bits Apply(int symmetry, const Bits& cells) const {
    if (symmetry == 0) return cells;
    Bits image;
    for (const int cell : cells) image.Add(Apply(symmetry, cell));
    return image;
  }

  // Makes the strategy for a position into that for its image.
  void Apply(int symmetry, Strategy<Words>& strategy) const {
    if (symmetry == 0) return;
    for (Bits& zone : strategy.zones) zone = Apply(symmetry, zone);
    if (strategy.move != kNoCell)
      strategy.move = static_cast<int16_t>(Apply(symmetry, strategy.move));
    strategy.proof.symmetry = products_[strategy.proof.symmetry][Inverse(symmetry)];
  }

 private:
  std::span<const Permutation> symmetries_;
  std::vector<std::vector<int>> products_;  // [second][first].
};

}  // namespace noughts::internal
