// What holds under every kind of rules. The figures come from a walk by Position::Play alone.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <thread>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/crosscheck/builtin/verify.h"
#include "noughts/engine/outcome.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

std::vector<Game> GamesOfEachKind() {
  using Sets = std::vector<std::vector<int>>;
  std::vector<Game> games;
  for (const Rules& rules : std::vector<Rules>{
           {.rows = 3, .cols = 3, .gravity = true},
           {.maker_breaker = true},
           {.rows = 2, .cols = 4, .k = 2, .exact = true, .maker_breaker = true},
           {.rows = 3, .cols = 3, .gravity = true, .maker_breaker = true},
           {.rows = 2, .cols = 4, .k = 3, .gravity = true, .wrap = true, .misere = true},
           {.rows = 4, .cols = 2, .k = 2, .gravity = true, .exact = true},
           {.rows = 2, .cols = 4, .k = 3, .wrap = true},
           {.rows = 2, .cols = 4, .k = 2, .exact = true},
           {.rows = 1, .cols = 8, .k = 3, .wrap = true, .exact = true},
           {.rows = 2, .cols = 2, .layers = 2, .misere = true},
           {.rows = 1, .cols = 3, .layers = 3, .k = 3},
           {.rows = 2, .cols = 4, .shape = "XX/X."},
           {.rows = 3, .cols = 3, .shape = "X.X/.X.", .gravity = true},
           {.rows = 2, .cols = 4, .lines = Sets{{1, 2, 7}, {3, 8}, {2, 4, 5, 6}}}})
    games.push_back(Must(Game::FromRules(rules)));

  Random random(13);
  const auto coin = [&] { return random.Below(2) == 0; };
  while (games.size() < 33) {
    const auto side = [&](int most) { return 1 + static_cast<int>(random.Below(most)); };
    const absl::StatusOr<Game> game = Game::FromRules({.rows = side(4),
                                                       .cols = side(5),
                                                       .layers = side(2),
                                                       .k = 1 + side(2),
                                                       .gravity = coin(),
                                                       .wrap = coin(),
                                                       .exact = coin(),
                                                       .misere = coin()});
    if (game.ok() && game->cells() >= 5 && game->cells() <= 8) games.push_back(*game);
  }
  return games;
}

// Every position of a game, by its board, with its value and the games that go on from it.
class GameGraph {
 public:
  struct Node {
    Position position;
    Outcome value;
    uint64_t games;
    double x_chance;
  };

  explicit GameGraph(const Game& game) : root_(&Visit(Position(game))) {}

  const std::map<std::string, Node>& nodes() const { return nodes_; }
  const Node& root() const { return *root_; }

 private:
  const Node& Visit(const Position& position) {
    const std::string key = position.ToBoard().ToString();
    if (const auto found = nodes_.find(key); found != nodes_.end()) return found->second;
    const std::vector<Cell> moves = position.LegalMoves();
    Node node = {position, position.outcome(), moves.empty() ? 1U : 0U,
                 position.outcome() == Outcome::kXWins ? 1.0 : 0.0};
    std::vector<Outcome> values;
    for (const Cell cell : moves) {
      const Node& child = Visit(Must(position.Play(cell)));
      values.push_back(child.value);
      node.games += child.games;
      node.x_chance += child.x_chance / static_cast<double>(moves.size());
    }
    const auto worth = [&](Outcome value) { return internal::WorthTo(position.to_move(), value); };
    if (!moves.empty()) node.value = std::ranges::max(values, {}, worth);
    return nodes_.emplace(key, node).first->second;
  }

  std::map<std::string, Node> nodes_;
  const Node* root_;
};

class Laws : public testing::TestWithParam<Game> {
 protected:
  Laws() : trace_(__FILE__, __LINE__, GetParam().ToString()), graph_(GetParam()) {}

  const GameGraph& graph() const { return graph_; }

  static std::vector<Method> SolveMethods() {
    return {Must(TakeCensus(GetParam())).methods[0], Method::kHash};
  }

 private:
  testing::ScopedTrace trace_;
  GameGraph graph_;
};

TEST_P(Laws, EveryMethodCountsThePositionsThatMovesReach) {
  std::set<std::string> classes;
  for (const auto& [board, node] : graph().nodes())
    classes.insert(node.position.Canonical().ToBoard().ToString());
  std::vector<Method> methods = SolveMethods();
  if (!GetParam().rules().gravity && !GetParam().rules().maker_breaker)
    methods.push_back(Method::kCount);

  const Census census = Must(TakeCensus(GetParam(), methods));
  EXPECT_EQ(census.totals.positions.total(), graph().nodes().size());
  EXPECT_EQ(census.totals.canonical.total(), classes.size());
  EXPECT_EQ(census.totals.games.total(), graph().root().games);
  const auto [numerator, denominator] = census.random_play.x_wins;
  EXPECT_NEAR(static_cast<double>(numerator) / static_cast<double>(denominator),
              graph().root().x_chance, 1e-12);
  EXPECT_EQ(AllPositions(GetParam()).size(), graph().nodes().size());
  EXPECT_EQ(AllPositions(GetParam(), {.canonical = true}).size(), classes.size());
  EXPECT_EQ(AllPositions(GetParam(), {.outcome = Outcome::kOWins}).size(),
            census.totals.positions.o_wins);
}

TEST_P(Laws, PerftAndPlayoutsPlayTheSameGames) {
  constexpr uint64_t kGames = 20'000;
  const Position start(GetParam());
  ForEachInstructionSet([&] {
    EXPECT_EQ(Must(WalkTree(start)).tree.games, graph().root().games);
    const Tally played = RandomPlayouts(start, kGames, 1);
    EXPECT_NEAR(static_cast<double>(played.x_wins) / kGames, graph().root().x_chance,
                2.5 / std::sqrt(kGames));
  });
}

TEST_P(Laws, ABoardIsAPositionOnlyIfMovesReachIt) {
  ForEachBoard(GetParam(), [&](const Board& board) {
    const absl::StatusOr<Position> position = Position::FromBoard(board);
    ASSERT_EQ(position.ok(), graph().nodes().contains(board.ToString())) << board.ToString();
    if (!position.ok()) return;
    Position replayed(GetParam());
    for (const Cell cell : position->Moves()) replayed = Must(replayed.Play(cell));
    ASSERT_EQ(replayed, *position) << board.ToString();
    ASSERT_EQ(Classify(board), position->outcome()) << board.ToString();
  });
}

TEST_P(Laws, ABoardIsReadAsItIsWritten) {
  size_t count = 0;
  for (const auto& [board, node] : graph().nodes()) {
    if (count++ % 97 != 0) continue;
    ASSERT_EQ(Must(ParseBoardOf(GetParam(), board)), node.position.ToBoard());
  }
}

TEST_P(Laws, SearchesSolvesAndTablesGiveTheValuesOfMinimax) {
  std::vector<Position> positions;
  std::vector<Outcome> values;
  for (const auto& [board, node] : graph().nodes()) {
    positions.push_back(node.position);
    values.push_back(node.value);
  }
  const Solver solver(GetParam());
  SearchOnly search(GetParam());
  for (size_t i = 0; i < positions.size(); i += 7) {
    const Analysis analysis = Must(solver.Analyze(positions[i]));
    ASSERT_EQ(analysis.value, values[i]);
    const Analysis searched = search.Prove(positions[i], true);
    ASSERT_EQ(searched.value, values[i]);
    ASSERT_EQ(searched.plies_to_end, analysis.plies_to_end);
  }
  EXPECT_EQ(Must(Solver(GetParam()).Values(positions)), values);

  const Folder folder;
  const std::string path = folder.path() + "/table";
  for (const Method method : SolveMethods()) {
    EXPECT_EQ(Must(Solve(GetParam(), {{method}, path})).start.value, graph().root().value);
    const Solver table = Must(Solver::Open(path));
    EXPECT_EQ(table.game(), GetParam());
    const std::jthread other([&] { EXPECT_EQ(Must(table.Values(positions)), values); });
    EXPECT_EQ(Must(table.Values(positions)), values);
    EXPECT_THAT(ErrorOf(table.Value(Position(Game()))), HasSubstr("the table is for another game"));
  }
}

TEST_P(Laws, TheCheckersAgree) {
  const bool gravity = GetParam().rules().gravity;
  const internal::VerifyOptions options = {
      .domain = gravity ? internal::Domain::kReachable : internal::Domain::kAll,
      .first = Starter::kEither};
  const auto result =
      internal::Verify(GetParam(), internal::BuiltInCheckers(GetParam()), options, {});
  ASSERT_EQ(absl::IsUnimplemented(result.status()), GetParam().rules().maker_breaker);
  if (!result.ok()) return;
  const internal::Verification& verification = *result;
  EXPECT_THAT(verification.findings, IsEmpty());
  EXPECT_TRUE(verification.AgreesWithCensus());
}

INSTANTIATE_TEST_SUITE_P(EachKind, Laws, testing::ValuesIn(GamesOfEachKind()));

}  // namespace
}  // namespace noughts::test
