#include <string>

#include "noughts/solve/methods.h"
#include "noughts/solve/solve.h"
#include "noughts/table/endgame.h"
#include "noughts/table/table_reader.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

// A letter for the value of each position in progress, or else the error.
std::string ValuesIn(const std::string& path, const std::vector<Position>& positions) {
  const auto table = internal::TableReader::Open(path);
  if (!table.ok()) return ErrorOf(table);
  std::string values;
  for (const Position& position : positions) {
    const absl::StatusOr<Outcome> value = (*table)->Value(position);
    if (!value.ok()) return ErrorOf(value);
    values += ToString(*value).front();
  }
  return values;
}

TEST(Table, Version1StillOpens) {
  const std::string values =
      ValuesIn(DataFile("3x3-v1.table"), AllPositions(Game(), {.outcome = Outcome::kInProgress}));
  EXPECT_EQ(std::ranges::count(values, 'X'), 2310);
  EXPECT_EQ(std::ranges::count(values, 'O'), 1158);
  EXPECT_EQ(std::ranges::count(values, 'd'), 1052);
}

TEST(Table, Versions2And3StillOpen) {
  for (const auto& [file, rules] :
       {std::pair("3x3-wrap-v2.table", Rules{.wrap = true}),
        std::pair("2x3-breaker-v3.table", Rules{.rows = 2, .cols = 3, .maker_breaker = true}),
        std::pair("3x3-corner-gravity-v2.table", Rules{.shape = "XX/X.", .gravity = true})}) {
    const Game game = Must(Game::FromRules(rules));
    const Solver table = Must(Solver::Open(DataFile(file)));
    ASSERT_EQ(table.game(), game);
    const std::vector<Position> positions = AllPositions(game);
    EXPECT_EQ(Must(table.Values(positions)), Must(Solver(game).Values(positions)));
  }
}

TEST(Table, TheSearchForLatePliesAgreesWithTheSweep) {
  for (const Rules& rules :
       {Rules{.rows = 3, .cols = 4, .k = 3}, Rules{.rows = 3, .cols = 4, .k = 4},
        Rules{.rows = 3, .cols = 4, .shape = "X./X./XX"},
        Rules{.rows = 2, .cols = 5, .k = 3, .wrap = true},
        Rules{.lines = {{{1, 2}, {3, 4, 5, 6}, {2, 6, 9}}}}}) {
    const std::vector<Position> positions =
        AllPositions(Must(Game::FromRules(rules)), {.outcome = Outcome::kInProgress});
    const std::vector<Analysis> swept = Must(internal::AnalyzeBySweep(positions, false, {}));
    for (size_t i = 0; i < positions.size(); ++i)
      ASSERT_EQ(internal::ValueOfEndgame(positions[i]), swept[i].value)
          << positions[i].ToBoard().ToString();
  }
}

TEST(Table, OneThatLeavesLatePliesToTheSearchStillOpens) {
  const Game game = MakeGame(3, 5, 3);
  const std::vector<Position> positions =
      AllPositions(game, {.ply = 0, .outcome = Outcome::kInProgress, .last_ply = 4});
  const auto table = Must(internal::TableReader::Open(DataFile("3x5-searched-v2.table")));
  ASSERT_EQ(table->last_ply(), game.cells());
  const std::vector<Outcome> values = Must(Solver(game).Values(positions));
  for (size_t i = 0; i < positions.size(); ++i)
    ASSERT_EQ(Must(table->Value(positions[i])), values[i]);
}

TEST(Table, DoesNotDependOnThreadsOrVectors) {
  const Folder folder;
  const std::string path = folder.path() + "/table";
  const Game game = MakeGame(3, 6, 4);
  Must(Solve(game, {.save = path}, {.threads = 1}));
  const std::string bytes = ReadFile(path);
  ForEachInstructionSet([&] {
    Must(Solve(game, {.save = path}, {.threads = 3}));
    EXPECT_TRUE(ReadFile(path) == bytes);
  });
}

TEST(Table, NoDamageGivesAWrongValue) {
  const Folder folder;
  const Game game = MakeGame(2, 2, 2);
  const std::vector<Position> positions = AllPositions(game, {.outcome = Outcome::kInProgress});
  const std::string path = folder.path() + "/table";
  Must(Solve(game, {.save = path}));
  const std::string bytes = ReadFile(path);
  const std::string right = ValuesIn(path, positions);
  ASSERT_EQ(right.size(), positions.size());
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
    EXPECT_THAT(ValuesIn(folder.Write("table", damaged), positions),
                testing::AnyOf(right, StartsWith(path + ": ")));
  }
  EXPECT_THAT(ValuesIn(folder.Write("table", bytes.substr(0, 99)), positions),
              HasSubstr("cut short"));
  EXPECT_THAT(ValuesIn(folder.Write("table", "board,move\nX........,5\n"), positions),
              HasSubstr("not a Noughts table"));
  std::string newer = bytes;
  newer[8] = 99;
  EXPECT_THAT(ValuesIn(folder.Write("table", newer), positions),
              HasSubstr("newer format version 99"));
}

}  // namespace
}  // namespace noughts::test
