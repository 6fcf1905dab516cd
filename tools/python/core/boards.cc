// Games, boards and the classics.

#include <array>
#include <map>
#include <set>
#include <sstream>
#include <string>

#include "absl/strings/str_cat.h"
#include "noughts/input/check.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

// `size` is layers, rows and columns. `lines` is the sets themselves, or a file's name.
PartialRules HintOf(std::optional<std::array<int, 3>> size, std::optional<int> k,
                    std::optional<std::string> shape,
                    std::optional<std::vector<std::vector<int>>> lines,
                    const std::optional<std::string>& lines_file,
                    const std::set<std::string>& flags, const std::optional<Game>& named) {
  PartialRules hint = {.rules = {.k = k, .shape = std::move(shape), .lines = std::move(lines)}};
  for (const RuleFlag& flag : kRuleFlags) hint.rules.*flag.member = flags.contains(flag.name);
  if (lines_file) Raise(ReadLinesFile(*lines_file, hint));
  if (named) hint.AddDefaults(named->rules());
  if (size) {
    const auto [layers, rows, cols] = *size;
    hint.size = {layers * rows, cols, layers};
  }
  Raise(hint.Check());
  return hint;
}

std::vector<int> MoveNumbersOf(const Game& game, const std::vector<Cell>& cells) {
  std::vector<int> numbers;
  numbers.reserve(cells.size());
  for (const Cell cell : cells) numbers.push_back(NumberOfMove(game, cell));
  return numbers;
}

Position Play(Position position, int move) {
  if (const auto foul = TryMove(position, MoveOfNumber(position, move)))
    Raise(absl::InvalidArgumentError(
        absl::StrCat("cannot play ", move, ": ", std::string(Explain(*foul)))));
  return position;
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
  const auto flags_of = [](const Game& game) {
    py::dict flags;
    for (const RuleFlag& flag : kRuleFlags) flags[flag.name] = game.rules().*flag.member;
    return flags;
  };
  core.attr("rule_flags") = py::list(flags_of(Game()));
  py::class_<Game>(core, "Game")
      .def_static("named", [](std::string_view name) { return Raise(Game::Named(name)); })
      .def_property_readonly("layers", &Game::layers)
      .def_property_readonly("rows", &Game::rows)
      .def_property_readonly("cols", &Game::cols)
      .def_property_readonly("k", [](const Game& game) { return game.rules().k; })
      .def_property_readonly("shape", [](const Game& game) { return game.rules().shape; })
      .def_property_readonly("lines", [](const Game& game) { return game.rules().lines; })
      .def_property_readonly("gravity", [](const Game& game) { return game.rules().gravity; })
      .def("flags", flags_of)
      .def("__eq__", [](const Game& a, const Game& b) { return a == b; })
      .def("__str__", &Game::ToString)
      .def("hint", &PartialRules::Of)
      .def("play", [](const Game& game, const std::string& moves) {
        return Raise(ParseMoves(game, moves));
      });

  py::class_<Position>(core, "Position")
      .def("game", &Position::game)
      .def("board", &Position::ToBoard)
      .def("position", [](const Position& self) { return self; })
      .def("ply", &Position::ply)
      .def("status", [](const Position& self) { return ToString(self.outcome()); })
      .def("to_move", [](const Position& self) { return ToString(self.to_move()); })
      .def("legal_moves",
           [](const Position& self) { return MoveNumbersOf(self.game(), self.LegalMoves()); })
      .def("moves", [](const Position& self) { return MoveNumbersOf(self.game(), self.Moves()); })
      .def("play", &Play);

  py::class_<PartialRules>(core, "Hint")
      .def(py::init(&HintOf))
      .def("game", [](const PartialRules& hint) { return Raise(hint.ToGame()); });
  py::class_<Board>(core, "Board")
      .def(py::init([](const std::string& text, const PartialRules& hint) {
        return Raise(ParseBoardWith(text, hint));
      }))
      .def("game", &Board::game)
      .def("board", [](const Board& self) { return self; })
      .def("position", [](const Board& self) { return Raise(Position::FromBoard(self)); })
      .def("set_up",
           [](const Board& self, bool o_moves) {
             return Raise(Position::SetUp(self, o_moves ? Mark::kO : Mark::kX));
           })
      .def("__str__", &Board::ToString)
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
