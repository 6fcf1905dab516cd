#include "noughts/crosscheck/boards/supply.h"

#include <algorithm>
#include <array>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/crosscheck/boards/made_boards.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

// The other's stones go to the top or the bottom, so that some wins lie beyond an empty line.
template <typename RulesPtr, typename Bits>
std::optional<Stones<Bits>> PlainWin(RulesPtr rules, const Bits& line, Mark winner, bool from_top,
                                     Random& random) {
  Stones<Bits> stones;
  stones.of(winner) = line;
  for (int attempt = 0; rules->gravity() && attempt < 32; ++attempt) {
    const auto played = PlayTowards(rules, stones, Bits(), random);
    if (played && rules->HasLine(played->of(winner))) return played;
  }
  if (rules->gravity()) return std::nullopt;
  Bits& other = stones.of(Opponent(winner));
  const int wanted = line.count() - (winner == Mark::kX ? 1 : 0);
  for (int i = 0; i < rules->cells() && other.count() < wanted; ++i) {
    const int cell = from_top ? i : rules->cells() - 1 - i;
    if (!line.Has(cell) && !rules->CompletesLine(other | Bits::Of(cell), cell)) other.Add(cell);
  }
  return stones;
}

// X's wins, O's wins, draws, crowded boards and sparse ones.
template <typename RulesPtr, typename Bits = BitsOf<RulesPtr>>
std::array<std::vector<Stones<Bits>>, 5> PlainKinds(RulesPtr rules) {
  std::array<std::vector<Stones<Bits>>, 5> kinds;
  const auto add = [&](size_t kind, const std::optional<Stones<Bits>>& stones) {
    const bool fits = stones && IsReachable(rules, *stones);
    if (fits) kinds[kind].push_back(*stones);
    return fits;
  };
  Random random(0);
  const auto lines = rules->lines();
  const size_t count = std::min<size_t>(lines.size(), 8);
  for (const bool from_top : {true, false}) {
    for (size_t i = 0; i < count; ++i) {
      add(0, PlainWin(rules, lines[i * lines.size() / count], Mark::kX, from_top, random));
      add(1, PlainWin(rules, lines[(count - 1 - i) * lines.size() / count], Mark::kO, from_top,
                      random));
    }
  }
  for (int attempt = 0; attempt < 24 && kinds[2].size() < 3; ++attempt) {
    auto stones = CrowdedBoard(rules, Bits(), Mark::kX, 500, random);
    if (std::ranges::count(kinds[2], stones) > 0 || !add(2, stones)) continue;
    // One empty cell would be no plain case: some checkers call that a draw.
    for (const Mark player : {Mark::kX, Mark::kO}) {
      const Bits open = rules->Uncovered(stones->all()) & stones->of(player);
      if (!open.empty()) stones = Without(*stones, AnyCellOf(open, random));
    }
    add(3, stones);
  }
  const int last = rules->cells() - 1;
  const int first = rules->gravity() ? last + 1 - rules->spec().cols : 0;
  add(4, Stones<Bits>{Bits::Of((first + last) / 2), {}});
  add(4, Stones<Bits>());
  if (last > first) add(4, Stones<Bits>{Bits::Of(first), Bits::Of(last)});
  return kinds;
}

}  // namespace

Questions PlainBoards(const Game& game, bool needs_moves) {
  Questions questions(game);
  WithRules(game, [&](auto rules) {
    const auto kinds = PlainKinds(rules);
    for (size_t i = 0; i < std::max({kinds[0].size(), kinds[1].size(), size_t{3}}); ++i) {
      for (const auto& boards : kinds) {
        if (i < boards.size() && !(needs_moves && boards[i].all().empty()))
          questions.Add(BoardOf(game, boards[i]), Starter::kX);
      }
    }
  });
  return questions;
}

}  // namespace noughts::internal
