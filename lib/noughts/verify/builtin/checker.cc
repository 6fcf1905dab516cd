#include "noughts/verify/builtin/checker.h"

#include "noughts/checkers/all_lines.h"
#include "noughts/checkers/batch.h"
#include "noughts/checkers/masks.h"
#include "noughts/checkers/scalar.h"
#include "noughts/engine/dispatch.h"
#include "noughts/verify/builtin/referee_checker.h"

namespace noughts::internal {

std::vector<Checker> BuiltInCheckers(const Game& game) {
  const auto scalar = [checker = ScalarChecker(game)](const Cases& cases,
                                                      std::span<Outcome> outcomes) {
    for (size_t i = 0; i < cases.size(); ++i) outcomes[i] = checker.Check(cases.grid(i));
  };
  const auto all_lines = [checker = AllLines(game)](const Cases& cases,
                                                    std::span<Outcome> outcomes) {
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
  return {{.name = "scalar", .check = scalar, .one_verdict = RulesOf(game).plain_lines()},
          {.name = "all-lines", .check = all_lines},
          {.name = "bitboard", .check = bitboard},
          {.name = "incremental", .check = incremental, .needs_moves = true},
          {.name = "batch", .check = batch},
          {.name = "referee", .check = referee, .needs_moves = true}};
}

}  // namespace noughts::internal
