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

// The method of example_checker, as a function.
constexpr const char* kCppChecker = R"(
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

static std::vector<uint64_t> Lines(int k) {
  std::vector<uint64_t> lines;
  for (const auto [down, right] : {std::array{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    for (int cell = 0; cell < 16; ++cell) {
      const int last_col = cell % 4 + (k - 1) * right;
      if (cell / 4 + (k - 1) * down >= 4 || last_col < 0 || last_col >= 4) continue;
      uint64_t& line = lines.emplace_back();
      for (int i = 0; i < k; ++i) line |= uint64_t{1} << (cell + i * (down * 4 + right));
    }
  }
  return lines;
}
const std::vector<uint64_t> kLines = Lines(std::atoi(std::getenv("NOUGHTS_K")));

char status(const char board[4][4]) {
  uint64_t x = 0, o = 0;
  bool full = true;
  for (int cell = 0; cell < 16; ++cell) {
    x |= uint64_t{board[cell / 4][cell % 4] == 'X'} << cell;
    o |= uint64_t{board[cell / 4][cell % 4] == 'O'} << cell;
    full &= board[cell / 4][cell % 4] != '.';
  }
  char answer = full ? 'D' : '-';
  for (const uint64_t line : kLines) {
    if ((x & line) == line) answer = 'X';
    if ((o & line) == line) answer = 'O';
  }
  return answer;
}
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

double SecondsForCpp(int k) {
  return Measure({NoughtsPath(), "verify", WriteScratch("checker.cc", kCppChecker) + ":status",
                  "--size", "4", "-k", std::to_string(k)})
      .seconds;
}

NOUGHTS_BENCHMARK_CHECKER(Classify);

}  // namespace

void AddVerify(Suite& suite) {
  using Words = std::vector<std::string>;
  const std::string example =
      std::filesystem::path(NoughtsPath()).replace_filename("example_checker");
  const uint64_t positions = Must(TakeCensus(Must(Game::Create(4, 4)))).totals.positions.total();
  Suite::AddCommand("verify/program/4x4", positions,
                    [=] { return Words{NoughtsPath(), "verify", "--size", "4", "--", example}; });
  // With k=2 there is as much to compile, and next to nothing to verify.
  Suite::AddSelfTimed("verify/cpp/4x4", positions,
                      [] { return SecondsForCpp(4) - SecondsForCpp(2); });
  Suite::AddSelfTimed("verify/cpp/compiling", 1, [] { return SecondsForCpp(2); });
  suite.Compare({"4x4 C++ checker, compiling aside: speed over example_checker",
                 "verify/program/4x4", "verify/cpp/4x4", ">= 0.5"});
  Suite::AddCommand("verify/python/noughts", 1, [] {
    return Words{NoughtsPath(), "verify", WriteScratch("checker.py", kPythonChecker) + ":check"};
  });
  Suite::AddCommand("verify/python/bare", 1, BareScript);
  suite.Compare({"3x3 Python checker: time of verify over a bare script", "verify/python/noughts",
                 "verify/python/bare", "<= 10"});
}

}  // namespace noughts::bench
