#include "tests/support/truth.h"

#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"
#include "tests/support/support.h"

namespace noughts::test {

std::vector<Truth> Truths(int least, int most) {
  std::vector<Truth> truths;
  for (const auto line : absl::StrSplit(kTruthFigures, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> words = absl::StrSplit(line, ' ');
    if (words[0] == "game") {
      const Game game =
          MakeGame(std::stoi(words[1]), std::stoi(words[2]), std::stoi(words[3]), words[4] == "1");
      truths.push_back({game, words[5], {}});
    } else {
      truths.back().plies.push_back(words);
    }
  }
  std::erase_if(truths, [&](const Truth& truth) {
    return truth.game.cells() < least || truth.game.cells() > most;
  });
  EXPECT_FALSE(truths.empty());
  return truths;
}

void ExpectSolution(const Solution& solution, const Truth& truth) {
  SCOPED_TRACE(truth.game.ToString());
  const std::string value(
      solution.start.value == Outcome::kDraw ? "D" : ToString(solution.start.value).substr(0, 1));
  EXPECT_THAT(truth.value, testing::AnyOf(value, "?"));
  ASSERT_EQ(solution.plies.size(), truth.plies.size());
  for (size_t ply = 0; ply < truth.plies.size(); ++ply) {
    const std::vector<std::string>& known = truth.plies[ply];
    if (known.size() < 11) continue;
    const MoverCounts& counts = solution.plies[ply];
    EXPECT_THAT(std::vector(known.begin() + 8, known.end()),
                ElementsAre(std::to_string(counts.wins), std::to_string(counts.draws),
                            std::to_string(counts.loses)));
  }
}

void ExpectCensus(const Census& census, const Truth& truth) {
  ASSERT_EQ(census.plies.size(), truth.plies.size()) << truth.game.ToString();
  for (size_t ply = 0; ply < truth.plies.size(); ++ply) {
    const auto& [positions, canonical, games] = census.plies[ply];
    const std::vector<absl::uint128> got = {
        positions.x_wins,  positions.o_wins, positions.draws, positions.in_progress,
        canonical.total(), games.x_wins,     games.o_wins,    games.draws};
    for (size_t i = 0; i < got.size(); ++i) {
      if (truth.plies[ply][i] == "?") continue;
      EXPECT_EQ(internal::Decimal(got[i]), truth.plies[ply][i])
          << truth.game.ToString() << ", ply " << ply << ", figure " << i;
    }
  }
}

}  // namespace noughts::test
