// `noughts check` and `noughts grade` on files of a hundred thousand and a million rows.

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bench/process.h"
#include "bench/suite.h"
#include "noughts/noughts.h"

namespace noughts::bench {
namespace {

std::string AsCsv(const Position& position) {
  const Board board = position.ToBoard();
  std::string row;
  for (const Mark mark : board.marks()) row += {"bxo"[static_cast<size_t>(mark)], ','};
  return row + (position.outcome() == Outcome::kXWins ? "positive\n" : "negative\n");
}

std::string AsJsonLine(const Position& position) {
  return absl::StrCat(R"({"board": ")", position.ToBoard().ToString(), R"(", "status": ")",
                      std::string(ToString(position.outcome())), "\"}\n");
}

// All of tic-tac-toe's positions, over and over.
std::string WriteRows(const std::string& name, uint64_t count,
                      std::string (*write)(const Position&)) {
  std::vector<std::string> rows;
  const absl::Status listed = ForEachPosition(Game(), {}, [&](const Position& position) {
    rows.push_back(write(position));
    return true;
  });
  Require(listed.ok(), listed.ToString());
  const std::string path = ScratchFile(name);
  std::ofstream file(path);
  for (uint64_t i = 0; i < count; ++i) file << rows[i % rows.size()];
  Require(file.flush().good(), "writing " + path);
  return path;
}

// Positions of 4x4 as PettingZoo shows them, each with a score for each move.
std::string WriteObservations(uint64_t count) {
  const std::string path = ScratchFile(absl::StrCat(count, "-observations.jsonl"));
  std::ofstream file(path);
  const auto write = [&](const Position& position) {
    std::string cells;
    const Board board = position.ToBoard();
    for (const Mark mark : board.marks())
      cells += mark == Mark::kEmpty ? ",0,0" : mark == position.to_move() ? ",1,0" : ",0,1";
    file << R"({"obs": [)" << cells.substr(1) << R"(], "q": [3,2,2,3,2,4,4,2,2,4,4,2,3,2,2,3]})"
         << '\n';
    return true;
  };
  const absl::Status listed = SamplePositions(Must(Game::Create(4, 4, 4)),
                                              {.outcome = Outcome::kInProgress}, count, 1, write);
  Require(listed.ok() && file.flush().good(), "writing " + path);
  return path;
}

void CompareTenfold(const std::string& label, const std::string& name, Suite& suite) {
  suite.Compare({label + ": ten times the rows, time", name + "1000000", name + "100000", "<= 10",
                 Cost::kCpuTime});
  suite.Compare({label + ": ten times the rows, memory", name + "1000000", name + "100000", "1",
                 Cost::kPeakMemory});
}

}  // namespace

void AddCheck(Suite& suite) {
  for (const auto& [form, write] :
       {std::make_pair("csv", AsCsv), std::make_pair("jsonl", AsJsonLine)}) {
    const std::string name = absl::StrCat("check/", form, "/");
    for (const uint64_t rows : {100'000, 1'000'000}) {
      Suite::AddCommand(absl::StrCat(name, rows), rows, [rows, form = form, write = write] {
        return std::vector<std::string>{NoughtsPath(), "check",
                                        WriteRows(absl::StrCat(rows, ".", form), rows, write)};
      });
    }
    CompareTenfold(absl::StrCat("check, ", form), name, suite);
  }
  for (const uint64_t rows : {100'000, 1'000'000}) {
    Suite::AddCommand(absl::StrCat("grade/", rows), rows, [rows] {
      return std::vector<std::string>{
          NoughtsPath(), "grade", WriteObservations(rows), "--layout", "pettingzoo",
          "--scores",    "q"};
    });
  }
  CompareTenfold("grade, 4x4 observations", "grade/", suite);
}

}  // namespace noughts::bench
