#include "noughts/testing/ours.h"

#include <algorithm>

#include "noughts/engine/dispatch.h"
#include "noughts/verify/builtin/checker.h"

namespace noughts::internal {

std::function<void()> OurChecker(const std::string& name, const std::vector<Board>& boards) {
  const Game& game = boards.front().game();
  std::vector<Cases> batches;
  for (const Board& board : boards) {
    if (batches.empty() || batches.back().size() == Cases::kCapacity) batches.emplace_back(game);
    WithRules(game, [&]<typename R>(R) { batches.back().Add(StonesOf<BitsOf<R>>(board), {}); });
  }
  const std::vector<Checker> checkers = BuiltInCheckers(game);
  return [batches, check = std::ranges::find(checkers, name, &Checker::name)->check,
          outcomes = std::vector<Outcome>(Cases::kCapacity)]() mutable {
    for (const Cases& cases : batches) check(cases, std::span(outcomes).first(cases.size()));
  };
}

}  // namespace noughts::internal
