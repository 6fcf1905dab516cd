#include "noughts/engine/random_games.h"

#include <algorithm>
#include <cstring>

#include "noughts/base/random.h"
#include "noughts/base/simd_targets.h"
#include "noughts/engine/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/engine/random_games_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kGames = RandomGames::kGames;
using Draws = std::array<uint16_t, kGames>;

template <int Bits, typename V>
HWY_INLINE V RotatedLeft(V v) {
  return hn::Or(hn::ShiftLeft<Bits>(v), hn::ShiftRight<64 - Bits>(v));
}

HWY_INLINE void NextBits(RandomGames::State& state, Draws& bits) {
  const hn::CappedTag<uint64_t, 8> d;
  auto& [s0, s1, s2, s3] = state.generators;
  alignas(64) std::array<uint64_t, kGames / 4> words;
  for (size_t i = 0; i < words.size(); i += hn::Lanes(d)) {
    const auto a = hn::Load(d, &s0[i]);
    const auto b = hn::Load(d, &s1[i]);
    const auto c = hn::Load(d, &s2[i]);
    const auto e = hn::Load(d, &s3[i]);
    hn::Store(hn::Add(RotatedLeft<23>(hn::Add(a, e)), a), d, &words[i]);
    hn::Store(hn::Xor(a, hn::Xor(e, b)), d, &s0[i]);
    hn::Store(hn::Xor(b, hn::Xor(c, a)), d, &s1[i]);
    hn::Store(hn::Xor(hn::Xor(c, a), hn::ShiftLeft<17>(b)), d, &s2[i]);
    hn::Store(RotatedLeft<45>(hn::Xor(e, b)), d, &s3[i]);
  }
  std::memcpy(bits.data(), words.data(), sizeof words);
}

// Exactly uniform draws below `bound`: if any lane falls in the uneven part, all are drawn again.
HWY_INLINE void DrawBelow(RandomGames::State& state, uint16_t bound, Draws& draws) {
  const hn::CappedTag<uint16_t, 32> d;
  const auto range = hn::Set(d, bound);
  const auto uneven = hn::Set(d, static_cast<uint16_t>(65536U % bound));
  for (bool fair = false; !fair;) {
    NextBits(state, draws);
    auto shortfall = hn::Zero(d);
    for (size_t i = 0; i < kGames; i += hn::Lanes(d)) {
      const auto bits = hn::LoadU(d, &draws[i]);
      shortfall = hn::Or(shortfall, hn::SaturatedSub(uneven, hn::Mul(bits, range)));
      hn::StoreU(hn::MulHigh(bits, range), d, &draws[i]);
    }
    fair = hn::AllTrue(d, hn::Eq(shortfall, hn::Zero(d)));
  }
}

// The inside-out Fisher-Yates shuffle. Lanes cannot swap with different slots, so the first slots
// are shuffled by comparing with every slot before them, and the rest one game at a time. Both ways
// give the same order.
void DealPlies(RandomGames::State& state) {
  const hn::CappedTag<int16_t, 32> d;
  constexpr int kLanes = hn::MaxLanes(d);
  RandomGames::Lanes* plies = state.plies.data();
  alignas(64) Draws draws;
  for (int slot = 0; slot < state.empty_cells; ++slot) {
    DrawBelow(state, static_cast<uint16_t>(slot + 1), draws);
    const auto ply = static_cast<int16_t>(state.first_ply + slot);
    if (slot >= kLanes) {
      for (size_t game = 0; game < kGames; ++game) {
        int16_t& drawn = plies[draws[game]].of[game];
        plies[slot].of[game] = drawn;
        drawn = ply;
      }
      continue;
    }
    for (size_t i = 0; i < kGames; i += kLanes) {
      const auto drawn = hn::BitCast(d, hn::Load(hn::RebindToUnsigned<decltype(d)>(), &draws[i]));
      auto displaced = hn::Set(d, ply);
      for (int other = 0; other < slot; ++other) {
        const auto here = hn::Eq(drawn, hn::Set(d, static_cast<int16_t>(other)));
        const auto held = hn::Load(d, &plies[other].of[i]);
        displaced = hn::IfThenElse(here, held, displaced);
        hn::Store(hn::IfThenElse(here, hn::Set(d, ply), held), d, &plies[other].of[i]);
      }
      hn::Store(displaced, d, &plies[slot].of[i]);
    }
  }
}

void FindEnds(RandomGames::State& state) {
  const hn::CappedTag<int16_t, 32> d;
  const auto never = hn::Set(d, RandomGames::kNever);
  const size_t slots = state.plies.size();
  RandomGames::Lanes* x_plies = state.owned.data();
  RandomGames::Lanes* o_plies = x_plies + slots;
  const auto k = static_cast<size_t>(state.k);
  for (size_t i = 0; i < kGames; i += hn::Lanes(d)) {
    for (size_t slot = 0; slot < slots; ++slot) {
      const auto ply = hn::Load(d, &state.plies[slot].of[i]);
      const auto is_o = hn::TestBit(ply, hn::Set(d, 1));
      hn::Store(hn::IfThenElse(is_o, never, ply), d, &x_plies[slot].of[i]);
      hn::Store(hn::IfThenElse(is_o, ply, never), d, &o_plies[slot].of[i]);
    }
    auto end = never;
    for (size_t line = 0; line < state.lines.size(); line += k) {
      auto x_done = hn::Zero(d);
      auto o_done = hn::Zero(d);
      for (size_t j = line; j < line + k; ++j) {
        x_done = hn::Max(x_done, hn::Load(d, &x_plies[state.lines[j]].of[i]));
        o_done = hn::Max(o_done, hn::Load(d, &o_plies[state.lines[j]].of[i]));
      }
      end = hn::Min(end, hn::Min(x_done, o_done));
    }
    hn::Store(end, d, &state.end.of[i]);
  }
}

void PlayGames(RandomGames::State& state) {
  DealPlies(state);
  FindEnds(state);
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(PlayGames);

RandomGames::RandomGames(const Position& start, uint64_t seed)
    : over_at_start_(start.outcome() != Outcome::kInProgress) {
  const Game& game = start.game();
  Random random(seed);
  for (auto& words : state_.generators) std::ranges::generate(words, [&] { return random.Next(); });
  for (const WinningSet& set : RulesOf(game).sets())
    state_.k = std::max(state_.k, static_cast<int>(set.cells.size()));
  state_.first_ply = start.ply();
  state_.empty_cells = game.cells() - start.ply();
  state_.plies.resize(game.cells());
  state_.owned.resize(2 * state_.plies.size());

  // The stones that are already down count as played at ply 0 by X and ply 1 by O.
  const AnyStones stones = Access::StonesOf<AnyBits>(start);
  std::vector<uint16_t> slot_of_cell(game.cells());
  for (const AnyBits& cells : {AnyBits::Below(game.cells()).Without(stones.all()), stones.all()}) {
    for (const int cell : cells) {
      slot_of_cell[cell] = static_cast<uint16_t>(cell_in_slot_.size());
      state_.plies[slot_of_cell[cell]].of.fill(stones.o.Has(cell) ? 1 : 0);
      cell_in_slot_.push_back(cell);
    }
  }
  WithRules(game, [&](auto rules) {
    for (const auto& line : rules->lines()) {
      for (const int cell : line) state_.lines.push_back(slot_of_cell[cell]);
      state_.lines.resize(state_.lines.size() + state_.k - line.count(),
                          slot_of_cell[*line.begin()]);
    }
  });
  if (over_at_start_) {
    state_.end.of.fill(
        static_cast<int16_t>(start.outcome() == Outcome::kDraw ? kNever : start.ply() - 1));
  }
}

void RandomGames::Play() {
  if (!over_at_start_) HWY_DYNAMIC_DISPATCH(PlayGames)(state_);
}

Tally RandomGames::Count(int games) const {
  // kNever is odd, like O's plies.
  uint16_t odd = 0;
  uint16_t drawn = 0;
  for (int game = 0; game < games; ++game) {
    odd += state_.end.of[game] & 1;
    drawn += state_.end.of[game] == kNever ? 1 : 0;
  }
  return {.x_wins = static_cast<uint64_t>(games - odd),
          .o_wins = static_cast<uint64_t>(odd - drawn),
          .draws = drawn};
}

std::vector<int> RandomGames::MovesOf(int game) const {
  if (over_at_start_) return {};
  std::vector<int> moves(state_.empty_cells);
  for (int slot = 0; slot < state_.empty_cells; ++slot) {
    moves[state_.plies[slot].of[game] - state_.first_ply] = cell_in_slot_[slot];
  }
  moves.resize(std::min(state_.empty_cells, state_.end.of[game] - state_.first_ply + 1));
  return moves;
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
