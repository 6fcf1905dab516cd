#include "noughts/foreign/runners/target.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/runners/agents.h"
#include "noughts/foreign/runners/program.h"
#include "noughts/foreign/runners/verify_file.h"

namespace noughts::internal {
namespace {

absl::StatusOr<Verdict> VerifyTarget(const Game& game, const Target& target,
                                     const TargetOptions& options, const Resources& resources) {
  std::error_code error;
  if (target.command.empty()) {
    return std::filesystem::is_directory(target.path, error)
               ? VerifySubmission(game, target, options, resources)
               : VerifyFile(game, target, options, resources);
  }
  NOUGHTS_ASSIGN_OR_RETURN(Launch launch, LaunchOf(target.command, game, options.unconfined));
  const auto program = std::make_shared<ProgramChecker>(game, std::move(launch), options.timeout);
  if (options.role == Role::kAgent)
    return VerifyAgent(game, *program, options.sides, options.base, resources);
  NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict,
                           VerifyChecker(game, *program, options.checker, resources));
  if (options.keep) verdict.checker = program;
  return verdict;
}

}  // namespace

Target Target::Parse(const std::string& word, const std::string& name) {
  std::error_code error;
  // A C++ name may have colons of its own.
  size_t colon = word.rfind(':');
  while (colon != std::string::npos && colon > 1 && word[colon - 1] == ':')
    colon = word.rfind(':', colon - 2);
  if (colon == std::string::npos || std::filesystem::exists(word, error)) return {word, name};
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
  if (options.role != Role::kAgent) NOUGHTS_RETURN_IF_ERROR(RequireCheckable(game));
  if (options.role == Role::kReferee && (game.rules().gravity || game.layers() > 1)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--referee plays each move as a row and a column, and does not go with ",
        game.rules().gravity ? "gravity" : "layers", "; verify its win checker instead"));
  }
  if (options.role == Role::kAgent && game.cells() > kMaxAgentCells) {
    return absl::OutOfRangeError(
        absl::StrCat("an agent is played against every opponent on at most ", kMaxAgentCells,
                     " cells; 'noughts match' grades a sample of its games on more"));
  }
  std::vector<absl::StatusOr<Verdict>> results(targets.size());
  Progress progress(resources, "verify", targets.size());
  // Only the caller's thread may report progress, so with several the progress counts targets.
  Resources each = resources;
  if (targets.size() > 1)
    each.progress = [&](std::string_view, double) { return progress.Advance(0); };
  const int threads = static_cast<int>(std::min<size_t>(ThreadLimit(resources), targets.size()));
  ParallelFor(threads, targets.size(), [&](int, size_t i) {
    results[i] = VerifyTarget(game, targets[i], options, each);
    return progress.Advance(1);
  });
  NOUGHTS_RETURN_IF_ERROR(progress.status());
  std::vector<Verdict> verdicts;
  for (size_t i = 0; i < targets.size(); ++i) {
    NOUGHTS_RETURN_IF_ERROR(results[i].status());
    Verdict& verdict = verdicts.emplace_back(*std::move(results[i]));
    if (verdict.target.empty()) verdict.target = targets[i].ToString();
    if (options.role == Role::kAgent && !verdict.agent)
      verdict.agent = {.never_loses = false, .optimal = false};
  }
  return verdicts;
}

}  // namespace noughts::internal
