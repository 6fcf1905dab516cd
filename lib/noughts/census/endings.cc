#include "noughts/census/endings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/census/paths.h"
#include "noughts/engine/dispatch.h"
#include "noughts/sweep/free_play/layout.h"

namespace noughts::internal {
namespace {

// Finds the lines that a set of cells holds: those whose low and high cells it both holds.
class HeldLines {
 public:
  explicit HeldLines(std::span<const Bitboard<1>> lines)
      : words_((lines.size() + 63) / 64), low_(words_ << kLow), high_(words_ << kLow) {
    for (uint64_t part = 0; part < 1 << kLow; ++part) {
      for (size_t i = 0; i < lines.size(); ++i) {
        const uint64_t line = lines[i].words[0];
        const uint64_t bit = uint64_t{1} << i % 64;
        if ((line % (1 << kLow) & ~part) == 0) low_[part * words_ + i / 64] |= bit;
        if ((line >> kLow & ~part) == 0) high_[part * words_ + i / 64] |= bit;
      }
    }
  }

  template <typename Use>
  void ForEach(uint32_t set, const Use& use) const {
    for (size_t w = 0; w < words_; ++w) {
      const uint64_t held =
          low_[set % (1 << kLow) * words_ + w] & high_[(set >> kLow) * words_ + w];
      for (const int i : Bitboard<1>{{held}}) use(64 * w + i);
    }
  }

 private:
  static constexpr int kLow = kMaxSweepCells / 2;

  size_t words_;
  std::vector<uint64_t> low_;
  std::vector<uint64_t> high_;
};

absl::StatusOr<std::vector<Paths>> EndingsByCount(const Game& game, const Resources& resources) {
  const std::span<const Bitboard<1>> lines = SmallRules(game).lines();
  const HeldLines held(lines);
  // By worker, then by ply and line: pairs of a final position and a last move.
  std::vector<std::vector<uint64_t>> last_moves(ThreadLimit(resources));
  NOUGHTS_RETURN_IF_ERROR(
      ForEachEndedSet(game, resources, [&](int worker, uint32_t set, int ply, uint64_t positions) {
        uint64_t shared = set;
        held.ForEach(set, [&](size_t i) { shared &= lines[i].words[0]; });
        last_moves[worker].resize((game.cells() + 1) * lines.size());
        held.ForEach(set, [&](size_t i) {
          last_moves[worker][ply * lines.size() + i] += positions * std::popcount(shared);
        });
      }));
  std::vector<Paths> endings(lines.size());
  for (const std::vector<uint64_t>& counts : last_moves) {
    for (size_t at = lines.size(); at < counts.size(); ++at) {
      const int ply = static_cast<int>(at / lines.size());
      const absl::uint128 games = counts[at] * OrdersOfStones(ply - 1);
      endings[at % lines.size()] += {games, games * Factorial(game.cells() - ply)};
    }
  }
  return endings;
}

// The search sees one image of each last move. All of a line's images end as many games, so each
// gets the mean of what they were seen to end.
absl::StatusOr<std::vector<Paths>> EndingsByHash(const Game& game, const Resources& resources) {
  const BitRules<1>& rules = SmallRules(game);
  const size_t lines = rules.lines().size();
  std::vector<Paths> seen(lines);
  const auto add = [&](Bitboard<1> stones, const Paths& paths) {
    for (size_t i = 0; i < lines; ++i) {
      if (rules.Holds(stones, i)) seen[i] += paths;
    }
  };
  NOUGHTS_RETURN_IF_ERROR(HashSearch(game, resources, {.ending = add}).status());
  const auto class_of = [&](size_t i) {
    return SymmetriesOf<Bitboard<1>>(game).Canonical({rules.lines()[i], rules.FlanksOf(i)});
  };
  std::map<SmallStones, std::pair<Paths, int>> by_class;
  for (size_t i = 0; i < lines; ++i) {
    auto& [sum, members] = by_class[class_of(i)];
    sum += seen[i];
    ++members;
  }
  for (size_t i = 0; i < lines; ++i) {
    const auto& [sum, members] = by_class[class_of(i)];
    seen[i] = {sum.count / members, sum.chance / members};
  }
  return seen;
}

}  // namespace

absl::StatusOr<std::vector<Ending>> CountEndings(const Game& game, const Resources& resources) {
  const bool by_count = RulesOf(game).Has(kAnyOrder);
  NOUGHTS_RETURN_IF_ERROR(
      RequireMemory(resources, by_count ? SubsetCountBytes(game, resources) : HashSearchBytes(game),
                    "counting the endings of " + game.ToString()));
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Paths> paths,
                           (by_count ? EndingsByCount : EndingsByHash)(game, resources));
  std::vector<Ending> endings(paths.size());
  std::ranges::transform(paths, endings.begin(),
                         [all = CommonDenominator(game)](const Paths& each) {
                           return Ending{each.count, LowestTerms(each.chance, all)};
                         });
  return endings;
}

}  // namespace noughts::internal
