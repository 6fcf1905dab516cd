// On a game too large to exhaust, the chosen boards are those that tell.

#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

// A right checker, but for the lines that `SKIP` leaves out and what `FIRST` does.
constexpr const char* kConnectFour = R"(#include <string.h>
char winner(char b[6][7]) {
  static const int ways[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
  int full = !memchr(b, ' ', 42);
  FIRST
  for (int r = 0; r < 6; ++r) for (int c = 0; c < 7; ++c) for (int w = 0; w < 4; ++w) {
    int run = 0, y = r, x = c;
    while (run < 4 && y < 6 && x >= 0 && x < 7 && b[y][x] == b[r][c])
      ++run, y += ways[w][0], x += ways[w][1];
    if (run == 4 && b[r][c] != ' ' && !(SKIP)) return b[r][c];
  }
  return full ? 'D' : ' ';
})";

std::string ConnectFour(const std::string& first, const std::string& skip) {
  return Summary(VerifySource("a.c:winner",
                              absl::StrReplaceAll(kConnectFour, {{"FIRST", first}, {"SKIP", skip}}),
                              "--game connect4 --random-games 0 --draws"));
}

TEST(LargeGames, AFaultOnFullBoardsIsCaught) {
  EXPECT_EQ(ConnectFour("", "0"), "pass, status");
  EXPECT_EQ(ConnectFour("if (full) return 'D';", "0"),
            "wrong; calls a full board a draw before it looks for a win");
  EXPECT_EQ(ConnectFour("full = 0;", "0"), "wrong; never reports a draw");
  EXPECT_THAT(ConnectFour("", "r == 0 && c == 3 && w == 0 && b[r][c] == 'X'"),
              StartsWith("wrong; for X, never sees"));
}

TEST(LargeGames, EachPlayerWinsByEveryLineAndTheBoardFillsUp) {
  struct Case {
    const char* game;
    size_t lines;
  };
  for (const auto& [game, lines] : {Case{"--game connect4", 69},
                                    {"--size 7 -k 5", 60},
                                    {"--size 5 -k 4 --wrap", 100},
                                    {"--size 4x4x4 -k 4", 76}}) {
    const Folder folder;
    // The program keeps the boards that it is asked about.
    Shell(absl::StrCat("noughts verify --random-games 0 --unconfined ", game,
                       " -- sh -c 'tee -a asked | sed s/.*/-/'"),
          folder);
    const nlohmann::json asked =
        Shell(absl::StrCat("noughts check asked --format json ", game), folder).Json();
    std::set<std::string> won;
    int last_cell_wins = 0;
    for (const auto& board : asked["boards"]) {
      if (board["lines"].size() == 1) won.insert(board["lines"][0].dump());
      const bool full = board["board"].get<std::string>().find('.') == std::string::npos;
      last_cell_wins += full && !board["lines"].empty() ? 1 : 0;
    }
    EXPECT_EQ(won.size(), 2 * lines) << game;
    EXPECT_GT(last_cell_wins, 0) << game;
    EXPECT_GT(asked["totals"]["draws"], 0) << game;
    EXPECT_EQ(asked["totals"]["unreachable"], 0) << game;
  }
}

}  // namespace
}  // namespace noughts::test
