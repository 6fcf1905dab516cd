#include "noughts/checkers/batch.h"

#include <algorithm>
#include <cstring>

#include "noughts/base/simd_targets.h"
#include "noughts/engine/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/checkers/batch_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Limbs = hn::CappedTag<uint16_t, 32>;
using LimbVector = hn::Vec<Limbs>;
constexpr Limbs kLimbs;
constexpr size_t kLanes = hn::MaxLanes(kLimbs);

// Two vectors of boards at a time, so that each mask is fetched once for four tests.
struct Pair {
  LimbVector first;
  LimbVector second;
};

HWY_INLINE Pair Both(uint16_t value) { return {hn::Set(kLimbs, value), hn::Set(kLimbs, value)}; }

// The cells of `mask` that each board lacks.
HWY_INLINE Pair Lacking(const uint16_t* stones, LimbVector mask) {
  return {hn::AndNot(hn::Load(kLimbs, stones), mask),
          hn::AndNot(hn::Load(kLimbs, stones + kLanes), mask)};
}

// The cells of `mask` that each board holds.
HWY_INLINE Pair Holding(const uint16_t* stones, LimbVector mask) {
  return {hn::And(hn::Load(kLimbs, stones), mask),
          hn::And(hn::Load(kLimbs, stones + kLanes), mask)};
}

HWY_INLINE Pair Union(Pair a, Pair b) {
  return {hn::Or(a.first, b.first), hn::Or(a.second, b.second)};
}

HWY_INLINE Pair Least(Pair a, Pair b) {
  return {hn::Min(a.first, b.first), hn::Min(a.second, b.second)};
}

HWY_INLINE LimbVector CodeIfZero(LimbVector v, Outcome outcome) {
  return hn::IfThenElseZero(hn::Eq(v, hn::Zero(kLimbs)),
                            hn::Set(kLimbs, static_cast<uint16_t>(outcome)));
}

// kBoth is kXWins | kOWins, and kInProgress is 0.
HWY_INLINE void StoreOutcomes(LimbVector x_lacks, LimbVector o_lacks, LimbVector empty,
                              uint8_t* outcomes) {
  const LimbVector lines =
      hn::Or(CodeIfZero(x_lacks, Outcome::kXWins), CodeIfZero(o_lacks, Outcome::kOWins));
  const LimbVector codes = hn::Or(lines, CodeIfZero(hn::Or(lines, empty), Outcome::kDraw));
  const hn::Rebind<uint8_t, Limbs> bytes;
  hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(hn::RebindToSigned<Limbs>(), codes)), bytes, outcomes);
}

// A player has a line where the least that any mask lacks is nothing. A flank that is held counts
// as a cell that is lacking.
template <bool Flanks>
HWY_INLINE void CheckGroup(std::span<const BatchChecker::Part> parts,
                           std::span<const uint16_t> full, const BoardBatch::Limb* limbs,
                           uint8_t* outcomes) {
  for (size_t i = 0; i < BoardBatch::kGroup; i += 2 * kLanes) {
    Pair x_least = Both(1);
    Pair o_least = Both(1);
    Pair x_lacks = Both(0);
    Pair o_lacks = Both(0);
    for (const BatchChecker::Part& part : parts) {
      const BoardBatch::Limb& limb = limbs[part.limb];
      const LimbVector mask = hn::Set(kLimbs, part.cells);
      x_lacks = Union(x_lacks, Lacking(&limb.x[i], mask));
      o_lacks = Union(o_lacks, Lacking(&limb.o[i], mask));
      if (Flanks) {
        x_lacks = Union(x_lacks, Holding(&limb.x[i], hn::Set(kLimbs, part.flanks)));
        o_lacks = Union(o_lacks, Holding(&limb.o[i], hn::Set(kLimbs, part.flanks)));
      }
      if (part.ends_line) {
        x_least = Least(x_least, x_lacks);
        o_least = Least(o_least, o_lacks);
        x_lacks = o_lacks = Both(0);
      }
    }
    Pair empty = Both(0);
    for (size_t j = 0; j < full.size(); ++j) {
      const Pair not_x = Lacking(&limbs[j].x[i], hn::Set(kLimbs, full[j]));
      empty = Union(empty, {hn::AndNot(hn::Load(kLimbs, &limbs[j].o[i]), not_x.first),
                            hn::AndNot(hn::Load(kLimbs, &limbs[j].o[i + kLanes]), not_x.second)});
    }
    StoreOutcomes(x_least.first, o_least.first, empty.first, outcomes + i);
    StoreOutcomes(x_least.second, o_least.second, empty.second, outcomes + i + kLanes);
  }
}

#if HWY_TARGET != HWY_SCALAR
using Bytes = hn::Repartition<uint8_t, Limbs>;
using ByteVector = hn::Vec<Bytes>;
constexpr Bytes kByteLanes;

// One player's stones on a vector of boards, a byte for each board.
struct LimbHalves {
  ByteVector low;
  ByteVector high;
};

HWY_INLINE LimbHalves HalvesOf(const uint16_t* stones) {
  const ByteVector first = hn::BitCast(kByteLanes, hn::Load(kLimbs, stones));
  const ByteVector second = hn::BitCast(kByteLanes, hn::Load(kLimbs, stones + kLanes));
  return {hn::ConcatEven(kByteLanes, second, first), hn::ConcatOdd(kByteLanes, second, first)};
}

// A byte shuffle looks up four cells of every board at once, for eight lines.
template <bool LastNibble>
HWY_INLINE ByteVector CodeIfLine(std::span<const BatchChecker::LinesByNibble> tables,
                                 LimbHalves stones, Outcome outcome) {
  const ByteVector nibble = hn::Set(kByteLanes, 15);
  ByteVector held = hn::Zero(kByteLanes);
  for (const BatchChecker::LinesByNibble& table : tables) {
    const auto look = [&](int place, ByteVector cells) HWY_ATTR {
      return hn::TableLookupBytes(hn::LoadDup128(kByteLanes, table.allowed[place].data()), cells);
    };
    ByteVector lines =
        hn::And(look(0, hn::And(stones.low, nibble)), look(1, hn::ShiftRight<4>(stones.low)));
    lines = hn::And(lines, look(2, LastNibble ? hn::And(stones.high, nibble) : stones.high));
    if (LastNibble) lines = hn::And(lines, look(3, hn::ShiftRight<4>(stones.high)));
    held = hn::Or(held, lines);
  }
  return hn::IfThenZeroElse(hn::Eq(held, hn::Zero(kByteLanes)),
                            hn::Set(kByteLanes, static_cast<uint8_t>(outcome)));
}

template <bool LastNibble>
HWY_INLINE void LookUpGroup(std::span<const BatchChecker::LinesByNibble> tables, uint16_t full,
                            const BoardBatch::Limb& limb, uint8_t* outcomes) {
  for (size_t i = 0; i < BoardBatch::kGroup; i += 2 * kLanes) {
    const LimbHalves x = HalvesOf(&limb.x[i]);
    const LimbHalves o = HalvesOf(&limb.o[i]);
    const ByteVector lines = hn::Or(CodeIfLine<LastNibble>(tables, x, Outcome::kXWins),
                                    CodeIfLine<LastNibble>(tables, o, Outcome::kOWins));
    const ByteVector empty =
        hn::Or(hn::Xor(hn::Or(x.low, o.low), hn::Set(kByteLanes, full & 0xFF)),
               hn::Xor(hn::Or(x.high, o.high), hn::Set(kByteLanes, full >> 8)));
    const ByteVector draws =
        hn::IfThenElseZero(hn::Eq(hn::Or(lines, empty), hn::Zero(kByteLanes)),
                           hn::Set(kByteLanes, static_cast<uint8_t>(Outcome::kDraw)));
    hn::StoreU(hn::Or(lines, draws), kByteLanes, outcomes + i);
  }
}
#endif

// check(group, codes) gives the outcomes of a group of boards.
template <typename Check>
HWY_NOINLINE void CheckGroups(std::span<Outcome> outcomes, const Check check) {
  const size_t whole = outcomes.size() / BoardBatch::kGroup;
  auto* const codes = reinterpret_cast<uint8_t*>(outcomes.data());
  for (size_t group = 0; group < whole; ++group) check(group, codes + group * BoardBatch::kGroup);
  if (const size_t rest = outcomes.size() % BoardBatch::kGroup; rest > 0) {
    std::array<uint8_t, BoardBatch::kGroup> last{};
    check(whole, last.data());
    std::memcpy(codes + whole * BoardBatch::kGroup, last.data(), rest);
  }
}

void CheckBoards(std::span<const BatchChecker::Part> parts,
                 [[maybe_unused]] std::span<const BatchChecker::LinesByNibble> tables,
                 bool has_flanks, std::span<const uint16_t> full, const BoardBatch::Limb* limbs,
                 std::span<Outcome> outcomes) {
#if HWY_TARGET != HWY_SCALAR
  // A copy of a single table can stay in registers.
  if (tables.size() == 1 && full[0] >> 12 == 0) {
    CheckGroups(outcomes, [table = tables[0], cells = full[0], limbs](
                              size_t group, uint8_t* HWY_RESTRICT codes) HWY_ATTR {
      LookUpGroup<false>({&table, 1}, cells, limbs[group], codes);
    });
    return;
  }
  if (!tables.empty()) {
    CheckGroups(outcomes, [=](size_t group, uint8_t* HWY_RESTRICT codes) HWY_ATTR {
      LookUpGroup<true>(tables, full[0], limbs[group], codes);
    });
    return;
  }
#endif
  CheckGroups(outcomes, [=](size_t group, uint8_t* codes) HWY_ATTR {
    (has_flanks ? CheckGroup<true> : CheckGroup<false>)(parts, full, limbs + group * full.size(),
                                                        codes);
  });
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(CheckBoards);

BatchChecker::BatchChecker(const Game& game) : has_flanks_(RulesOf(game).has_flanks()) {
  WithRules(game, [&](auto rules) {
    for (int cell = 0; cell < game.cells(); cell += 16) {
      full_.push_back(static_cast<uint16_t>(rules->board().template Field<16>(cell)));
    }
    for (size_t i = 0; i < rules->lines().size(); ++i) {
      for (int cell = 0; cell < game.cells(); cell += 16) {
        const auto cells = static_cast<uint16_t>(rules->lines()[i].template Field<16>(cell));
        const auto flanks = static_cast<uint16_t>(rules->FlanksOf(i).template Field<16>(cell));
        if ((cells | flanks) != 0)
          parts_.push_back({cells, flanks, static_cast<uint8_t>(cell / 16), false});
      }
      parts_.back().ends_line = true;
    }
  });
  if (full_.size() > 1) return;
  tables_.resize((parts_.size() + 7) / 8);
  for (size_t line = 0; line < parts_.size(); ++line) {
    for (int place = 0; place < 4; ++place) {
      const int needed = parts_[line].cells >> 4 * place & 15;
      const int barred = parts_[line].flanks >> 4 * place & 15;
      for (int held = 0; held < 16; ++held) {
        if ((held & (needed | barred)) == needed)
          tables_[line / 8].allowed[place][held] |= 1 << line % 8;
      }
    }
  }
}

void BatchChecker::Check(const BoardBatch& boards, std::span<Outcome> outcomes) const {
  assert(outcomes.size() == boards.size() && boards.limbs_per_board() == std::ssize(full_));
  HWY_DYNAMIC_DISPATCH(CheckBoards)(parts_, tables_, has_flanks_, full_, boards.limbs().data(),
                                    outcomes);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
