// `noughts verify` on other people's checkers.

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "bench/process.h"
#include "bench/suite.h"
#include "noughts/noughts.h"
#include "noughts/testing/benchmark.h"

namespace noughts::bench {
namespace {

constexpr const char* kPythonChecker = R"(
def check(board):
    lines = board + [list(column) for column in zip(*board)]
    lines += [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for line in lines:
        if line[0] != "" and line[0] == line[1] == line[2]:
            return line[0]
    return "" if any("" in row for row in board) else "D"

if __name__ == "__main__":
    import sys
    for text in open(sys.argv[1]):
        check([[cell.strip(".") for cell in row] for row in text.strip().split("/")])
)";

std::string WriteScratch(const std::string& name, const std::string& text) {
  const std::string path = ScratchFile(name);
  Require(std::ofstream(path).write(text.data(), std::ssize(text)).flush().good(),
          "writing " + path);
  return path;
}

std::vector<std::string> BareScript() {
  std::string boards;
  const absl::Status listed = ForEachPosition(Game(), {}, [&](const Position& position) {
    boards += position.ToBoard().ToString() + "\n";
    return true;
  });
  Require(listed.ok(), listed.ToString());
  return {"python3", WriteScratch("checker.py", kPythonChecker), WriteScratch("boards", boards)};
}

NOUGHTS_BENCHMARK_CHECKER(Classify);

}  // namespace

void AddVerify(Suite& suite) {
  using Words = std::vector<std::string>;
  const std::string example =
      std::filesystem::path(NoughtsPath()).replace_filename("example_checker");
  Suite::AddCommand("verify/program/4x4",
                    Must(TakeCensus(Must(Game::Create(4, 4)))).totals.positions.total(),
                    [=] { return Words{NoughtsPath(), "verify", "--size", "4", "--", example}; });
  Suite::AddCommand("verify/python/noughts", 1, [] {
    return Words{NoughtsPath(), "verify", WriteScratch("checker.py", kPythonChecker) + ":check"};
  });
  Suite::AddCommand("verify/python/bare", 1, BareScript);
  suite.Compare({"3x3 Python checker: time of verify over a bare script", "verify/python/noughts",
                 "verify/python/bare", "<= 10"});
}

}  // namespace noughts::bench
