// The checker takes every proof that the search makes, and no proof of anything false.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "noughts/engine/game_rules.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tests/search/games.h"
#include "tests/search/proofs.h"

namespace noughts::test {
namespace {

using Lines = std::vector<std::string>;

std::string FaultOf(const std::string& text) { return ErrorOf(CheckProofText(text)); }

std::string FaultOf(const Lines& lines) { return FaultOf(absl::StrJoin(lines, "\n")); }

Lines ProofOf(const Position& position) { return absl::StrSplit(ProofTextOf(position), '\n'); }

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
    const std::string text = ProofTextOf(position);
    const CheckedProof checked = Must(CheckProofText(text));
    ASSERT_EQ(checked.position, position);
    ASSERT_EQ(checked.value, Must(table.Value(position))) << position.ToBoard().ToString();
    for (const Position& other : NeighboursOf(position)) {
      if (other.is_set_up() || Must(table.Value(other)) == checked.value) continue;
      ASSERT_THAT(FaultOf(ProofFor(text, other)), HasSubstr(", step "))
          << other.ToBoard().ToString();
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

// The other side plays at random, and so mostly by moves that some zone covers.
TEST_P(EachProof, APlayerThatFollowsItGetsItsValue) {
  const Game& game = GetParam();
  const Solver table = SolvedTable();
  const Folder folder;
  Random random(20);
  for (int i = 0; i < 6; ++i) {
    const Position start = RandomPosition(game, game.cells() - 10 + i, random);
    const auto proof = Must(Proof::Open(folder.Write("proof", ProofTextOf(start))));
    const Outcome value = proof->checked().value;
    for (int round = 0; round < 20; ++round) {
      const Mark prover = value == Outcome::kXWins || (value == Outcome::kDraw && round % 2 == 0)
                              ? Mark::kX
                              : Mark::kO;
      for (Position position = start; position.outcome() == Outcome::kInProgress;) {
        std::vector<Cell> moves = position.LegalMoves();
        const std::optional<Proof::Answer> answer = proof->LookUp(position, prover);
        ASSERT_TRUE(answer) << position.ToBoard().ToString();
        if (answer->pairs) break;
        ASSERT_EQ(answer->move.has_value(), position.to_move() == prover);
        if (answer->move) moves = {*answer->move};
        position = Must(position.Play(moves[random.Below(moves.size())]));
        ASSERT_GE(internal::WorthTo(prover, Must(table.Value(position))),
                  internal::WorthTo(prover, value));
      }
    }
  }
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

TEST(Proof, ThoseOfVersion2StillHold) {
  EXPECT_EQ(Must(CheckProof(DataFile("proof-v2-zones"))).value, Outcome::kOWins);
  EXPECT_EQ(Must(CheckProof(DataFile("proof-v2-margins"))).value, Outcome::kXWins);
}

TEST(Proof, ACitationMustBeOfAnEarlierPartAboutThatPosition) {
  const std::string text = R"(noughts proof 2
size 1 3 3
k 3
symmetry 3 2 1 6 5 4 9 8 7
set-up x 1 5 / 2 9
x-wins 20
zones
part 10 opponent 3 5 9 / 2 7
steps 3
1 answers pass 2 6 3
2 win 6
3 win 1
part 20 prover 1 5 / 2 9
steps 2
1 move 7 2
2 cite 10/1
done
)";
  using Change = std::vector<std::pair<absl::string_view, absl::string_view>>;
  for (const auto& [change, fault] : std::vector<std::pair<Change, const char*>>{
           {{}, "OK"},
           {{{"cite 10/1", "cite 10"}}, "part 20, step 2: no earlier part"},
           {{{"cite 10/1", "cite 20"}}, "part 20, step 2: no earlier part"},
           {{{"move 7", "move 4"}}, "part 20, step 2: no earlier part"},
           {{{"x-wins 20", "x-wins 10"}}, "the claim: no earlier part"},
           {{{"x-wins", "o-wins"}}, "the claim: no earlier part"},
           {{{"set-up x", "set-up o"}}, "the claim: no earlier part"},
           {{{"part 20", "part 10"}}, "part 10, step 1: an earlier part has that number"},
           {{{"3 win 1", "3 win 4"}}, "part 10, step 3: cell 4 does not win"},
           {{{"x 1 5 /", "x 1 5 2 /"}}, "a position has cell 2 twice"},
           {{{"2 win 6", "2 concede 4 6 3"}},
            "step 2, line 11: this kind of proof has no such step"}})
    EXPECT_THAT(FaultOf(absl::StrReplaceAll(text, change)), StartsWith(fault));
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
           {{{"proof 1", "proof 3"}},
            "it is a proof of version 3, and this Noughts reads up to 2"}})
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
  EXPECT_TRUE(absl::IsResourceExhausted(CheckProofText(text, {.memory_bytes = 20}).status()));
}

}  // namespace
}  // namespace noughts::test
