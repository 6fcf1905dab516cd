#include "tools/noughts/position_inputs.h"

#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/document/render.h"
#include "noughts/report/rows_writer.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

using internal::RowsFormat;

std::vector<std::string> RowsFormats() { return {"text", "json", "csv", "markdown", "jsonl"}; }

absl::StatusOr<Exit> AnswerFile(const Input& input, const ReadOptions& reading,
                                const TableAndRules& given, internal::RowsWriter writer,
                                AnswerPosition answer, Console& console) {
  const auto start = [&](const Game& game, const std::string& description) {
    console.Note(
        absl::StrCat(input.name(), ": read as ", description, "; the game is ", game.ToString()));
  };
  const bool whole_lines = writer.format() != RowsFormat::kJson;
  std::optional<Solver> solver;
  uint64_t unsettled = 0;
  bool any_problem = false;
  std::string text;
  const auto add = [&](uint64_t line, const absl::StatusOr<Position>& position) -> absl::Status {
    internal::Record row = {{"value", {}}, {"problem", std::string(position.status().message())}};
    bool lost = false;
    if (position.ok()) {
      if (!solver || solver->game() != position->game()) {
        NOUGHTS_ASSIGN_OR_RETURN(solver, given.TimedSolverFor(position->game()));
      }
      if (whole_lines) console.RestartProgress();
      NOUGHTS_ASSIGN_OR_RETURN(Answered answered, answer(*solver, *position));
      row = std::move(answered.document.data);
      lost = answered.lost;
      unsettled += answered.settled ? 0 : 1;
    }
    any_problem = any_problem || !position.ok();
    row.insert(row.begin(), {"line", internal::Ordinal{line}});
    writer.Add(row, lost, text);
    return absl::OkStatus();
  };
  absl::Status status;
  NOUGHTS_RETURN_IF_ERROR(input.ReadPositions(
      reading, start, [&](uint64_t line, const absl::StatusOr<Position>& position) {
        status = add(line, position);
        return status.ok() && console.Write(std::exchange(text, ""));
      }));
  NOUGHTS_RETURN_IF_ERROR(status);
  writer.Finish(text);
  console.Write(text);
  if (unsettled > 0) return NotSettled(unsettled, "position");
  return any_problem ? Exit::kFoundFault : Exit::kFine;
}

// The one board of the command line, in a --layout.
absl::StatusOr<Position> ReadObservation(const std::string& word, const ReadOptions& reading) {
  std::vector<absl::StatusOr<Position>> positions;
  NOUGHTS_RETURN_IF_ERROR(Input::Text(word).ReadPositions(
      reading, [](const Game&, const std::string&) {},
      [&](uint64_t, const absl::StatusOr<Position>& position) {
        positions.push_back(position);
        return true;
      }));
  if (positions.size() != 1) return absl::InvalidArgumentError("give one board, or a file of them");
  return positions.front();
}

}  // namespace

std::vector<Option> WithPositionOptions(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"BOARD", "BOARD",
       "The position (default: the empty board), a file of them, or - for standard input"},
      MovesOption(),
      ToMoveOption()};
  options.insert(options.end(), own.begin(), own.end());
  for (Option& option :
       WithReadOptions({{"--games", "", "The file's rows are games, as lists of moves"},
                        {"--base", "0|1", "With --games, the number of the first cell (default 1)"},
                        {"--label", "COLUMN", "A column that holds no cell and no move"}})) {
    if (option.name != "--first") options.push_back(std::move(option));
  }
  return WithCommonOptions(options, RowsFormats());
}

bool HasFileOfPositions(const Arguments& arguments) {
  const std::optional<std::string> word = arguments.Text("BOARD");
  std::error_code error;
  return word &&
         (word == "-" || arguments.Has("--games") ||
          (std::filesystem::exists(*word, error) && !std::filesystem::is_directory(*word, error)));
}

absl::StatusOr<RowsFormat> ReadRowsFormat(const Arguments& arguments) {
  return arguments.Choice<RowsFormat>("--format", RowsFormats());
}

absl::Status ShowResult(const internal::Document& document, const Arguments& arguments,
                        Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const RowsFormat format, ReadRowsFormat(arguments));
  if (format != RowsFormat::kJsonLines) {
    console.Show(document, static_cast<internal::Format>(format));
    return absl::OkStatus();
  }
  std::string line;
  AppendJson(document.data, line);
  console.Write(line + "\n");
  return absl::OkStatus();
}

absl::StatusOr<Exit> AnswerPositions(const Arguments& arguments, const TableAndRules& given,
                                     const std::vector<std::string>& keys, AnswerPosition answer,
                                     Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const RowsFormat format, ReadRowsFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(ReadOptions reading, ReadReadOptions(arguments));
  reading.game = given.HintFor(reading.layout || reading.games);
  if (const auto label = arguments.Text("--label")) reading.reserved.push_back(*label);
  NOUGHTS_RETURN_IF_ERROR(RequireGamesForBase(reading));
  // A file's form is worked out from which of its boards a game can reach.
  if (arguments.Has("--to-move") && (HasFileOfPositions(arguments) || reading.layout))
    return absl::InvalidArgumentError(
        "--to-move goes with one board, and not with a file or --layout");

  if (HasFileOfPositions(arguments)) {
    if (arguments.Has("--moves"))
      return absl::InvalidArgumentError("give a file or --moves, but not both");
    NOUGHTS_ASSIGN_OR_RETURN(const Input input, Input::Find(*arguments.Text("BOARD"), reading));
    std::vector<std::string> shown = {"line", "board", "to_move", "value"};
    shown.insert(shown.end(), keys.begin(), keys.end());
    shown.emplace_back("problem");
    const absl::StatusOr<Exit> exit =
        AnswerFile(input, reading, given, {format, shown}, answer, console);
    return exit.ok() ? exit : internal::Blame(input.name(), exit.status());
  }

  for (const char* name : {"--games", "--symbols", "--board", "--label"}) {
    if (arguments.Has(name) && !reading.layout)
      return absl::InvalidArgumentError(absl::StrCat(name, " goes with a file"));
  }
  if (reading.layout && (!arguments.Has("BOARD") || arguments.Has("--moves")))
    return absl::InvalidArgumentError("--layout goes with a board or a file");
  const absl::StatusOr<Position> position = reading.layout
                                                ? ReadObservation(*arguments.Text("BOARD"), reading)
                                                : given.ToPosition(arguments);
  // A word that is no board may have been meant for a file.
  if (!position.ok() && arguments.Has("BOARD"))
    NOUGHTS_RETURN_IF_ERROR(Input::Find(*arguments.Text("BOARD"), reading).status());
  NOUGHTS_RETURN_IF_ERROR(position.status());
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(position->game()));
  NOUGHTS_ASSIGN_OR_RETURN(const Answered answered, answer(solver, *position));
  NOUGHTS_RETURN_IF_ERROR(ShowResult(answered.document, arguments, console));
  if (!answered.settled) return NotSettled(1, "position");
  return Exit::kFine;
}

}  // namespace noughts::cli
