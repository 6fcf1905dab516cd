#include "noughts/crosscheck/builtin/verify.h"

#include <algorithm>
#include <cstring>

#include "noughts/checkers/all_lines.h"
#include "noughts/checkers/batch.h"
#include "noughts/checkers/masks.h"
#include "noughts/checkers/scalar.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {
namespace {

template <typename Check>
void CheckManyAtOnce(const Cases& cases, std::span<Outcome> outcomes, const Check& check) {
  for (size_t first = 0; first < cases.size(); first += kManyBoards) {
    const ManyMarks found = check(cases.grids(first));
    std::memcpy(&outcomes[first], &found, std::min(kManyBoards, cases.size() - first));
  }
}

}  // namespace

std::vector<Checker> BuiltInCheckers(const Game& game) {
  const bool plain = RulesOf(game).plain_lines();
  const auto scalar = [plain, checker = ScalarChecker(game)](const Cases& cases,
                                                             std::span<Outcome> outcomes) {
    if (plain) return CheckManyAtOnce(cases, outcomes, CheckScalarOnMany);
    for (size_t i = 0; i < cases.size(); ++i) outcomes[i] = checker.Check(cases.grid(i));
  };
  const auto all_lines = [plain, checker = AllLines(game)](const Cases& cases,
                                                           std::span<Outcome> outcomes) {
    if (plain)
      return CheckManyAtOnce(cases, outcomes,
                             [&](const ManyGrids& grids) { return checker.FindOnMany(grids); });
    std::vector<Line> lines;
    for (size_t i = 0; i < cases.size(); ++i) outcomes[i] = checker.Find(cases.grid(i), lines);
  };
  const auto bitboard = [game](const Cases& cases, std::span<Outcome> outcomes) {
    WithRules(game, [&]<typename R>(R rules) {
      for (size_t i = 0; i < cases.size(); ++i) {
        outcomes[i] = CheckBitboard(rules, cases.stones<BitsOf<R>>(i));
      }
    });
  };
  const auto incremental = [game](const Cases& cases, std::span<Outcome> outcomes) {
    WithRules(game, [&]<typename R>(R rules) {
      for (size_t i = 0; i < cases.size(); ++i) {
        outcomes[i] =
            CheckIncremental(rules, cases.stones<BitsOf<R>>(i), cases.history(i).last_move);
      }
    });
  };
  const auto batch = [checker = BatchChecker(game)](const Cases& cases,
                                                    std::span<Outcome> outcomes) {
    checker.Check(cases.batch(), outcomes);
  };
  const auto referee = [game](const Cases& cases, std::span<Outcome> outcomes) {
    CheckByReferee(game, cases, outcomes);
  };
  return {{.name = "scalar", .check = scalar, .one_verdict = plain},
          {.name = "all-lines", .check = all_lines},
          {.name = "bitboard", .check = bitboard},
          {.name = "incremental", .check = incremental, .needs_moves = true},
          {.name = "batch", .check = batch},
          {.name = "referee", .check = referee, .needs_moves = true}};
}

}  // namespace noughts::internal
