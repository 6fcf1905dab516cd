#include "noughts/testing/ours.h"

#include <algorithm>

#include "noughts/checkers/scalar.h"
#include "noughts/crosscheck/builtin/verify.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {

std::function<void()> OurChecker(const std::string& name, const std::vector<Board>& boards) {
  const Game& game = boards.front().game();
  std::vector<Cases> batches;
  for (const Board& board : boards) {
    if (batches.empty() || batches.back().size() == Cases::kCapacity) batches.emplace_back(game);
    WithRules(game, [&]<typename R>(R) { batches.back().Add(StonesOf<BitsOf<R>>(board), {}); });
  }
  const std::vector<Checker> checkers = BuiltInCheckers(game);
  auto check = std::ranges::find(checkers, name, &Checker::name)->check;
  // The cross-check runs the scalar loops on many boards at once, as a user's checker cannot.
  if (name == "scalar") {
    check = [checker = ScalarChecker(game)](const Cases& cases, std::span<Outcome> outcomes) {
      for (size_t i = 0; i < cases.size(); ++i) outcomes[i] = checker.Check(cases.grid(i));
    };
  }
  return [batches, check, outcomes = std::vector<Outcome>(Cases::kCapacity)]() mutable {
    for (const Cases& cases : batches) check(cases, std::span(outcomes).first(cases.size()));
  };
}

}  // namespace noughts::internal
