#include "noughts/foreign/runners/program_engine.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/runners/program.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

EngineAnswer AnswerOfLine(absl::string_view line) {
  EngineAnswer answer;
  std::optional<Outcome> status;
  for (const absl::string_view word :
       absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty())) {
    if (int move = 0; status && absl::SimpleAtoi(word, &move) && move > INT32_MIN) {
      answer.moves.push_back(move - 1);
    } else if (status) {
      return {.problem = absl::StrCat("lists ", Excerpt(word), " as a move")};
    } else {
      status = StatusOfEngine({word.data(), word.size()});
      if (!status) return {.problem = UnknownStatus({word.data(), word.size()})};
    }
  }
  if (!status) return {.problem = "answers with an empty line"};
  answer.status = *status;
  return answer;
}

class ProgramEngine final : public EngineUnderTest {
 public:
  ProgramEngine(const Launch& launch, double timeout)
      : channel_(launch, timeout), idle_channel_(IdleLaunch(launch), timeout) {}

  absl::StatusOr<std::vector<EngineAnswer>> Ask(std::span<const MoveList> games) override {
    std::vector<EngineAnswer> answers;
    const std::optional<RunFailure> failure = Exchange(games, channel_.timeout(), answers);
    if (!failure) return answers;
    if (failure->kind == RunFailure::Kind::kCannotStart ||
        failure->kind == RunFailure::Kind::kFlood)
      return absl::FailedPreconditionError(failure->what);
    return Locate(games, *failure);
  }

  void SetIdle(bool idle) override { idle_ = idle; }

 private:
  // It adds nothing after a failure.
  std::optional<RunFailure> Exchange(std::span<const MoveList> games, double timeout,
                                     std::vector<EngineAnswer>& answers) {
    std::string request;
    for (const MoveList& moves : games) {
      for (const int& move : moves)
        absl::StrAppend(&request, &move == moves.data() ? "" : " ", move + 1);
      request += '\n';
    }
    const size_t before = answers.size();
    std::optional<RunFailure> failure =
        (idle_ ? idle_channel_ : channel_)
            .Exchange(request, games.size(), timeout,
                      [&](absl::string_view line) { answers.push_back(AnswerOfLine(line)); });
    if (failure) answers.resize(before);
    return failure;
  }

  // Answers may have been lost in its buffer, so this halves the games until one is left.
  absl::StatusOr<std::vector<EngineAnswer>> Locate(std::span<const MoveList> games,
                                                   const RunFailure& failure) {
    const double patience = std::min(channel_.timeout(), 2.0);
    std::vector<EngineAnswer> answers;
    while (games.size() > 1) {
      const size_t half = games.size() / 2;
      games =
          Exchange(games.first(half), patience, answers) ? games.first(half) : games.subspan(half);
    }
    const std::optional<RunFailure> alone = Exchange(games, channel_.timeout(), answers);
    if (!alone) return absl::AbortedError("it " + failure.what + ", but not on any one game alone");
    const absl::string_view log = alone->log;
    answers.push_back({.problem = absl::StrCat(alone->what, log.empty() ? "" : ": ",
                                               log.substr(log.rfind('\n') + 1))});
    return answers;
  }

  Channel channel_;
  Channel idle_channel_;
  bool idle_ = false;
};

}  // namespace

absl::StatusOr<std::shared_ptr<EngineUnderTest>> OpenProgramEngine(
    const Game& game, const std::vector<std::string>& command, double timeout, bool unconfined) {
  NOUGHTS_ASSIGN_OR_RETURN(const Launch launch, LaunchOf(command, game, unconfined));
  return std::make_shared<ProgramEngine>(launch, timeout);
}

}  // namespace noughts::internal
