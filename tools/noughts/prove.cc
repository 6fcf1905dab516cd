#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"
#include "tools/noughts/position_inputs.h"

namespace noughts::cli {
namespace {

bool IsSettled(const Proved& proved, bool distance) {
  return proved.value != Outcome::kInProgress && (!distance || proved.plies_to_end);
}

// Rules or a position that are given beside a proof must be its own.
absl::Status RequireGiven(const Position& proved, const Arguments& arguments) {
  NOUGHTS_ASSIGN_OR_RETURN(PartialRules hint, ReadPartialRules(arguments));
  hint.AddDefaults(proved.game().rules());
  if (!hint.size) hint.size = BoardSize::Of(proved.game());
  NOUGHTS_ASSIGN_OR_RETURN(const Position given, ReadPosition(arguments, hint));
  NOUGHTS_RETURN_IF_ERROR(internal::RequireSameGame("the proof", proved.game(), given.game()));
  if (given == proved ||
      (!arguments.Has("BOARD") && !arguments.Has("--moves") && !arguments.Has("--to-move")))
    return absl::OkStatus();
  return absl::InvalidArgumentError("the proof is for another position: " +
                                    proved.ToBoard().ToString());
}

absl::StatusOr<Exit> CheckProofFile(const Arguments& arguments, const Resources& resources,
                                    Console& console) {
  const std::string path = *arguments.Text("--check");
  const absl::StatusOr<CheckedProof> checked = CheckProof(path, resources);
  const absl::Status error =
      checked.ok() ? RequireGiven(checked->position, arguments) : checked.status();
  if (!error.ok() && (checked.ok() || !absl::IsDataLoss(error)))
    return internal::Blame(path, error);
  NOUGHTS_RETURN_IF_ERROR(ShowResult(internal::Describe(checked), arguments, console));
  return checked.ok() ? Exit::kFine : Exit::kFoundFault;
}

absl::Status RefuseBeside(const Arguments& arguments, const std::string& option,
                          const std::vector<std::string>& others) {
  for (const std::string& other : others) {
    if (arguments.Has(option) && arguments.Has(other)) {
      return absl::InvalidArgumentError(absl::StrCat(
          option, " does not go with ", other == "BOARD" ? "a board or a file" : other));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<BoardSize>> ParseSizes(const std::string& text) {
  const std::vector<std::string> ends = absl::StrSplit(text, absl::MaxSplits("..", 1));
  NOUGHTS_ASSIGN_OR_RETURN(const BoardSize first, ParseSize("--sizes", ends.front()));
  NOUGHTS_ASSIGN_OR_RETURN(const BoardSize last, ParseSize("--sizes", ends.back()));
  std::vector<BoardSize> sizes;
  for (int layers = first.layers; layers <= last.layers; ++layers) {
    for (int rows = first.spec().rows; rows <= last.spec().rows; ++rows) {
      for (int cols = first.cols; cols <= last.cols; ++cols)
        sizes.push_back({layers * rows, cols, layers});
    }
  }
  if (sizes.empty())
    return Arguments::Refuse("--sizes", text, "no side may be less in the second size");
  return sizes;
}

absl::StatusOr<Exit> ProveSizes(const Arguments& arguments, const TableAndRules& given,
                                Console& console) {
  const bool distance = arguments.Has("--distance");
  NOUGHTS_ASSIGN_OR_RETURN(const auto sizes, ParseSizes(*arguments.Text("--sizes")));
  NOUGHTS_ASSIGN_OR_RETURN(const Game largest, given.hint().ToGame(sizes.back()));
  std::vector<internal::SizeValue> values;
  uint64_t unsettled = 0;
  for (const BoardSize size : sizes) {
    const absl::StatusOr<Game> game = given.hint().ToGame(size);
    if (!game.ok()) {
      // The rules hold at the largest size, so this board is too small for any line.
      Rules rules = given.hint().rules;
      rules.layers = size.layers;
      rules.rows = size.spec().rows;
      rules.cols = size.cols;
      values.push_back({rules, {largest.endings().full_board, {}, size.spec().cells()}});
      continue;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(*game));
    NOUGHTS_ASSIGN_OR_RETURN(
        const Proved proved,
        solver.Prove(Position(*game), {.distance = distance, .best_move = false}));
    unsettled += IsSettled(proved, distance) ? 0 : 1;
    values.push_back({game->rules(), {proved.value, {}, proved.plies_to_end}});
  }
  NOUGHTS_RETURN_IF_ERROR(ShowResult(DescribeSizes(values, distance), arguments, console));
  if (unsettled > 0) return NotSettled(unsettled, "size");
  return Exit::kFine;
}

absl::StatusOr<Exit> RunProve(const Arguments& arguments, Console& console) {
  NOUGHTS_RETURN_IF_ERROR(
      RefuseBeside(arguments, "--check",
                   {"--save", "--sizes", "--distance", "--table", "--time-limit", "--work-dir"}));
  NOUGHTS_RETURN_IF_ERROR(RefuseBeside(
      arguments, "--sizes",
      {"BOARD", "--moves", "--size", "--lines", "--save", "--table", "--to-move", "--work-dir"}));
  NOUGHTS_RETURN_IF_ERROR(RefuseBeside(arguments, "--save", {"--table"}));
  NOUGHTS_RETURN_IF_ERROR(RefuseBeside(arguments, "--work-dir", {"--table"}));
  internal::Cluster& cluster = console.cluster();
  if (cluster.size() > 1 && (arguments.Has("--check") || arguments.Has("--sizes") ||
                             arguments.Has("--table") || HasFileOfPositions(arguments)))
    return absl::InvalidArgumentError("ranks share the search of one position, and nothing else");
  NOUGHTS_ASSIGN_OR_RETURN(Resources resources, ReadResources(arguments, console));
  ShareMachine(cluster.neighbours(), resources);
  NOUGHTS_RETURN_IF_ERROR(ReadRowsFormat(arguments).status());  // Before the work.
  if (arguments.Has("--check")) return CheckProofFile(arguments, resources, console);
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  if (arguments.Has("--sizes")) return ProveSizes(arguments, given, console);
  const std::optional<std::string> path = arguments.Text("--save");
  if (path && HasFileOfPositions(arguments))
    return absl::InvalidArgumentError("--save writes the proof of one position, and not of a file");
  const ProveOptions options = {.distance = arguments.Has("--distance"),
                                .save = path,
                                .work_dir = arguments.Text("--work-dir"),
                                .note = [&](const std::string& text) { console.Note(text); },
                                .cluster = &cluster};

  const bool distance = options.distance;
  const auto prove = [&](const Solver& solver,
                         const Position& position) -> absl::StatusOr<Answered> {
    NOUGHTS_ASSIGN_OR_RETURN(const Proved proved, solver.Prove(position, options));
    const bool settled =
        IsSettled(proved, distance) && (proved.best_move || !HasBestMove(position, proved.value));
    return Answered{internal::Describe(position, proved, distance, path),
                    settled || cluster.rank() != 0};
  };
  return AnswerPositions(
      arguments, given, std::vector<std::string>(distance ? 1 : 0, "plies_to_end"), prove, console);
}

}  // namespace

Command ProveCommand() {
  return {
      .name = "prove",
      .summary = "Find a position's value, on any board, and save or check a proof",
      .example = "noughts prove --size 7 -k 5 --save 7x7.proof",
      .options = WithPositionOptions(
          {{"--distance", "", "Add the moves to the end, with the fastest win and slowest loss"},
           TimeLimitOption("none"),
           {"--save", "FILE", "Write a proof of the value"},
           {"--work-dir", "DIR", "A folder that keeps what is proved so far, to go on from there"},
           {"--check", "FILE", "Check a proof, without any search"},
           {"--sizes", "RANGE", "The empty board of each size in a range, such as 3x3..6x9"},
           TableOption()}),
      .run = RunProve};
}

}  // namespace noughts::cli
