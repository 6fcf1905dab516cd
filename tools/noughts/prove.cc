#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe_value.h"
#include "noughts/solve/solver_access.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/position_inputs.h"
#include "tools/noughts/proof_options.h"

namespace noughts::cli {
namespace {

bool IsSettled(const Analysis& analysis, bool distance) {
  return analysis.value != Outcome::kInProgress && (!distance || analysis.plies_to_end);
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

absl::StatusOr<std::vector<internal::BoardSize>> ParseSizes(const std::string& text) {
  const std::vector<std::string> ends = absl::StrSplit(text, absl::MaxSplits("..", 1));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::BoardSize first, ParseSize("--sizes", ends.front()));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::BoardSize last, ParseSize("--sizes", ends.back()));
  std::vector<internal::BoardSize> sizes;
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
  NOUGHTS_RETURN_IF_ERROR(given.hint().ToGame(sizes.back()).status());
  std::vector<internal::SizeValue> values;
  uint64_t unsettled = 0;
  for (const internal::BoardSize size : sizes) {
    const absl::StatusOr<Game> game = given.hint().ToGame(size);
    if (!game.ok()) {
      // The rules hold at the largest size, so this board is too small for any line.
      Rules rules = given.hint().rules;
      rules.layers = size.layers;
      rules.rows = size.spec().rows;
      rules.cols = size.cols;
      values.push_back({rules, {Outcome::kDraw, {}, size.spec().cells()}});
      continue;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(*game));
    NOUGHTS_ASSIGN_OR_RETURN(const Analysis analysis,
                             internal::SolverAccess::Prove(solver, Position(*game), distance));
    unsettled += IsSettled(analysis, distance) ? 0 : 1;
    values.push_back({game->rules(), analysis});
  }
  NOUGHTS_RETURN_IF_ERROR(ShowResult(DescribeSizes(values, distance), arguments, console));
  if (unsettled > 0) return NotSettled(unsettled, "size");
  return Exit::kFine;
}

absl::StatusOr<Exit> RunProve(const Arguments& arguments, Console& console) {
  NOUGHTS_RETURN_IF_ERROR(RefuseBeside(
      arguments, "--check", {"--save", "--sizes", "--distance", "--table", "--time-limit"}));
  NOUGHTS_RETURN_IF_ERROR(RefuseBeside(
      arguments, "--sizes", {"BOARD", "--moves", "--size", "--lines", "--save", "--table"}));
  NOUGHTS_RETURN_IF_ERROR(RefuseBeside(arguments, "--save", {"--table"}));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_RETURN_IF_ERROR(ReadRowsFormat(arguments).status());  // Before the work.
  if (arguments.Has("--check")) return CheckProofFile(arguments, resources, console);
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  if (arguments.Has("--sizes")) return ProveSizes(arguments, given, console);
  const std::optional<std::string> path = arguments.Text("--save");
  if (path && HasFileOfPositions(arguments))
    return absl::InvalidArgumentError("--save writes the proof of one position, and not of a file");

  const bool distance = arguments.Has("--distance");
  const auto prove = [&](const Solver& solver,
                         const Position& position) -> absl::StatusOr<Answered> {
    SavedProof saved;
    if (path) {
      NOUGHTS_ASSIGN_OR_RETURN(saved, SaveProof(position, *path, given.seconds(), resources));
    }
    Analysis analysis = {saved.value, {}};
    if (!path || (distance && saved.value != Outcome::kInProgress)) {
      NOUGHTS_ASSIGN_OR_RETURN(analysis, internal::SolverAccess::Prove(solver, position, distance));
      if (analysis.value == Outcome::kInProgress) analysis.value = saved.value;
    }
    Answered answered = {internal::DescribeValue(position, analysis, distance, saved.note),
                         IsSettled(analysis, distance)};
    if (saved.steps > 0) answered.document.data.push_back({"steps", saved.steps});
    return answered;
  };
  return AnswerPositions(
      arguments, given, std::vector<std::string>(distance ? 1 : 0, "plies_to_end"), prove, console);
}

}  // namespace

Command ProveCommand() {
  return {
      .name = "prove",
      .summary = "Find a position's value by search, on any board, and save or check a proof",
      .example = "noughts prove --size 7 -k 5 --save 7x7.proof",
      .options = WithPositionOptions(
          {{"--distance", "", "Add the moves to the end, with the fastest win and slowest loss"},
           TimeLimitOption("none"),
           {"--save", "FILE", "Write a proof of the value"},
           {"--check", "FILE", "Check a proof, without any search"},
           {"--sizes", "RANGE", "The empty board of each size in a range, such as 3x3..6x9"},
           TableOption()}),
      .run = RunProve};
}

}  // namespace noughts::cli
