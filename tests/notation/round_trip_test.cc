// Writing boards in a random form, and reading them back.

#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/random.h"
#include "noughts/input/reader.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

Board RandomBoard(const Game& game, Random& random) {
  Position position(game);
  for (int moves = 2 + random.Below(game.cells()); moves > 0; --moves) {
    const std::vector<Cell> legal = position.LegalMoves();
    if (!legal.empty()) position = Must(position.Play(legal[random.Below(legal.size())]));
  }
  return position.ToBoard();
}

struct Style {
  const char* open;
  const char* between_cells;
  const char* between_rows;
  const char* close;
  std::array<const char*, 3> cells;  // Empty, X and O.
};

constexpr std::array<Style, 20> kStyles = {{
    {"", "", "/", "\n", {".", "X", "O"}},
    {"", "", "", "\r\n", {"-", "x", "o"}},
    {"", "", "", ",7\n", {" ", "X", "O"}},
    {"", "", " ", "\n", {"_", "X", "0"}},
    {"", "", "|", "\n", {".", "X", "O"}},
    {"", ",", ",", ",note\n", {"b", "x", "o"}},
    {"", ",", ",", "\n", {"", "X", "O"}},
    {"game;\"", "\";\"", "\";\"", "\"\r", {" ", "X", "O"}},
    {"", "\t", "\t", "\n", {"0", "1", "-1"}},
    {"", " ", " ", "\n", {"0.0", "1.0", "-1.0"}},
    {"", "", "\n", "\n\n", {".", "X", "O"}},
    {"Board:\n", " ", "\n", "\n", {"-", "x", "o"}},
    {" ", " | ", "\n---+---+---\n ", "\n\n", {" ", "X", "O"}},
    {"+-+\n| ", " | ", " |\n+-+\n| ", " |\n+-+\n\n", {" ", "X", "O"}},
    {"[[", ", ", "], [", "]]\n", {"None", "'X'", "'O'"}},
    {"[", ",", ",", "]\n", {"0", "1", "-1"}},
    {"[[", " ", "]\n [", "]]\n\n", {" 0", " 1", "-1"}},
    {R"({"a": {"board": [[)", ",", "],[", "]]}}\n", {"null", "\"X\"", "\"O\""}},
    {"{'grid': ['", "", "', '", "'], 'n': 1}\n", {" ", "X", "O"}},
    {"id7,\"", "", "\n", "\"\n", {".", "X", "O"}},
}};

std::string Written(const Board& board, const Style& style) {
  std::string text = style.open;
  for (int cell = 0; cell < board.game().cells(); ++cell) {
    if (cell > 0)
      text += cell % board.game().cols() == 0 ? style.between_rows : style.between_cells;
    text += style.cells[static_cast<size_t>(board.marks()[cell])];
  }
  return text + style.close;
}

std::vector<std::string> ReadBack(const std::string& text, const PartialRules& hint) {
  const auto reader = internal::Reader::Open(internal::Source::Of(text), {.game = hint});
  if (!reader.ok()) return {ErrorOf(reader)};
  std::vector<std::string> boards;
  EXPECT_EQ(ErrorOf((*reader)->Read([&](const internal::Entry& entry) {
              boards.push_back(entry.problem.empty() ? entry.board->ToString() : entry.problem);
              return true;
            })),
            "OK");
  return boards;
}

TEST(RoundTrip, FilesInEveryStyle) {
  Random random(7);
  const std::array games = {Game(),
                            Game(),
                            MakeGame(4, 4, 4),
                            MakeGame(5, 5, 4),
                            MakeGame(3, 4, 3),
                            MakeGame(6, 7, 4),
                            MakeGame(15, 15, 5)};
  for (int round = 0; round < 4; ++round) {
    for (const Game& game : games) {
      for (const Style& style : kStyles) {
        PartialRules hint = {.rules = {.k = game.k()}};
        if (game.rows() != game.cols()) hint.size = {game.rows(), game.cols()};
        std::string text;
        std::vector<std::string> boards(1 + random.Below(round < 2 ? 3 : 20));
        for (std::string& written : boards) {
          const Board board = RandomBoard(game, random);
          text += Written(board, style);
          written = board.ToString();
        }
        ASSERT_EQ(ReadBack(text, hint), boards) << text;
      }
    }
  }
}

TEST(RoundTrip, ABoardOfEverySizeReadsAsItPrints) {
  Random random(8);
  for (int rows = 1; rows <= Game::kMaxSide; rows += 1 + rows / 5) {
    for (int cols = 1; cols <= Game::kMaxSide; cols += 1 + cols / 5) {
      const Game game = Must(Game::Create(rows, cols));
      std::vector<Mark> marks(game.cells());
      for (Mark& mark : marks) mark = static_cast<Mark>(random.Below(3));
      const Board board = Must(Board::Create(game, marks));
      const absl::StatusOr<Board> read = ParseBoardOf(board.game(), board.ToString());
      ASSERT_EQ(ErrorOf(read), "OK");
      EXPECT_EQ(*read, board);
      if (rows > 1) {
        EXPECT_EQ(Must(ParseBoard(board.ToString())), board);
      }
    }
  }
}

TEST(RoundTrip, AFileLongerThanItsSample) {
  std::string text = "[\n";
  for (int i = 0; i < 30'000; ++i)
    absl::StrAppend(&text, R"({"board": "XO./.X./..O", "id": )", i, "},\r\n");
  EXPECT_EQ(ReadBack(text + "]", {}), std::vector<std::string>(30'000, "XO./.X./..O"));
}

TEST(ParseBoard, SaysWhatIsWrong) {
  EXPECT_THAT(ErrorOf(ParseBoard("XO./XQ./...")), HasSubstr("cell 5 is 'Q'"));
  EXPECT_THAT(ErrorOf(ParseBoard("XO./X./...")), HasSubstr("rows differ in length"));
  EXPECT_THAT(ErrorOf(ParseBoard("XO.XO.X.")), HasSubstr("8 cells"));
  EXPECT_THAT(ErrorOf(ParseBoard("120000000")), HasSubstr("two ways"));
  EXPECT_THAT(ErrorOf(ParseBoard("X........\nXO.......")), HasSubstr("cannot read"));
  EXPECT_THAT(ErrorOf(ParseBoard("")), HasSubstr("no board"));
}

}  // namespace
}  // namespace noughts::test
