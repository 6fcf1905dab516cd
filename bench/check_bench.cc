// `noughts check` on files of a hundred thousand and a million rows.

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
    const std::string label = absl::StrCat("check, ", form, ": ten times the rows, ");
    suite.Compare({label + "time", name + "1000000", name + "100000", "<= 10", Cost::kCpuTime});
    suite.Compare({label + "memory", name + "1000000", name + "100000", "1", Cost::kPeakMemory});
  }
}

}  // namespace noughts::bench
