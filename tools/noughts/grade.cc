#include "noughts/input/grade_file.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/grade_writer.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<GradeOptions> ReadGradeOptions(const Arguments& arguments) {
  GradeOptions options = {.score_columns = arguments.Text("--scores"),
                          .value_column = arguments.Text("--value"),
                          .after = arguments.Has("--after"),
                          .to_move = arguments.Text("--to-move")};
  if (const std::optional<std::string> columns = arguments.Text("--move"))
    options.move_columns = absl::StrSplit(*columns, absl::MaxSplits(',', 1));
  NOUGHTS_ASSIGN_OR_RETURN(options.answers, ReadAnswers(arguments));
  if (arguments.Has("--value-for")) {
    NOUGHTS_ASSIGN_OR_RETURN(options.value_for_mover,
                             arguments.Choice<bool>("--value-for", {"x", "mover"}));
  }
  return options;
}

absl::StatusOr<Exit> RunGrade(const Arguments& arguments, Console& console) {
  if (!arguments.Has("FILE"))
    return absl::InvalidArgumentError(
        "give a file of boards and moves; see 'noughts grade --help'");
  NOUGHTS_ASSIGN_OR_RETURN(ReadOptions reading, ReadReadOptions(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const GradeOptions options, ReadGradeOptions(arguments));

  reading.game = given.HintFor(reading.layout || reading.games);
  if (const auto label = arguments.Text("--label")) reading.reserved.push_back(*label);
  NOUGHTS_ASSIGN_OR_RETURN(const Input input, Input::Find(*arguments.Text("FILE"), reading));
  const internal::GradeWriter::Options output = {
      .format = format, .colour = console.colour(), .summary = arguments.Has("--summary")};
  const auto solver_for = [&](const Game& game) { return given.TimedSolverFor(game); };
  const auto writer = internal::GradeWriter::Write(input, reading, options, solver_for, output,
                                                   resources, console.sink());
  if (!writer.ok()) return internal::Blame(input.name(), writer.status());
  if (writer->unsettled() > 0)
    return internal::Blame(input.name(),
                           NotSettled(writer->unsettled(), writer->has_moves() ? "move" : "value"));
  return writer->has_fault() ? Exit::kFoundFault : Exit::kFine;
}

}  // namespace

Command GradeCommand() {
  return {
      .name = "grade",
      .summary = "Hold the moves, scores, values or games in a file to perfect play",
      .example = "noughts grade moves.csv --move decision",
      .options = WithCommonOptions(WithReadOptions(
          {{"FILE", "FILE", "Boards, each with a move, or games; - for standard input"},
           {"--move", "COLUMN",
            "The column of moves: a name or a number from 1; ROW,COL for two; or a one-hot range"},
           {"--scores", "COLUMNS",
            "In place of --move: a score, probability or flag for each move"},
           AnswersOption(),
           {"--value", "COLUMN", "A claimed value, which is held to the true one"},
           {"--value-for",
            "WHO",
            "For whom a value above 0 is a win (default: x, or the mover in a layout that is)",
            {"x", "mover"}},
           {"--after", "", "Each board was saved after its move"},
           {"--games", "", "Rows are games: grade every move, or with --value the last position"},
           {"--to-move", "WHO", "x, o or a column, whoever started (default: as the counts say)"},
           {"--base", "0|1", "The number of the first cell (default: the one that is legal)"},
           {"--label", "COLUMN", "A column that holds no cell"},
           TableOption(),
           TimeLimitOption("60, where the game is too large to solve"),
           {"--summary", "", "Give rows only for mistakes and problems"}})),
      .run = RunGrade};
}

}  // namespace noughts::cli
