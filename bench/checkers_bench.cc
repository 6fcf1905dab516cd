#include "bench/baselines.h"
#include "bench/real_positions.h"
#include "bench/suite.h"
#include "noughts/checkers/all_lines.h"
#include "noughts/checkers/batch.h"
#include "noughts/checkers/masks.h"
#include "noughts/checkers/scalar.h"

namespace noughts::bench {
namespace {

// The same positions in each checker's own form, so that no conversion is timed.
template <typename RulesPtr>
struct Inputs {
  Inputs(const Game& game, RulesPtr game_rules)
      : rules(game_rules),
        positions(RealPositions(rules)),
        batch(game),
        batch_checker(game),
        all_lines(game) {
    for (const auto& at : positions) {
      for (int cell = 0; cell < game.cells(); ++cell) marks.push_back(at.stones.at(cell));
      batch.Add(at.stones);
      x.push_back(static_cast<uint16_t>(at.stones.x.words[0]));
      o.push_back(static_cast<uint16_t>(at.stones.o.words[0]));
    }
  }

  internal::Grid grid(size_t i) const {
    return {rules->spec(), std::span(marks).subspan(i * rules->cells(), rules->cells())};
  }

  RulesPtr rules;
  std::vector<internal::Reached<internal::BitsOf<RulesPtr>>> positions;
  std::vector<Mark> marks;
  std::vector<uint16_t> x;
  std::vector<uint16_t> o;
  internal::BoardBatch batch;
  internal::BatchChecker batch_checker;
  internal::AllLines all_lines;
};

// check(inputs, outcomes) classifies every position.
template <typename Check>
void AddChecker(const std::string& name, const Game& game, Check check) {
  Suite::Add("check/" + SizeOf(game) + "/" + name, [=] {
    return internal::WithRules(game, [&]<typename R>(R rules) -> Suite::Work {
      const auto inputs = std::make_shared<const Inputs<R>>(game, rules);
      std::vector<Outcome> outcomes(inputs->positions.size());
      check(*inputs, std::span(outcomes));
      for (size_t i = 0; i < outcomes.size(); ++i)
        Require(outcomes[i] == inputs->positions[i].lines, name + " is wrong");
      return [=]() mutable {
        check(*inputs, std::span(outcomes));
        benchmark::ClobberMemory();
        return outcomes.size();
      };
    });
  });
}

template <typename CheckOne>
auto OneByOne(CheckOne check) {
  return [=](const auto& in, std::span<Outcome> outcomes) {
    for (size_t i = 0; i < outcomes.size(); ++i) outcomes[i] = check(in, i);
  };
}

}  // namespace

void AddCheckers(Suite& suite) {
  for (const int side : {3, 4, 15}) {
    const Game game = Must(Game::Create(side, side));
    AddChecker("scalar", game, OneByOne([](const auto& in, size_t i) {
                 return internal::CheckScalar(in.grid(i));
               }));
    AddChecker("all-lines", game, [](const auto& in, std::span<Outcome> outcomes) {
      std::vector<Line> lines;
      for (size_t i = 0; i < outcomes.size(); ++i)
        outcomes[i] = in.all_lines.Find(in.grid(i), lines);
    });
    AddChecker("bitboard", game, OneByOne([](const auto& in, size_t i) {
                 return internal::CheckBitboard(in.rules, in.positions[i].stones);
               }));
    AddChecker("incremental", game, OneByOne([](const auto& in, size_t i) {
                 return internal::CheckIncremental(in.rules, in.positions[i].stones,
                                                   in.positions[i].last_move);
               }));
    AddChecker("batch", game, [](const auto& in, std::span<Outcome> outcomes) {
      in.batch_checker.Check(in.batch, outcomes);
    });
    const std::string size = SizeOf(game);
    suite.Compare({size + " batch: speed over scalar", "check/" + size + "/scalar",
                   "check/" + size + "/batch", side < 15 ? ">= 20" : ""});
  }
  for (const auto& [name, nibble] :
       {std::pair("table", &NibbleByTable), std::pair("arithmetic", &NibbleByArithmetic)}) {
    const std::string way = name;
    AddChecker("nibble-" + way, Game(),
               [check = nibble](const auto& in, std::span<Outcome> outcomes) {
                 check(in.x, in.o, outcomes);
               });
    suite.Compare({"3x3 batch: speed over the nibble method, encoded by " + way,
                   "check/3x3/nibble-" + way, "check/3x3/batch", "> 1"});
  }
}

}  // namespace noughts::bench
