// The checker takes every proof that the search makes, and no proof of anything false.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "noughts/engine/game_rules.h"
#include "noughts/proof/check_proof.h"
#include "noughts/search/proof_number.h"
#include "tests/search/games.h"

namespace noughts::test {
namespace {

using internal::ProofFile;

absl::StatusOr<ProofFile> ReadText(const std::string& text, uint64_t most_bytes = 1 << 30) {
  return internal::ReadProofFile([&](std::string& more) { return more += text, false; },
                                 most_bytes);
}

std::string FaultOf(const std::string& text) {
  const absl::StatusOr<ProofFile> file = ReadText(text);
  return ErrorOf(file.ok() ? internal::CheckProof(*file, {}) : file.status());
}

std::string ProofOf(const Position& position) {
  NoLimit time;
  return *Must(internal::FindProof(position, 2, 1 << 28, time.watch));
}

Outcome ClaimOf(const ProofFile& file) {
  return std::array{Outcome::kXWins, Outcome::kOWins, Outcome::kDraw}[static_cast<int>(file.claim)];
}

class EachProof : public GameTest {};

// A position with one stone moved is where a zone that is too small would show.
TEST_P(EachProof, HoldsForItsPositionAndForNoNeighbourOfAnotherValue) {
  const Game& game = GetParam();
  const Solver table = SolvedTable();
  internal::Random random(17);
  int refused = 0;
  for (int i = 0; i < 16; ++i) {
    const Position position = RandomPosition(game, game.cells() - 10 + i % 8, random);
    ProofFile file = Must(ReadText(ProofOf(position)));
    ASSERT_EQ(ErrorOf(internal::CheckProof(file, {})), "OK") << position.ToBoard().ToString();
    ASSERT_EQ(ClaimOf(file), Must(table.Value(position))) << position.ToBoard().ToString();

    for (int& move : file.moves) {
      const int own = move;
      for (move = 0; move < game.cells(); ++move) {
        absl::StatusOr<Position> other = Position(game);
        for (const int cell : file.moves)
          other = other.ok() ? other->Play(internal::SpecOf(game).CellAt(cell)) : other;
        if (!other.ok() || Must(table.Value(*other)) == ClaimOf(file)) continue;
        ASSERT_NE(ErrorOf(internal::CheckProof(file, {})), "OK") << other->ToBoard().ToString();
        ++refused;
      }
      move = own;
    }
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Proof, EachProof, testing::ValuesIn(GamesToSearch()));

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
  const ProofFile right = Must(ReadText(kDoubleThreat));
  for (const int step : {0, 2, 3}) {
    const size_t item = right.steps[step].first_item;
    for (int cell = 0; cell < 9; ++cell) {
      ProofFile file = right;
      const int own = std::exchange(file.items[item].cell, cell);
      if (own == cell) continue;
      EXPECT_THAT(ErrorOf(internal::CheckProof(file, {})), StartsWith("step "))
          << item << " " << cell;
    }
  }
}

TEST(Proof, NoStepOfADrawCanBeLeftOutOrCutShort) {
  const ProofFile right = Must(ReadText(ReadFile(DataFile("proof-v1"))));
  ASSERT_EQ(ErrorOf(internal::CheckProof(right, {})), "OK");
  for (size_t step = 0; step < right.steps.size(); ++step) {
    ProofFile file = right;
    const bool answers = file.steps[step].kind == ProofFile::Kind::kAnswers;
    if (answers) --file.steps[step].items;
    if (!answers) file.steps[step].kind = ProofFile::Kind::kEnd;
    EXPECT_THAT(ErrorOf(internal::CheckProof(file, {})), StartsWith("step ")) << step;
  }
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
  const auto endless = [](std::string& more) { return more += std::string(4096, '1'), true; };
  EXPECT_EQ(ErrorOf(internal::ReadProofFile(endless, 1 << 30)), "line 1: it is too long");
  EXPECT_THAT(ErrorOf(ReadText(text, 100)), HasSubstr("--memory"));
}

}  // namespace
}  // namespace noughts::test
