#include "noughts/targets/target.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/meter.h"
#include "noughts/base/parallel.h"
#include "noughts/base/status_macros.h"
#include "noughts/targets/agent_calls.h"
#include "noughts/targets/agent_exam.h"
#include "noughts/targets/program.h"
#include "noughts/targets/referee_exam.h"
#include "noughts/targets/script.h"
#include "noughts/targets/search.h"

namespace noughts::internal {
namespace {

Exam BrokenDown(const Game& game, const TargetOptions& options, const Breakdown& breakdown) {
  Exam exam;
  exam.game = game;
  exam.options = options.exam.boards;
  exam.BreakDown(breakdown);
  if (options.role == Role::kAgent) exam.agent = {false, false, true};
  return exam;
}

std::optional<Breakdown> RefusePath(const std::string& path) {
  std::error_code error;
  const bool file = std::filesystem::is_regular_file(path, error);
  if (file && IsScript(path)) return std::nullopt;
  return Breakdown{Breakdown::Kind::kCannotStart,
                   error  ? "cannot open it: " + error.message()
                   : file ? "it is neither a .py nor a .js file; run any other program as: noughts "
                            "verify -- COMMAND"
                          : "it is not a file"};
}

absl::StatusOr<Exam> ExamineScriptAgent(Script& script, const SourceFacts& facts,
                                        const TargetOptions& options, const Resources& resources) {
  const Game& game = script.task().game;
  Convention convention;
  const std::vector<Position> plain = PlainPositions(game, options.sides);
  if (plain.empty()) return absl::InvalidArgumentError("that side never moves in this game");
  if (const auto breakdown = ChooseAgentConvention(script, facts, options.pins, plain, convention))
    return BrokenDown(game, options, *breakdown);
  script.Use(convention);
  NOUGHTS_ASSIGN_OR_RETURN(Exam exam, ExamineAgent(game, script, options.sides, resources));
  exam.convention = convention.ToString();
  return exam;
}

absl::StatusOr<Exam> ExamineTarget(const Game& game, const Target& target,
                                   const TargetOptions& options, const Resources& resources) {
  if (!target.command.empty()) {
    ProgramSubject program(game, target.command, options.timeout);
    if (options.role == Role::kAgent) return ExamineAgent(game, program, options.sides, resources);
    return Examine(game, program, options.exam, resources);
  }
  if (const auto breakdown = target.server ? std::nullopt : RefusePath(target.path))
    return BrokenDown(game, options, *breakdown);
  Script script({game, target.path, target.name, options.pins.call.value_or(""),
                 options.role == Role::kReferee, options.role == Role::kAgent, options.timeout,
                 target.server});
  SourceFacts facts;
  if (const auto breakdown = script.Describe(facts)) return BrokenDown(game, options, *breakdown);
  if (options.role == Role::kReferee) return ExamineReferee(script, options.exam.boards, resources);

  if (options.role == Role::kAgent) return ExamineScriptAgent(script, facts, options, resources);

  const Choice choice = ChooseConvention(script, facts, options.pins);
  if (choice.breakdown) return BrokenDown(game, options, *choice.breakdown);
  script.Use(choice.convention);
  NOUGHTS_ASSIGN_OR_RETURN(Exam exam, Examine(game, script, options.exam, resources));
  exam.convention = choice.convention.ToString();
  if (choice.rival) {
    script.Use(*choice.rival);
    NOUGHTS_ASSIGN_OR_RETURN(const Exam other, Examine(game, script, options.exam, resources));
    if (other.grade != exam.grade)
      exam.alternatives.push_back({choice.rival->ToString(), other.grade, other.disagreements});
  }
  return exam;
}

}  // namespace

Target Target::Parse(const std::string& word, const std::string& name) {
  const size_t colon = word.rfind(':');
  if (colon == std::string::npos || IsScript(word)) return {word, name};
  return {word.substr(0, colon), word.substr(colon + 1)};
}

std::string Target::ToString() const {
  if (!command.empty()) return ShellWords(command);
  if (server) return name;
  return name.empty() ? path : absl::StrCat(path, ":", name);
}

absl::StatusOr<std::vector<Exam>> ExamineTargets(const Game& game, std::span<const Target> targets,
                                                 const TargetOptions& options,
                                                 const Resources& resources) {
  if (options.role == Role::kAgent && game.cells() > kMaxAgentCells) {
    return absl::OutOfRangeError(
        absl::StrCat("an agent is played against every opponent on at most ", kMaxAgentCells,
                     " cells; 'noughts grade' takes a sample of its moves on more"));
  }
  std::vector<absl::StatusOr<Exam>> results(targets.size());
  Meter meter(resources, "verify", targets.size());
  // Only the caller's thread may report progress, so with several the meter counts targets.
  Resources each = resources;
  if (targets.size() > 1)
    each.progress = [&](std::string_view, double) { return meter.Advance(0); };
  const int threads = static_cast<int>(std::min<size_t>(ThreadLimit(resources), targets.size()));
  ParallelFor(threads, targets.size(), [&](int, size_t i) {
    results[i] = ExamineTarget(game, targets[i], options, each);
    return meter.Advance(1);
  });
  NOUGHTS_RETURN_IF_ERROR(meter.status());
  std::vector<Exam> exams;
  for (size_t i = 0; i < targets.size(); ++i) {
    NOUGHTS_RETURN_IF_ERROR(results[i].status());
    exams.push_back(*std::move(results[i]));
    exams.back().target = targets[i].ToString();
  }
  return exams;
}

}  // namespace noughts::internal
