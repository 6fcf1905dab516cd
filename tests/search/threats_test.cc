// The search for wins by threats is held to the sweep and to the complete search, and its proofs to
// the checker. The checker's margins are held to those two in turn.

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "noughts/base/new_file.h"
#include "noughts/search/dfpn/prover.h"
#include "noughts/search/part_text.h"
#include "noughts/search/turns.h"
#include "tests/search/proofs.h"

namespace noughts::test {
namespace {

// The proof that this search alone makes in so many steps, or "".
std::string ProofByThreats(const Position& position, Mark attacker, uint64_t steps,
                           uint64_t bytes = 1 << 26) {
  const Folder folder;
  const auto scratch = Must(internal::NewFile::Create(folder.path() + "/parts"));
  internal::Journal journal(Must(internal::File::Share(scratch.file().descriptor())), {});
  internal::WinSearch search(internal::RulesOf(position.game()), 1, bytes, &journal);
  NoLimit time;
  const auto result = search.Run(internal::Turns::StonesFor(position, attacker),
                                 attacker == position.to_move(), time.watch, steps);
  if (!result.won) return "";
  std::string text =
      internal::ProofHead(position, internal::WinFor(attacker), {&result.proof, 1}, true);
  const auto append = [&](std::string_view part) {
    text += part;
    return absl::OkStatus();
  };
  EXPECT_TRUE(journal.WriteParts({&result.proof, 1}, append).ok());
  return text + "done\n";
}

bool WinsByCompleteSearch(internal::Prover& prover, const Position& position, Mark attacker) {
  NoLimit time;
  return prover.Wins(position, attacker, position.game().cells(), time.watch)->wins;
}

TEST(Threats, FindOnlyWinsOfTheSweepAndNearlyAllOfThem) {
  for (const Rules& rules :
       {Rules{.rows = 4, .cols = 5, .k = 4}, Rules{.rows = 4, .cols = 5, .k = 4, .wrap = true},
        Rules{.rows = 2, .cols = 9, .k = 4, .wrap = true}}) {
    const Game game = Must(Game::FromRules(rules));
    const Folder folder;
    Must(Solve(game, {.save = folder.path() + "/table"}));
    const Solver table = Must(Solver::Open(folder.path() + "/table"));
    Random random(21);
    int wins = 0;
    int found = 0;
    for (int i = 0; i < 60; ++i) {
      const Position position = RandomPosition(game, 3 + i % 12, random);
      for (const Mark attacker : {Mark::kX, Mark::kO}) {
        const bool won = Must(table.Value(position)) == internal::WinFor(attacker);
        const std::string proof = ProofByThreats(position, attacker, won ? 3000 : 100);
        wins += won ? 1 : 0;
        if (proof.empty()) continue;
        ++found;
        ASSERT_TRUE(won) << position.ToBoard().ToString();
        ASSERT_EQ(ErrorOf(CheckProofText(proof)), "OK") << position.ToBoard().ToString();
      }
    }
    EXPECT_GT(found, wins * 8 / 10) << game.ToString();
  }
}

// A proof that holds for a board with one stone moved must still be of a true win.
TEST(Threats, MarginsAcceptNoFalseWin) {
  int held = 0;
  int refused = 0;
  int conceding = 0;
  for (const Rules& rules :
       {Rules{.rows = 6, .cols = 6, .k = 4}, Rules{.rows = 7, .cols = 7, .k = 5},
        Rules{.rows = 6, .cols = 6, .k = 5, .wrap = true},
        Rules{.rows = 5, .cols = 5, .k = 4, .maker_breaker = true}}) {
    const Game game = Must(Game::FromRules(rules));
    const auto prover = Must(internal::Prover::Create(game, 1, 1 << 26, nullptr));
    Random random(22);
    for (int i = 0, proofs = 0; i < 400 && proofs < 4; ++i) {
      const Position position = RandomSetUp(game, game.cells() / 3, random);
      const std::string proof = ProofByThreats(position, Mark::kX, 3);
      if (proof.find(" answers") == std::string::npos) continue;
      ++proofs;
      conceding += proof.find(" concede") != std::string::npos ? 1 : 0;
      ASSERT_EQ(ErrorOf(CheckProofText(proof)), "OK");
      const std::vector<Position> neighbours = NeighboursOf(position);
      for (int tries = 0; tries < 60; ++tries) {
        const Position& other = neighbours[random.Below(neighbours.size())];
        const bool holds = CheckProofText(ProofFor(proof, other)).ok();
        ++(holds ? held : refused);
        ASSERT_TRUE(!holds || WinsByCompleteSearch(*prover, other, Mark::kX))
            << other.ToBoard().ToString();
      }
    }
  }
  EXPECT_GT(held, 50);
  EXPECT_GT(refused, 50);
  EXPECT_GT(conceding, 0);
}

// X has two twos that cross, and O has a three in the top row, which gives it fours.
constexpr const char* kCrossing = R"(noughts proof 2
size 1 15 15
k 5
set-up x 97 98 114 129 / 1 2 3
x-wins 1
margins
part 1 prover 97 98 114 129 / 1 2 3
steps 5
1 move 99 2
2 concede 4 5 3
3 answers pass 4 96+95+100 5
4 win 96 100
5 win 84 144
done
)";

TEST(Threats, EachConditionOfAStepIsTested) {
  using Change = std::vector<std::pair<absl::string_view, absl::string_view>>;
  for (const auto& [change, fault] : std::vector<std::pair<Change, const char*>>{
           {{}, "OK"},
           {{{"96+95+100", "96+95"}}, "step 3: cell 100 has no answer"},
           {{{"96+95+100", "96+95+100+84"}}, "step 3: the answer does not hold against cell 84"},
           {{{"96+95+100", "96+95+100+95"}}, "step 3: cell 95 is out of place"},
           {{{"concede 4 5", "concede 30 31"}}, "step 3: cell 4 has no answer"},
           {{{"concede 4 5", "concede 5 6"}},
            "step 4: after cell 96, the opponent completes a line first"},
           {{{"concede 4 5", "concede 4 4"}}, "step 2: cell 4 cannot be played"},
           {{{"win 84 144", "win 84 145"}}, "step 5: cell 145 does not win"},
           {{{"win 84 144", "win 83 144"}}, "step 5: cell 83 does not threaten to win"},
           {{{"win 84 144", "win 84 69"}}, "step 5: cell 69 cannot be played"},
           {{{"/ 1 2 3", "/ 1 2 3 6 7"}}, "step 3: cell 8 has no answer"},
           {{{"/ 1 2 3", "/ 1 2 3 211 212 213"}}, "step 3: cell 214 has no answer"},
           {{{"move 99 2", "concede 30 31 2"}}, "step 1: it is the other side's move"},
           {{{"k 5\n", "k 5\nexact\n"}}, "margins show only a win"}})
    EXPECT_THAT(ErrorOf(CheckProofText(absl::StrReplaceAll(kCrossing, change))), HasSubstr(fault));
}

TEST(Threats, ProveWinsOfGomokuThatAPlayerCanFollow) {
  const Game game = Must(Game::Named("gomoku"));
  const Folder folder;
  Random random(23);
  for (const char* moves :
       {"d10,e8,j8,e7,h6,f9,g10", "h8,g13,h10,g9,h9,h11", "g3,g8,k3,j8,h6,l3", "h8,h10,g7"}) {
    const Position start = Must(ParseMoves(game, moves));
    const auto proof = Must(Proof::Open(folder.Write("proof", ProofTextOf(start))));
    for (int round = 0; round < 60; ++round) {
      Position position = start;
      for (Cell last = {7, 7}; position.outcome() == Outcome::kInProgress;) {
        const std::optional<Proof::Answer> answer = proof->LookUp(position);
        ASSERT_TRUE(answer) << position.ToBoard().ToString();
        // The defender takes the cell that the prover would, or another near its last.
        std::vector<Cell> near = position.LegalMoves();
        random.Shuffle(std::span(near));
        const Cell idle = near.front();
        Cell move = *std::ranges::min_element(near.begin(), near.begin() + 40, {}, [&](Cell cell) {
          return std::abs(cell.row - last.row) + std::abs(cell.col - last.col);
        });
        if (!answer->move && random.Below(4) > 0) {
          const Position after = Must(position.Play(idle));
          if (after.outcome() == Outcome::kInProgress) move = *proof->LookUp(after).value().move;
        }
        position = Must(position.Play(last = answer->move.value_or(move)));
      }
      ASSERT_EQ(position.outcome(), proof->checked().value);
    }
  }
}

TEST(Threats, KeepWithinLittleMemory) {
  const Position position = Must(ParseMoves(Must(Game::Named("gomoku")), "h8,a1"));
  EXPECT_EQ(ErrorOf(CheckProofText(ProofByThreats(position, Mark::kX, 100'000, 1))), "OK");
}

TEST(WorkDir, GoesOnFromWhatItKeptAndDropsACutEnd) {
  for (const Position& position :
       {Must(ParseMoves(Must(Game::Named("gomoku")), "h8,a1")), Position(MakeGame(4, 7, 4))}) {
    const Folder folder;
    std::string notes;
    const auto note = [&](const std::string& text) { notes += text + "\n"; };
    const Outcome value = Must(Prove(position, {.work_dir = folder.path(), .note = note})).value;
    EXPECT_EQ(notes, "");
    const std::string parts = folder.path() + "/noughts.parts";
    const uint64_t size = std::filesystem::file_size(parts);
    const ProveOptions saving = {
        .save = folder.path() + "/proof", .work_dir = folder.path(), .note = note};
    EXPECT_EQ(Must(Prove(position, saving)).value, value);
    EXPECT_THAT(notes, StartsWith("going on from "));
    EXPECT_LT(std::filesystem::file_size(parts), size + size / 10);

    std::filesystem::resize_file(parts, size - 7);
    EXPECT_EQ(Must(Prove(position, saving)).value, value);
    EXPECT_THAT(notes, HasSubstr("cut or damaged"));
    EXPECT_THAT(ErrorOf(Prove(Position(Game()), saving)), HasSubstr("for another game"));
  }
}

TEST(WorkDir, LeavesAStrangeFileAsItIs) {
  const Folder folder;
  const std::string path = folder.Write("noughts.parts", "mine");
  EXPECT_THAT(ErrorOf(Prove(Position(Game()), {.work_dir = folder.path()})),
              HasSubstr("not a file of ours"));
  EXPECT_EQ(ReadFile(path), "mine");
}

// The proof is written from the kept parts, and so adds nothing to them.
TEST(WorkDir, OfVersion1StillGoesOn) {
  const Folder folder;
  const std::string kept = ReadFile(DataFile("parts-v1"));
  const std::string path = folder.Write("noughts.parts", kept);
  const Position position = Must(ParseMoves(MakeGame(11, 11, 5), "e7,a1,f7,a11,g6,k1,g5"));
  const ProveOptions options = {.save = folder.path() + "/proof", .work_dir = folder.path()};
  EXPECT_EQ(Must(Prove(position, options)).value, Outcome::kXWins);
  EXPECT_EQ(ReadFile(path), kept);
}

}  // namespace
}  // namespace noughts::test
