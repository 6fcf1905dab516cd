// Games, boards and the classics.

#include <array>
#include <map>
#include <sstream>
#include <string>

#include "noughts/data/check.h"
#include "noughts/notation/notation.h"
#include "noughts/notation/rules_hint.h"
#include "noughts/noughts.h"
#include "noughts/report/results/describe_check.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

using internal::RulesHint;

// `size` is layers, rows and columns. `lines` is the sets themselves, or a file's name.
RulesHint HintOf(std::optional<std::array<int, 3>> size, std::optional<int> k,
                 std::optional<std::string> shape,
                 std::optional<std::vector<std::vector<int>>> lines,
                 const std::optional<std::string>& lines_file, bool gravity, bool wrap, bool exact,
                 bool misere, const std::optional<Game>& named) {
  RulesHint hint = {.rules = {.k = k,
                              .shape = std::move(shape),
                              .lines = std::move(lines),
                              .gravity = gravity,
                              .wrap = wrap,
                              .exact = exact,
                              .misere = misere}};
  if (lines_file) Raise(ReadLinesFile(*lines_file, hint));
  if (named) hint.AddDefaults(named->rules());
  if (size) {
    const auto [layers, rows, cols] = *size;
    hint.size = {layers * rows, cols, layers};
  }
  Raise(hint.Check());
  return hint;
}

template <void (*Print)(const Board&, std::ostream&)>
std::string Printed(const Board& board) {
  std::ostringstream out;
  Print(board, out);
  return out.str();
}

bool HoldsLine(const Board& board, bool x, const std::string& name) {
  using namespace classic;  // NOLINT(google-build-using-namespace)
  const std::map<std::string, bool (*)(const Board&, Mark)> tests = {
      {"row1", WinRow1}, {"row2", WinRow2}, {"row3", WinRow3}, {"col1", WinCol1},
      {"col2", WinCol2}, {"col3", WinCol3}, {"dia1", WinDia1}, {"dia2", WinDia2}};
  return tests.at(name)(board, x ? Mark::kX : Mark::kO);
}

py::object CheckBoard(const Board& board, int first) {
  internal::CheckedRow row;
  row.board = &board;
  row.status = Classify(board);
  row.FindDefects(static_cast<Starter>(first));
  internal::Record record = DescribeCheckedRow(row, false);
  std::erase_if(record, [](const internal::Field& field) { return field.key == "line"; });
  return ToPython(record);
}

}  // namespace

void BindBoards(py::module_& core) {
  py::class_<Game>(core, "Game")
      .def_static("named", [](std::string_view name) { return Raise(Game::Named(name)); })
      .def_property_readonly("layers", &Game::layers)
      .def_property_readonly("rows", &Game::rows)
      .def_property_readonly("cols", &Game::cols)
      .def_property_readonly("k", [](const Game& game) { return game.rules().k; })
      .def_property_readonly("gravity", [](const Game& game) { return game.rules().gravity; })
      .def_property_readonly("wrap", [](const Game& game) { return game.rules().wrap; })
      .def_property_readonly("exact", [](const Game& game) { return game.rules().exact; })
      .def_property_readonly("misere", &Game::misere)
      .def("hint", &RulesHint::Of)
      .def("play", [](const Game& game, const std::string& moves) {
        return Raise(ParseMoves(game, moves)).ToBoard();
      });
  py::class_<RulesHint>(core, "Hint").def(py::init(&HintOf)).def("game", [](const RulesHint& hint) {
    return Raise(hint.ToGame());
  });
  py::class_<Board>(core, "Board")
      .def(py::init([](const std::string& text, const RulesHint& hint) {
        return Raise(ParseBoardWith(text, hint));
      }))
      .def("game", &Board::game)
      .def("show", &Printed<classic::Show>)
      .def("check_win", &Printed<classic::CheckWin>)
      .def("holds", &HoldsLine)
      .def("check", &CheckBoard);

  using classic::TicTacToe;
  py::class_<TicTacToe>(core, "Referee")
      .def(py::init<Game>())
      .def("copy", [](const TicTacToe& self) { return self; })
      .def("move", [](TicTacToe& self, std::string_view player, int row,
                      int col) { return ToString(self.Move(player, row, col)); })
      .def("board", &TicTacToe::board)
      .def("current_player", [](const TicTacToe& self) { return ToString(self.current_player()); })
      .def("status", [](const TicTacToe& self) { return ToString(self.status()); });

  core.def("game_state", [](const classic::Grid& grid, std::optional<int> k) {
    return ToString(classic::GameState(Raise(classic::ToBoard(grid, k))));
  });
  core.def("test_ttt", [] {
    std::ostringstream out;
    classic::TestTTT(out);
    return out.str();
  });
}

}  // namespace noughts::python
