// At each step every lane draws a column, and plays there if it has room. Drawing again after a
// full column keeps the choice uniform. A lane whose game ends starts its next one at once, until
// it has played its share, so long games and short ones count alike.

#include "noughts/engine/random_games.h"

#include <algorithm>
#include <array>
#include <bit>

#include "noughts/base/random.h"
#include "noughts/base/simd_targets.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/line_shifts.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/engine/falling_games_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The same on every instruction set, so that a seed always gives the same games.
constexpr size_t kStreams = 16;
using Streams = std::array<uint64_t, kStreams>;
using Tag = hn::CappedTag<uint64_t, 8>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;

// A step of xoshiro256++ in each lane.
HWY_INLINE Vector NextDraws(Vector& a, Vector& b, Vector& c, Vector& d) {
  const Vector sum = hn::Add(a, d);
  const Vector draws = hn::Add(hn::Or(hn::ShiftLeft<23>(sum), hn::ShiftRight<41>(sum)), a);
  const Vector ca = hn::Xor(c, a);
  const Vector db = hn::Xor(d, b);
  c = hn::Xor(ca, hn::ShiftLeft<17>(b));
  b = hn::Xor(b, ca);
  a = hn::Xor(a, db);
  d = hn::Or(hn::ShiftLeft<45>(db), hn::ShiftRight<19>(db));
  return draws;
}

// Not zero where the stones have a line.
HWY_INLINE Vector LinesOf(const LineShifts& lines, Vector stones) {
  Vector any = hn::Zero(kTag);
  for (const LineShifts::Family& family : lines.families()) {
    Vector held = hn::And(stones, hn::Set(kTag, family.starts));
    for (const int offset : family.offsets)
      held = hn::And(held, hn::ShiftRightSame(stones, offset));
    any = hn::Or(any, held);
  }
  return any;
}

// Plays the shares of the streams from `first`, as many as a vector holds.
HWY_INLINE Tally PlayStreams(const Position& start, const LineShifts& lines,
                             const std::array<Streams, 4>& seeds, const Streams& shares,
                             size_t first) {
  const BitRules<1>& rules = SmallRules(start.game());
  const auto stones = Access::StonesOf<Bitboard<1>>(start);
  const int cols = rules.spec().cols;
  const int draw_bits = std::max<int>(1, std::bit_width(cols - 1U));
  uint64_t first_column = 0;
  for (int cell = 0; cell < rules.cells(); cell += cols) first_column |= uint64_t{1} << cell;

  const bool x_moves = start.to_move() == Mark::kX;
  const Vector zero = hn::Zero(kTag);
  const Vector one = hn::Set(kTag, 1);
  const Vector start_mover = hn::Set(kTag, (x_moves ? stones.x : stones.o).words[0]);
  const Vector start_waiting = hn::Set(kTag, (x_moves ? stones.o : stones.x).words[0]);
  const Vector start_moves = hn::Set(kTag, rules.Moves(stones.all()).words[0]);
  Vector a = hn::LoadU(kTag, &seeds[0][first]);
  Vector b = hn::LoadU(kTag, &seeds[1][first]);
  Vector c = hn::LoadU(kTag, &seeds[2][first]);
  Vector d = hn::LoadU(kTag, &seeds[3][first]);
  Vector left = hn::LoadU(kTag, &shares[first]);
  Vector mover = start_mover;
  Vector waiting = start_waiting;
  Vector moves = hn::IfThenZeroElse(hn::Eq(left, zero), start_moves);
  Vector turn = zero;  // 1 where the player who moves at the start is waiting.
  Vector wins = zero;
  Vector second_wins = zero;
  while (!hn::AllTrue(kTag, hn::Eq(left, zero))) {
    Vector draws = NextDraws(a, b, c, d);
    for (int used = draw_bits; used <= 64; used += draw_bits) {
      const Vector column = hn::And(draws, hn::Set(kTag, (uint64_t{1} << draw_bits) - 1));
      draws = hn::ShiftRightSame(draws, draw_bits);
      const auto on_board =
          hn::RebindMask(kTag, hn::Lt(hn::BitCast(hn::RebindToSigned<Tag>(), column),
                                      hn::Set(hn::RebindToSigned<Tag>(), cols)));
      const Vector stone =
          hn::IfThenElseZero(on_board, hn::And(moves, hn::Set(kTag, first_column) << column));
      const auto stays = hn::Eq(stone, zero);
      const Vector moved = hn::Or(mover, stone);
      moves = hn::Or(hn::Xor(moves, stone), hn::ShiftRightSame(stone, cols));
      const auto lineless = hn::Eq(LinesOf(lines, moved), zero);
      const auto goes_on = hn::Or(stays, hn::AndNot(hn::Eq(moves, zero), lineless));
      wins = hn::Add(wins, hn::IfThenZeroElse(lineless, one));
      second_wins = hn::Add(second_wins, hn::IfThenZeroElse(lineless, turn));
      left = hn::Sub(left, hn::IfThenZeroElse(goes_on, one));
      mover = hn::IfThenElse(goes_on, hn::IfThenElse(stays, mover, waiting), start_mover);
      waiting = hn::IfThenElse(goes_on, hn::IfThenElse(stays, waiting, moved), start_waiting);
      turn = hn::IfThenElseZero(goes_on, hn::Xor(turn, hn::IfThenZeroElse(stays, one)));
      moves = hn::IfThenElse(goes_on, moves, hn::IfThenZeroElse(hn::Eq(left, zero), start_moves));
    }
  }
  const uint64_t seconds = hn::GetLane(hn::SumOfLanes(kTag, second_wins));
  const uint64_t firsts = hn::GetLane(hn::SumOfLanes(kTag, wins)) - seconds;
  return {.x_wins = x_moves ? firsts : seconds, .o_wins = x_moves ? seconds : firsts};
}

Tally PlayAllStreams(const Position& start, uint64_t games, uint64_t seed) {
  const LineShifts lines(SmallRules(start.game()).lines());
  Random random(seed);
  std::array<Streams, 4> seeds;
  for (Streams& words : seeds) std::ranges::generate(words, [&] { return random.Next(); });
  Streams shares;
  for (size_t i = 0; i < kStreams; ++i)
    shares[i] = games / kStreams + (i < games % kStreams ? 1 : 0);
  Tally tally;
  for (size_t first = 0; first < kStreams; first += hn::Lanes(kTag))
    tally += PlayStreams(start, lines, seeds, shares, first);
  tally.draws = games - tally.total();
  return tally;
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(PlayAllStreams);

Tally PlayFallingGames(const Position& start, uint64_t games, uint64_t seed) {
  return HWY_DYNAMIC_DISPATCH(PlayAllStreams)(start, games, seed);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
