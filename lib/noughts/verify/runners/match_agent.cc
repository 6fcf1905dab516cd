#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/tokens.h"
#include "noughts/verify/runners/agents.h"
#include "noughts/verify/runners/program.h"
#include "noughts/verify/runners/verify_file.h"

namespace noughts::internal {
namespace {

// Its process is started again after a crash or a timeout.
class RunningAgent final : public Agent {
 public:
  RunningAgent(Game game, std::unique_ptr<CheckerUnderTest> runner, int base)
      : game_(std::move(game)), runner_(std::move(runner)), base_(base) {}

  // It gives up at the first timeout, as each takes long.
  absl::Status FindBase(std::span<const Mark> sides) {
    constexpr size_t kAsked = 64;
    const std::vector<Position> plain = PlainPositions(game_, sides, kAsked);
    BaseFinder finder;
    NOUGHTS_RETURN_IF_ERROR(ForEachAnswer(plain, [&](size_t i, const Answer& answer) {
      finder.Add(plain[i], answer.text);
      return !answer.failure || answer.failure->kind != RunFailure::Kind::kHang;
    }));
    base_ = finder.base();
    if (!finder.tied()) return absl::OkStatus();
    return absl::FailedPreconditionError(
        "as many of its moves are legal if they count from 0 as from 1; give --base 0 or --base 1");
  }

  int base() const { return base_; }

  absl::StatusOr<std::vector<AgentReply>> Ask(std::span<const Position> positions) override {
    std::vector<AgentReply> replies(positions.size());
    absl::Status status;
    NOUGHTS_RETURN_IF_ERROR(ForEachAnswer(positions, [&](size_t i, const Answer& answer) {
      if (const std::optional<RunFailure>& failure = answer.failure) {
        const bool hang = failure->kind == RunFailure::Kind::kHang;
        replies[i] = {std::nullopt, hang ? Forfeit::kTimeout : Forfeit::kCrash,
                      "it " + failure->what};
        return true;
      }
      const absl::StatusOr<AgentReply> reply = ReplyOfAnswer(positions[i], answer.text, base_);
      replies[i] = reply.value_or(AgentReply());
      return (status = reply.status()).ok();
    }));
    NOUGHTS_RETURN_IF_ERROR(status);
    return replies;
  }

 private:
  struct Answer {
    std::string text;
    std::optional<RunFailure> failure = std::nullopt;
  };

  // A function answers each position before it reads the next, so its failure is that of the first
  // without an answer. A program may hold answers back, so after a failure it gets one at a time.
  absl::Status ForEachAnswer(std::span<const Position> positions,
                             absl::FunctionRef<bool(size_t, const Answer&)> take) {
    size_t most = positions.size();
    for (size_t at = 0; at < positions.size();) {
      const auto asked = positions.subspan(at, std::min(most, positions.size() - at));
      const Replies replies = runner_->Ask(QuestionsOf(game_, asked));
      const std::optional<RunFailure>& failure = replies.failure;
      if (failure && failure->kind == RunFailure::Kind::kCannotStart)
        return absl::FailedPreconditionError(failure->what);
      if (failure && !runner_->traits().needs_moves && asked.size() > 1) {
        most = 1;
        continue;
      }
      const size_t answered = std::min(replies.answers.size(), asked.size() - (failure ? 1 : 0));
      for (size_t i = 0; i < answered; ++i) {
        if (!take(at++, {runner_->table()[replies.answers[i]]})) return absl::OkStatus();
      }
      if (failure && !take(at++, {"", failure})) break;
    }
    return absl::OkStatus();
  }

  const Game game_;
  const std::unique_ptr<CheckerUnderTest> runner_;
  int base_;
};

}  // namespace

absl::StatusOr<AgentReply> ReplyOfAnswer(const Position& position, const std::string& answer,
                                         int base) {
  if (answer.starts_with(kOurFailure))
    return absl::FailedPreconditionError(ExplainOurFailure(answer.substr(1)));
  if (answer.starts_with(kRaised))
    return AgentReply{std::nullopt, Forfeit::kCrash, answer.substr(1)};
  // The adapters' word for a function that leaves, or waits for a person.
  if (answer == "stops") return AgentReply{std::nullopt, Forfeit::kCrash, "it ends the program"};
  const std::optional<Cell> cell = ReadAgentMove(position, answer, base);
  Position next = position;
  const std::optional<Foul> foul = cell ? TryMove(next, *cell) : std::nullopt;
  if (cell && !foul) return AgentReply{cell};
  return AgentReply{std::nullopt, Forfeit::kIllegalMove,
                    absl::StrCat("it answers ", Excerpt(answer), ": ",
                                 foul ? std::string(Explain(*foul))
                                      : "that is neither a move nor a score for each move")};
}

absl::StatusOr<OpenedAgent> OpenMatchAgent(const Game& game, const Target& target,
                                           const TargetOptions& options, std::optional<int> base) {
  std::unique_ptr<CheckerUnderTest> runner;
  std::string description = "a program";
  if (target.command.empty()) {
    NOUGHTS_ASSIGN_OR_RETURN(PreparedAgent prepared, PrepareAgentFile(game, target, options));
    runner = std::move(prepared.adapter);
    description = prepared.call.description;
    if (!base) base = prepared.call.base;
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(Launch launch, LaunchOf(target.command, game, options.unconfined));
    runner = std::make_unique<ProgramChecker>(game, std::move(launch), options.timeout, false);
  }
  auto agent = std::make_unique<RunningAgent>(game, std::move(runner), base.value_or(0));
  if (!base) NOUGHTS_RETURN_IF_ERROR(agent->FindBase(options.sides));
  absl::StrAppend(&description, "; moves count from ", agent->base());
  return OpenedAgent{std::move(agent), description};
}

}  // namespace noughts::internal
