// The checker takes every proof that the search makes, and no proof of anything false.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "noughts/engine/game_rules.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/search/searcher.h"
#include "tests/search/games.h"

namespace noughts::test {
namespace {

using Lines = std::vector<std::string>;

std::string FaultOf(const std::string& text) { return ErrorOf(CheckProofText(text)); }

std::string FaultOf(const Lines& lines) { return FaultOf(absl::StrJoin(lines, "\n")); }

Lines ProofOf(const Position& position) {
  NoLimit time;
  return absl::StrSplit(*Must(internal::FindProof(position, 2, 1 << 28, time.watch)), '\n');
}

Lines::iterator LineOf(Lines& lines, const std::string& start) {
  return std::ranges::find_if(lines,
                              [&](const std::string& line) { return line.starts_with(start); });
}

class EachProof : public GameTest {};

// A position with one stone moved is where a zone that is too small would show.
TEST_P(EachProof, HoldsForItsPositionAndForNoNeighbourOfAnotherValue) {
  const Game& game = GetParam();
  const Solver table = SolvedTable();
  Random random(17);
  int refused = 0;
  for (int i = 0; i < 16; ++i) {
    const Position position = RandomPosition(game, game.cells() - 10 + i % 8, random);
    Lines lines = ProofOf(position);
    const CheckedProof checked = Must(CheckProofText(absl::StrJoin(lines, "\n")));
    ASSERT_EQ(checked.position, position);
    ASSERT_EQ(checked.value, Must(table.Value(position))) << position.ToBoard().ToString();

    std::vector<Cell> moves = position.Moves();
    for (Cell& move : moves) {
      const Cell own = move;
      for (int cell = 0; cell < game.cells(); ++cell) {
        move = internal::SpecOf(game).CellAt(cell);
        absl::StatusOr<Position> other = Position(game);
        std::string& header = *LineOf(lines, "moves") = "moves";
        for (const Cell each : moves) {
          other = other.ok() ? other->Play(each) : other;
          absl::StrAppend(&header, " ", internal::SpecOf(game).IndexOf(each) + 1);
        }
        if (!other.ok() || Must(table.Value(*other)) == checked.value) continue;
        ASSERT_NE(FaultOf(lines), "OK") << other->ToBoard().ToString();
        ++refused;
      }
      move = own;
    }
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Proof, EachProof, testing::ValuesIn(GamesToSearch()));

// The checker finds the winning sets and the symmetries in its own way.
TEST(Proof, EndsEveryGameWhereTheEngineDoes) {
  std::vector<Game> games = GamesToSearch();
  for (const Rules& rules :
       std::vector<Rules>{{.rows = 1, .cols = 6, .k = 1, .exact = true},
                          {.rows = 3, .cols = 3, .k = 1, .wrap = true, .exact = true},
                          {.rows = 2, .cols = 2, .k = 2, .wrap = true},
                          {.rows = 3, .cols = 4, .layers = 3, .k = 3, .wrap = true, .exact = true},
                          {.rows = 3, .cols = 3, .layers = 3, .shape = "XX/X.//../X."},
                          {.rows = 4, .cols = 5, .shape = "X.#/_x.", .wrap = true},
                          {.rows = 9, .cols = 11, .k = 4, .gravity = true, .exact = true},
                          {.rows = 20, .cols = 20, .k = 5, .misere = true}})
    games.push_back(Must(Game::FromRules(rules)));
  Random random(5);
  for (const Game& game : games) {
    for (int round = 0; round < (game.cells() > 30 ? 3 : 30); ++round) {
      Position position(game);
      for (auto moves = position.LegalMoves(); !moves.empty(); moves = position.LegalMoves())
        position = Must(position.Play(moves[random.Below(moves.size())]));
      const auto checked = CheckProofText(absl::StrJoin(ProofOf(position), "\n"));
      ASSERT_EQ(ErrorOf(checked), "OK") << game.ToString() << position.ToBoard().ToString();
      EXPECT_EQ(checked->value, position.outcome());
    }
  }
}

// From XO./.X./..O, X plays 7, and then wins at 4 or at 3.
constexpr const char* kDoubleThreat = R"(noughts proof 1
size 1 3 3
k 3
moves 1 2 5 9
x-wins 1
steps 4
1 move 7 2
2 answers pass 3 4 4
3 win 4
4 win 3
done
)";

TEST(Proof, AnyOtherMoveOfTheProversFails) {
  ASSERT_EQ(FaultOf(kDoubleThreat), "OK");
  for (const std::string step : {"1 move 7", "3 win 4", "4 win 3"}) {
    for (char cell = '1'; cell <= '9'; ++cell) {
      if (cell == step.back()) continue;
      const std::string other = step.substr(0, step.size() - 1) + cell;
      EXPECT_THAT(FaultOf(absl::StrReplaceAll(kDoubleThreat, {{step, other}})), StartsWith("step "))
          << other;
    }
  }
}

void ExpectEveryStepIsNeeded(Lines right) {
  ASSERT_EQ(FaultOf(right), "OK");
  for (size_t i = LineOf(right, "steps") + 1 - right.begin(); right[i] != "done"; ++i) {
    Lines words = absl::StrSplit(right[i], ' ');
    words.resize(words[1] == "answers" ? words.size() - 2 : 1);
    if (words.size() == 1) words.emplace_back("end");
    Lines lines = right;
    lines[i] = absl::StrJoin(words, " ");
    EXPECT_THAT(FaultOf(lines), StartsWith("step ")) << lines[i];
  }
}

TEST(Proof, NoStepOfADrawCanBeLeftOutOrCutShort) {
  ExpectEveryStepIsNeeded(absl::StrSplit(ReadFile(DataFile("proof-v1")), '\n'));
}

TEST(Proof, AWinByThreesHoldsOnMoreThan64Cells) {
  const Game game = Must(Game::Named("gomoku"));
  Lines lines = ProofOf(Must(ParseMoves(game, "g9 a1 h9 a15 i8 o1 i7 o15")));
  ExpectEveryStepIsNeeded(lines);
  // With four in the top row, O wins first.
  *LineOf(lines, "moves") = "moves 97 5 98 6 114 7 129 8";
  EXPECT_THAT(FaultOf(lines), StartsWith("step "));
}

// An extra stone may then hurt its owner, so a pass does not stand for the opponent's other moves.
TEST(Proof, UnderSomeRulesOnlyAWinAtOnceAnswersAPass) {
  const auto fault = [](const std::string& rule) {
    return FaultOf(
        absl::StrCat("noughts proof 1\nsize 1 1 9\nk 3\n", rule,
                     "\nmoves 5\nx-wins 1\nsteps 3\n1 answers pass 2\n2 move 4 3\n3 end\ndone"));
  };
  EXPECT_EQ(fault(""), "step 3: the game is not over");
  for (const char* rule : {"gravity", "exact", "misere"})
    EXPECT_EQ(fault(rule), "step 1: under these rules, only a win at once answers a pass") << rule;
}

TEST(Proof, ARuleThatTheCheckerDoesNotKnowIsRefused) {
  EXPECT_EQ(FaultOf(absl::StrReplaceAll(kDoubleThreat, {{"k 3\n", "k 3\nrenju\n"}})),
            "line 4: expected 'moves'");
}

TEST(Proof, NamesTheFirstFault) {
  using Change = std::vector<std::pair<absl::string_view, absl::string_view>>;
  for (const auto& [change, fault] : std::vector<std::pair<Change, const char*>>{
           {{{"4 win 3", "4 win 6"}}, "step 4: cell 6 does not win"},
           {{{"3 win 4", "3 pairs"}}, "step 3: pairs cannot show a win"},
           {{{"x-wins", "o-wins"}}, "step 1: it is the other side's move"},
           {{{"1 2 5 9", "1 2 5 5"}}, "move 4 of the position is illegal"},
           {{{"1 2 5 9", "1 8 5 9"}}, "OK"},
           {{{"1 2 5 9", "1 6 5 9"}}, "step 2: cell 3 has no answer"},
           {{{"k 3\n", "k 3\nmisere\n"}}, "step 3: cell 4 does not win"},
           {{{"k 3\n", "k 3\nsymmetry 2 1 3 4 5 6 7 8 9\n"}}, "symmetry 1 does not keep the rules"},
           {{{"3 4 4", "3 4 3"}}, "step 4: nothing links to it"},
           {{{"3 4 4", "3 4 4 6 4"}}, "step 4: it is given for two positions"},
           {{{"move 7 2", "move 7 1"}}, "step 1, line 7: expected a step from 2 to 4"},
           {{{"steps 4", "steps 4000000000"}}, "step 5, line 11: expected the number 5"},
           {{{"4 win 3\ndone\n", ""}}, "step 4, line 9: the file ends here, so it has been cut"},
           {{{"done\n", "done\ndone\n"}}, "line 12: there is more after 'done'"},
           {{{"proof 1", "proof 2"}},
            "it is a proof of version 2, and this Noughts reads up to 1"}})
    EXPECT_EQ(FaultOf(absl::StrReplaceAll(kDoubleThreat, change)), fault);
}

TEST(Proof, PairsMustHoldEveryLine) {
  const auto fault = [](const std::string& rules, const std::string& pairs) {
    return FaultOf(absl::StrCat("noughts proof 1\nsize 1 1 5\n", rules,
                                "\nmoves\ndraw 1 2\nsteps 2\n1 pairs ", pairs, "\n2 pairs ", pairs,
                                "\ndone"));
  };
  EXPECT_EQ(fault("k 3", ""), "OK");
  EXPECT_EQ(fault("line 1 2\nline 3 4", "1 2 3 4"), "OK");
  EXPECT_THAT(fault("line 1 2\nline 3 4", ""), HasSubstr("a half or more"));
  EXPECT_THAT(fault("line 1 2\nline 2 3", "1 2"), HasSubstr("a half or more"));
  EXPECT_THAT(fault("line 1 2\nline 2 3", "1 2 2 3"),
              HasSubstr("cell 2 is taken, or paired twice"));
  EXPECT_THAT(fault("k 3\nmisere", "2 3"), HasSubstr("pairs cannot hold it"));
}

TEST(Proof, EveryCutAndAnythingOversizedIsRefused) {
  const std::string text = kDoubleThreat;
  for (size_t size = 0; size + 1 < text.size(); ++size)
    EXPECT_NE(FaultOf(text.substr(0, size)), "OK") << size;
  EXPECT_EQ(FaultOf(std::string(1 << 22, '1')), "line 1: it is too long");
  EXPECT_TRUE(absl::IsResourceExhausted(CheckProofText(text, {.memory_bytes = 50}).status()));
}

}  // namespace
}  // namespace noughts::test
