#include <vector>

#include "noughts/crosscheck/boards/supply.h"
#include "noughts/engine/dispatch.h"
#include "noughts/positions/walk.h"

namespace noughts::internal {
namespace {

using Bits = Bitboard<1>;

// A task for each set of X stones.
Supply Arrangements(const BitRules<1>* rules, Starter starter) {
  const auto produce = [=](uint64_t x, Collector& out) {
    const uint64_t free = rules->board().words[0] & ~x;
    for (uint64_t o = 0;; o = (o - free) & free) {
      const Stones<Bits> stones = {{{x}}, {{o}}};
      if (!out.Add(stones, HistoryOf(rules, stones, starter))) return false;
      if (o == free) return true;
    }
  };
  return {size_t{1} << rules->cells(), produce};
}

// A task for each position of the first few plies. The deepest take all that lies below them.
Supply Positions(const BitRules<1>* rules, Starter starter) {
  constexpr int kTaskPly = 4;
  std::vector<Reached<Bits>> roots;
  Walker(rules, 0, kTaskPly, [&](const Reached<Bits>& at) {
    roots.push_back(at);
    return true;
  }).Walk({});
  const size_t tasks = roots.size();
  const auto produce = [rules, starter, roots = std::move(roots)](size_t task, Collector& out) {
    const auto add = [&](const Reached<Bits>& at) {
      if (starter != Starter::kO && !out.Add(at.stones, {Mark::kX, at.last_move})) return false;
      // With equal counts and no line, the mirror image is a position that X reaches too,
      // unless gravity forbids it.
      const bool repeat = starter == Starter::kEither && at.ply % 2 == 0 &&
                          at.lines != Outcome::kOWins &&
                          (!rules->gravity() || IsReachable(rules, at.stones.Swapped()));
      return starter == Starter::kX || repeat ||
             out.Add(at.stones.Swapped(), {Mark::kO, at.last_move});
    };
    const Reached<Bits>& root = roots[task];
    return root.ply < kTaskPly ? add(root) : Walker(rules, 0, rules->cells(), add).Walk(root);
  };
  return {tasks, produce};
}

}  // namespace

Supply EveryBoard(const Game& game, const VerifyOptions& options) {
  const BitRules<1>* rules = &SmallRules(game);
  return options.domain == Domain::kAll ? Arrangements(rules, options.first)
                                        : Positions(rules, options.first);
}

}  // namespace noughts::internal
