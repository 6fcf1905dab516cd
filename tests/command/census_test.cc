#include "noughts/base/instruction_set.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(CensusCommand, GivesJson) {
  const Ran ran = Shell("noughts census --method sweep,hash,count --format json");
  ASSERT_EQ(ran.exit, 0) << ran.err;
  auto json = ran.Json();
  EXPECT_EQ(json["version"], std::string(kVersion));
  EXPECT_EQ(json["misere"], false);
  EXPECT_EQ(json["methods"].dump(), R"(["sweep","hash","count"])");
  EXPECT_EQ(json["totals"].dump(),
            R"({"canonical":765,"draws":16,"games_drawn":"46080","games_o":"77904",)"
            R"("games_x":"131184","in_progress":4520,"o_wins":316,"positions":5478,"x_wins":626})");
  EXPECT_EQ(json["canonical_totals"]["x_wins"], 91);
  EXPECT_EQ(json["random_play"]["x_wins"], "737/1260");
  EXPECT_EQ(json["plies"][5]["x_wins"], 120);
}

TEST(CensusCommand, GivesTextCsvAndMarkdown) {
  EXPECT_THAT(Shell("noughts census --size 4").out, HasSubstr("9,722,011 positions"));
  EXPECT_THAT(
      Shell("noughts census --format csv").out,
      AllOf(StartsWith("ply,positions,x_wins,"), HasSubstr("\n9,78,62,0,16,0,15,81792,0,46080\n")));
  EXPECT_THAT(Shell("noughts census --misere --format markdown").out,
              StartsWith("# Census of 3x3, k=3, misère\n"));
}

TEST(CensusCommand, GivesTheSameBytesHoweverItRuns) {
  const std::string out = Shell("noughts census --size 3x5 --threads 1").out;
  EXPECT_THAT(out, HasSubstr("Census of 3x5, k=3"));
  ForEachInstructionSet([&] {
    const std::string name = internal::CurrentInstructionSet();
    const Ran ran = Shell("NOUGHTS_ISA=" + name + " noughts census --size 3x5 --threads 5");
    EXPECT_EQ(ran.out, out);
    EXPECT_THAT(ran.err, HasSubstr("with " + name));
  });
}

TEST(PositionsCommand, GivesEachFormat) {
  EXPECT_EQ(Shell("noughts positions | wc -l").out, "5478\n");
  EXPECT_EQ(Shell("noughts positions --canonical --status 'X wins' | wc -l").out, "91\n");
  EXPECT_EQ(Shell("noughts positions --size 1 --format csv").out,
            "board,ply,status,to_move,moves,canonical\n.,0,in progress,X,,.\nX,1,X wins,,1,X\n");
  EXPECT_EQ(Shell("noughts positions --ply 1 --format jsonl | grep -F .../.../..X").Json().dump(),
            R"({"board":".../.../..X","canonical":"X../.../...","moves":[9],"ply":1,)"
            R"("status":"in progress","to_move":"O"})");
  EXPECT_EQ(Shell("noughts positions --size 5 -k 4 --sample 7 --seed 2 | wc -l").out, "7\n");
}

TEST(PositionsCommand, EndsWhenItsReaderDoes) {
  const Ran ran = Shell("set -o pipefail; noughts positions --size 20 | head -n 3 | wc -l");
  EXPECT_EQ(ran.out, "3\n");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_EQ(ran.err, "");
}

TEST(PerftCommand, CountsNodesAndGames) {
  auto json = Shell("noughts perft --format json").Json();
  EXPECT_EQ(json["nodes"], 549946);
  EXPECT_EQ(json["games"], 255168);
  EXPECT_EQ(json["moves"][4]["cell"], 5);
  EXPECT_EQ(Shell("noughts perft X../.O./... --depth 2 --format json").Json()["nodes"], 1 + 7 + 42);
}

}  // namespace
}  // namespace noughts::test
