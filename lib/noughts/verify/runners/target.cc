#include "noughts/verify/runners/target.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/meter.h"
#include "noughts/base/parallel.h"
#include "noughts/base/status_macros.h"
#include "noughts/verify/runners/agent_calls.h"
#include "noughts/verify/runners/program.h"
#include "noughts/verify/runners/script.h"
#include "noughts/verify/runners/search.h"
#include "noughts/verify/runners/verify_agent.h"
#include "noughts/verify/runners/verify_referee.h"

namespace noughts::internal {
namespace {

Verdict FailedRun(const Game& game, const TargetOptions& options, const RunFailure& failure) {
  Verdict verdict;
  verdict.game = game;
  verdict.options = options.checker.boards;
  verdict.Fail(failure);
  if (options.role == Role::kAgent) verdict.agent = {false, false, true};
  return verdict;
}

std::optional<RunFailure> RefusePath(const std::string& path) {
  std::error_code error;
  const bool file = std::filesystem::is_regular_file(path, error);
  if (file && IsScript(path)) return std::nullopt;
  return RunFailure{RunFailure::Kind::kCannotStart,
                    error ? "cannot open it: " + error.message()
                    : file
                        ? "it is neither a .py nor a .js file; run any other program as: noughts "
                          "verify -- COMMAND"
                        : "it is not a file"};
}

absl::StatusOr<Verdict> VerifyScriptAgent(Script& script, const SourceFacts& facts,
                                          const TargetOptions& options,
                                          const Resources& resources) {
  const Game& game = script.task().game;
  Convention convention;
  const std::vector<Position> plain = PlainPositions(game, options.sides);
  if (plain.empty()) return absl::InvalidArgumentError("that side never moves in this game");
  if (const auto failure = ChooseAgentConvention(script, facts, options.given, plain, convention))
    return FailedRun(game, options, *failure);
  script.Use(convention);
  NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict, VerifyAgent(game, script, options.sides, resources));
  verdict.convention = convention.ToString();
  return verdict;
}

absl::StatusOr<Verdict> VerifyTarget(const Game& game, const Target& target,
                                     const TargetOptions& options, const Resources& resources) {
  if (!target.command.empty()) {
    ProgramChecker program(game, target.command, options.timeout);
    if (options.role == Role::kAgent) return VerifyAgent(game, program, options.sides, resources);
    return VerifyChecker(game, program, options.checker, resources);
  }
  if (const auto failure = target.server ? std::nullopt : RefusePath(target.path))
    return FailedRun(game, options, *failure);
  Script script({game, target.path, target.name, options.given.call.value_or(""),
                 options.role == Role::kReferee, options.role == Role::kAgent, options.timeout,
                 target.server});
  SourceFacts facts;
  if (const auto failure = script.Describe(facts)) return FailedRun(game, options, *failure);
  if (options.role == Role::kReferee)
    return VerifyReferee(script, options.checker.boards, resources);

  if (options.role == Role::kAgent) return VerifyScriptAgent(script, facts, options, resources);

  const Choice choice = ChooseConvention(script, facts, options.given);
  if (choice.failure) return FailedRun(game, options, *choice.failure);
  script.Use(choice.convention);
  NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict,
                           VerifyChecker(game, script, options.checker, resources));
  verdict.convention = choice.convention.ToString();
  if (choice.rival) {
    script.Use(*choice.rival);
    NOUGHTS_ASSIGN_OR_RETURN(const Verdict other,
                             VerifyChecker(game, script, options.checker, resources));
    if (other.kind != verdict.kind)
      verdict.alternatives.push_back({choice.rival->ToString(), other.kind, other.disagreements});
  }
  return verdict;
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

absl::StatusOr<std::vector<Verdict>> VerifyTargets(const Game& game,
                                                   std::span<const Target> targets,
                                                   const TargetOptions& options,
                                                   const Resources& resources) {
  if (options.role == Role::kAgent && game.cells() > kMaxAgentCells) {
    return absl::OutOfRangeError(
        absl::StrCat("an agent is played against every opponent on at most ", kMaxAgentCells,
                     " cells; 'noughts grade' takes a sample of its moves on more"));
  }
  std::vector<absl::StatusOr<Verdict>> results(targets.size());
  Meter meter(resources, "verify", targets.size());
  // Only the caller's thread may report progress, so with several the meter counts targets.
  Resources each = resources;
  if (targets.size() > 1)
    each.progress = [&](std::string_view, double) { return meter.Advance(0); };
  const int threads = static_cast<int>(std::min<size_t>(ThreadLimit(resources), targets.size()));
  ParallelFor(threads, targets.size(), [&](int, size_t i) {
    results[i] = VerifyTarget(game, targets[i], options, each);
    return meter.Advance(1);
  });
  NOUGHTS_RETURN_IF_ERROR(meter.status());
  std::vector<Verdict> verdicts;
  for (size_t i = 0; i < targets.size(); ++i) {
    NOUGHTS_RETURN_IF_ERROR(results[i].status());
    verdicts.push_back(*std::move(results[i]));
    verdicts.back().target = targets[i].ToString();
  }
  return verdicts;
}

}  // namespace noughts::internal
