#include "noughts/foreign/runners/program.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/conventions/convention.h"
#include "noughts/rules/flags.h"

namespace noughts::internal {

namespace {

std::vector<std::string> EnvironmentFor(const Game& game) {
  std::vector<std::string> variables = {
      absl::StrCat("NOUGHTS_ROWS=", game.rows()), absl::StrCat("NOUGHTS_COLS=", game.cols()),
      absl::StrCat("NOUGHTS_K=", game.k()), absl::StrCat("NOUGHTS_LAYERS=", game.layers())};
  for (const RuleFlag& flag : kRuleFlags) {
    variables.push_back(absl::StrCat("NOUGHTS_", absl::AsciiStrToUpper(flag.name), "=",
                                     int{game.rules().*flag.member}));
  }
  return variables;
}

}  // namespace

ProgramChecker::ProgramChecker(const Game& game, Launch launch, double timeout, bool locates)
    : locates_(locates),
      command_(ShellWords(launch.arguments)),
      // Each batch is a new process, so batches are large.
      traits_{.own_words = false, .batch_bytes = 1 << 23},
      idle_channel_(IdleLaunch(launch), timeout),
      channel_(std::move(launch), timeout) {
  if (game != Game())
    command_ = absl::StrCat(absl::StrJoin(EnvironmentFor(game), " "), " ", command_);
}

Launch IdleLaunch(Launch launch) {
  launch.arguments = {"cat"};
  return launch;
}

Replies ProgramChecker::Ask(const Questions& questions) {
  if (idle_)
    return {{},
            idle_channel_.Exchange(questions.text(), questions.size(), channel_.timeout(),
                                   [](absl::string_view) {})};
  Replies replies = channel_.Ask(questions.text(), questions.size());
  if (!replies.failure || !locates_) return replies;
  RunFailure& failure = *replies.failure;
  if (failure.kind == RunFailure::Kind::kCannotStart || failure.kind == RunFailure::Kind::kFlood)
    return replies;
  // One that skips a board goes on to answer others.
  const size_t answered = failure.kind == RunFailure::Kind::kTooFew ? 0 : replies.answers.size();
  failure.question = Locate(failure, questions, answered);
  return replies;
}

// Answers may have been lost in the child's buffer, so it halves the range until one board is left.
std::optional<size_t> ProgramChecker::Locate(RunFailure& failure, const Questions& questions,
                                             size_t first) {
  size_t end = questions.size();
  // Waiting the whole timeout at each halving would take minutes.
  double patience = channel_.timeout();
  const auto trouble = [&](size_t from, size_t count) {
    return channel_.Exchange(questions.Slice(from, count).text(), count, patience,
                             [](absl::string_view) {});
  };
  if (failure.kind == RunFailure::Kind::kHang) {
    const double start = Now();
    patience = std::min(channel_.timeout(), 2.0);
    if (trouble(0, 1)) return first == 0 ? std::optional<size_t>(0) : std::nullopt;
    patience = std::min(channel_.timeout(), 0.15 + 3 * (Now() - start));
  }
  // It is usually soon after the last answer.
  for (size_t reach = 1; end - first > 1; reach *= 16) {
    const size_t count = std::min(reach, (end - first) / 2);
    if (trouble(first, count)) {
      end = first + count;
    } else {
      first += count;
    }
    reach = std::min(reach, end);
  }
  const std::optional<RunFailure> alone = trouble(first, 1);
  if (!alone || alone->kind != failure.kind) return std::nullopt;
  failure.log = alone->log;
  if (alone->kind == RunFailure::Kind::kTooFew) failure.what += ": it gives none";
  return first;
}

std::string ProgramChecker::Reproduce(const Questions& questions, size_t i) {
  return absl::StrCat("echo ", questions.cells(i), " | ", command_);
}

absl::StatusOr<Launch> LaunchIn(const std::filesystem::path& folder, const Game& game,
                                bool unconfined, const std::vector<std::filesystem::path>& extras) {
  Launch launch = {.arguments = {}, .environment = EnvironmentFor(game)};
  NOUGHTS_ASSIGN_OR_RETURN(launch.confinement, Confinement::Create(folder, extras, unconfined));
  launch.folder = launch.confinement->folder();
  launch.environment.push_back("PWD=" + launch.folder);
  launch.environment.push_back("TMPDIR=" + launch.confinement->scratch().path().string());
  return launch;
}

absl::StatusOr<Launch> LaunchOf(const std::vector<std::string>& command, const Game& game,
                                bool unconfined) {
  std::error_code error;
  const std::filesystem::path here = std::filesystem::current_path(error);
  if (error) return absl::NotFoundError("cannot find the current folder: " + error.message());
  NOUGHTS_ASSIGN_OR_RETURN(Launch launch, LaunchIn(here, game, unconfined));
  launch.arguments = command;
  return launch;
}

}  // namespace noughts::internal
