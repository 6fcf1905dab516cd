#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe_solution.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/table_option.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Position> ReadPosition(const Arguments& arguments, const TableAndGame& given) {
  const std::optional<std::string> text = arguments.Text("BOARD");
  if (!text) {
    NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
    return Position(game);
  }
  absl::StatusOr<Board> board = ParseBoard(*text, given.hint);
  if (!board.ok() && given.table != nullptr) {
    // It may need the table's size; or the table's k may not fit it, and the table is then refused.
    const Game& game = given.table->game();
    NOUGHTS_ASSIGN_OR_RETURN(const GameHint plain, ReadGameHint(arguments));
    board = ParseBoard(*text,
                       {GameHint::Size{game.rows(), game.cols()}, given.hint.k, given.hint.misere});
    if (!board.ok() || plain.size) board = ParseBoard(*text, plain);
  }
  NOUGHTS_RETURN_IF_ERROR(board.status());
  return Position::FromBoard(*board);
}

absl::StatusOr<Exit> RunAnalyze(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(TableAndGame given, ReadTable(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Position position, ReadPosition(arguments, given));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(
      auto oracle, internal::Oracle::Create(position.game(), std::move(given.table), resources));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Analysis analysis, oracle.AnalyzeOne(position));
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Cell> line, oracle.BestLine(position, analysis));
  console.Show(Describe(position, analysis, line), format);
  return Exit::kFine;
}

}  // namespace

Command AnalyzeCommand() {
  return {.name = "analyze",
          .summary = "Give the value of a position and of each move",
          .example = "noughts analyze X../.O./..X",
          .options = WithCommonOptions(
              {{"BOARD", "BOARD", "The position (default: the empty board)"}, TableOption()}),
          .run = RunAnalyze};
}

}  // namespace noughts::cli
