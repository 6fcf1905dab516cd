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
template <bool OneLimb, bool Flanks>
HWY_INLINE void CheckGroup(std::span<const BatchChecker::Part> parts,
                           std::span<const uint16_t> full, const BoardBatch::Limb* limbs,
                           uint8_t* outcomes) {
  for (size_t i = 0; i < BoardBatch::kGroup; i += 2 * kLanes) {
    Pair x_least = Both(1);
    Pair o_least = Both(1);
    Pair x_lacks = Both(0);
    Pair o_lacks = Both(0);
    for (const BatchChecker::Part& part : parts) {
      const BoardBatch::Limb& limb = limbs[OneLimb ? 0 : part.limb];
      const LimbVector mask = hn::Set(kLimbs, part.cells);
      x_lacks = OneLimb ? Lacking(&limb.x[i], mask) : Union(x_lacks, Lacking(&limb.x[i], mask));
      o_lacks = OneLimb ? Lacking(&limb.o[i], mask) : Union(o_lacks, Lacking(&limb.o[i], mask));
      if (Flanks) {
        x_lacks = Union(x_lacks, Holding(&limb.x[i], hn::Set(kLimbs, part.flanks)));
        o_lacks = Union(o_lacks, Holding(&limb.o[i], hn::Set(kLimbs, part.flanks)));
      }
      if (OneLimb || part.ends_line) {
        x_least = Least(x_least, x_lacks);
        o_least = Least(o_least, o_lacks);
        x_lacks = o_lacks = Both(0);
      }
    }
    Pair empty = Both(0);
    for (size_t j = 0; j < (OneLimb ? 1 : full.size()); ++j) {
      const Pair not_x = Lacking(&limbs[j].x[i], hn::Set(kLimbs, full[j]));
      empty = Union(empty, {hn::AndNot(hn::Load(kLimbs, &limbs[j].o[i]), not_x.first),
                            hn::AndNot(hn::Load(kLimbs, &limbs[j].o[i + kLanes]), not_x.second)});
    }
    StoreOutcomes(x_least.first, o_least.first, empty.first, outcomes + i);
    StoreOutcomes(x_least.second, o_least.second, empty.second, outcomes + i + kLanes);
  }
}

template <bool OneLimb, bool Flanks>
HWY_NOINLINE void CheckGroups(std::span<const BatchChecker::Part> parts,
                              std::span<const uint16_t> full, const BoardBatch::Limb* limbs,
                              std::span<Outcome> outcomes) {
  std::array<uint8_t, BoardBatch::kGroup> last_group{};
  for (size_t i = 0; i < outcomes.size(); i += BoardBatch::kGroup, limbs += full.size()) {
    const bool whole = outcomes.size() - i >= BoardBatch::kGroup;
    uint8_t* codes = whole ? reinterpret_cast<uint8_t*>(&outcomes[i]) : last_group.data();
    CheckGroup<OneLimb, Flanks>(parts, full, limbs, codes);
    if (!whole) std::memcpy(&outcomes[i], codes, outcomes.size() - i);
  }
}

void CheckBoards(std::span<const BatchChecker::Part> parts, bool has_flanks,
                 std::span<const uint16_t> full, const BoardBatch::Limb* limbs,
                 std::span<Outcome> outcomes) {
  const auto check = has_flanks         ? CheckGroups<false, true>
                     : full.size() == 1 ? CheckGroups<true, false>
                                        : CheckGroups<false, false>;
  check(parts, full, limbs, outcomes);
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
}

void BatchChecker::Check(const BoardBatch& boards, std::span<Outcome> outcomes) const {
  assert(outcomes.size() == boards.size() && boards.limbs_per_board() == std::ssize(full_));
  HWY_DYNAMIC_DISPATCH(CheckBoards)(parts_, has_flanks_, full_, boards.limbs().data(), outcomes);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
