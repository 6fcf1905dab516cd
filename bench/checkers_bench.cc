#include "bench/baselines.h"
#include "bench/suite.h"
#include "noughts/timing/real_positions.h"

namespace noughts::bench {
namespace {

// On the same positions of 3x3 as our checkers have, and in its own form too.
template <typename Check>
Suite::Work NibbleWork(Check check) {
  const auto positions = internal::RealPositions(internal::TicTacToeRules());
  std::vector<uint16_t> x;
  std::vector<uint16_t> o;
  for (const auto& at : positions) {
    x.push_back(static_cast<uint16_t>(at.stones.x.words[0]));
    o.push_back(static_cast<uint16_t>(at.stones.o.words[0]));
  }
  std::vector<Outcome> outcomes(positions.size());
  check(x, o, outcomes);
  for (size_t i = 0; i < outcomes.size(); ++i)
    Require(outcomes[i] == positions[i].lines, "the nibble method is wrong");
  return [=]() mutable {
    check(x, o, outcomes);
    benchmark::ClobberMemory();
    return outcomes.size();
  };
}

}  // namespace

void AddCheckers(Suite& suite) {
  for (const int side : {3, 4, 15}) {
    const Game game = Must(Game::Create(side, side));
    const std::string size = SizeOf(game);
    for (const internal::Benchmark& checker : internal::CheckerBenchmarks(game))
      Suite::Add("check/" + size + checker.name.substr(checker.name.find('/')), checker);
    suite.Compare({size + " batch: speed over scalar", "check/" + size + "/scalar",
                   "check/" + size + "/batch", side < 15 ? ">= 20" : ""});
  }
  for (const auto& [name, nibble] :
       {std::pair("table", &NibbleByTable), std::pair("arithmetic", &NibbleByArithmetic)}) {
    const std::string way = name;
    Suite::Add("check/3x3/nibble-" + way, [check = nibble] { return NibbleWork(check); });
    suite.Compare({"3x3 batch: speed over the nibble method, encoded by " + way,
                   "check/3x3/nibble-" + way, "check/3x3/batch", ">= 5"});
  }
}

}  // namespace noughts::bench
