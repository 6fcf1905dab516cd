// Someone's function or program, as a Player.

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/agents/verify_agent.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/runners/agents.h"
#include "noughts/foreign/runners/program.h"
#include "noughts/foreign/runners/verify_file.h"
#include "noughts/notation/chances.h"
#include "noughts/notation/tokens.h"
#include "noughts/notation/written_scores.h"

namespace noughts::internal {
namespace {

// From an answer as the adapters write it. An error is our own failure to call.
absl::StatusOr<Reply> ReplyOfAnswer(const Position& position, const std::string& answer, int base,
                                    Answers answers) {
  if (IsOurFailure(answer)) return absl::FailedPreconditionError(ExplainOurFailure(answer));
  if (answer.starts_with(kRaised))
    return Reply{{}, Forfeit::kCrash, answer.substr(1), answer.substr(1)};
  // The adapters' word for a function that leaves, or waits for a person.
  if (answer == "stops") return Reply{{}, Forfeit::kCrash, "it ends the program", answer};
  Reply reply = {{}, Forfeit::kIllegalMove, "it answers " + Excerpt(answer), answer};
  if (const std::optional<Cell> cell = ReadOneMove(position, answer, base)) {
    reply.moves = {*cell};
    return reply;
  }
  WrittenScores scores;
  scores.AddAll(answer);
  const auto chances = scores.ChancesIn(position, answers, base);
  if (!chances.ok() && answers == Answers::kProbabilities)
    return InPosition(position, Blame(reply.detail, chances.status()));
  if (!chances.ok()) {
    reply.detail += ": that is neither a move nor a score for each move";
    return reply;
  }
  reply.unexplained = answers == Answers::kUnsaid;
  reply.moves = {reply.unexplained ? scores.TopIn(position, base).cells.front()
                                   : LikeliestMoves(*chances).front()};
  if (!reply.unexplained) reply.chances = *chances;
  return reply;
}

class RunningAgent final : public Player {
 public:
  // With a verdict, a crash or a timeout goes there, and is Aborted. Without one it is a forfeit,
  // and the process is started again.
  RunningAgent(std::string name, Game game, std::shared_ptr<CheckerUnderTest> runner,
               Verdict* verdict, Answers answers = Answers::kUnsaid)
      : Player(std::move(name)),
        game_(std::move(game)),
        runner_(std::move(runner)),
        verdict_(verdict),
        answers_(answers) {}

  // Takes the number of its first move, or else finds it. It gives up at the first timeout, as each
  // takes long.
  absl::StatusOr<int> SetBase(std::optional<int> given, std::span<const Mark> sides) {
    constexpr size_t kAsked = 64;
    if (given) return base_ = *given;
    const std::vector<Position> plain = PlainPositions(game_, sides, kAsked);
    BaseFinder finder;
    NOUGHTS_RETURN_IF_ERROR(ForEachAnswer(plain, [&](size_t i, const RawAnswer& answer) {
      finder.Add(plain[i], answer.text);
      return !answer.failure || answer.failure->kind != RunFailure::Kind::kHang;
    }));
    if (!finder.tied()) return base_ = finder.base();
    return absl::FailedPreconditionError(
        "as many of its moves are legal if they count from 0 as from 1; give --base 0 or --base 1");
  }

 private:
  struct RawAnswer {
    std::string text;
    std::optional<RunFailure> failure = std::nullopt;
  };

  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) override {
    std::vector<Position> positions;
    for (const Turn& turn : turns) positions.push_back(turn.position);
    std::vector<Reply> replies(positions.size());
    absl::Status status;
    NOUGHTS_RETURN_IF_ERROR(ForEachAnswer(positions, [&](size_t i, const RawAnswer& answer) {
      if (const std::optional<RunFailure>& failure = answer.failure) {
        const bool hang = failure->kind == RunFailure::Kind::kHang;
        replies[i] = {{}, hang ? Forfeit::kTimeout : Forfeit::kCrash, "it " + failure->what};
        return true;
      }
      const absl::StatusOr<Reply> reply = ReplyOfAnswer(positions[i], answer.text, base_, answers_);
      replies[i] = reply.value_or(Reply());
      return (status = reply.status()).ok();
    }));
    NOUGHTS_RETURN_IF_ERROR(status);
    return replies;
  }

  // A function answers each position before it reads the next, so its failure is that of the first
  // without an answer. A program may hold answers back, so after a failure it gets one at a time.
  absl::Status ForEachAnswer(std::span<const Position> positions,
                             absl::FunctionRef<bool(size_t, const RawAnswer&)> take) {
    constexpr size_t kMostAtOnce = 1 << 16;  // The table of answers holds that many.
    size_t most = kMostAtOnce;
    for (size_t at = 0; at < positions.size();) {
      const auto asked = positions.subspan(at, std::min(most, positions.size() - at));
      const Questions questions = QuestionsOf(game_, asked);
      runner_->ClearAnswers();
      const Replies replies = runner_->Ask(questions);
      const std::optional<RunFailure>& failure = replies.failure;
      if (failure && verdict_ != nullptr) {
        verdict_->Fail(*failure, runner_.get(), &questions);
        return absl::AbortedError(failure->what);
      }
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
  const std::shared_ptr<CheckerUnderTest> runner_;
  Verdict* const verdict_;
  const Answers answers_;
  int base_ = 0;
};

}  // namespace

absl::StatusOr<Verdict> VerifyAgent(const Game& game, CheckerUnderTest& runner,
                                    std::span<const Mark> sides, std::optional<int> base,
                                    const Resources& resources) {
  Verdict verdict(game, {});
  verdict.agent.emplace();
  RunningAgent agent("", game, {&runner, [](CheckerUnderTest* /*borrowed*/) {}}, &verdict);
  const auto play = [&]() -> absl::Status {
    NOUGHTS_ASSIGN_OR_RETURN(const int first_move, agent.SetBase(base, sides));
    verdict.words = absl::StrCat("moves count from ", first_move);
    const auto reproduce = [&](const Position& position) {
      return runner.Reproduce(QuestionsOf(game, {&position, 1}), 0);
    };
    return PlayEveryOpponent(agent, sides, reproduce, resources, verdict);
  };
  if (absl::Status played = play(); absl::IsFailedPrecondition(played)) {
    verdict.Withdraw(std::string(played.message()));
  } else if (!played.ok() && !absl::IsAborted(played)) {
    return played;
  }
  if (!verdict.error.empty()) verdict.agent = {false, false, verdict.agent->deterministic};
  verdict.exhaustive = verdict.error.empty() && verdict.agent->deterministic;
  if (verdict.kind == VerdictKind::kPass && !verdict.agent->never_loses)
    verdict.kind = VerdictKind::kWrong;
  std::ranges::stable_sort(verdict.findings, {},
                           [](const Fault& fault) { return fault.moves->size(); });
  return verdict;
}

absl::StatusOr<OpenedAgent> OpenAgent(const Game& game, const Target& target,
                                      const TargetOptions& options) {
  std::shared_ptr<CheckerUnderTest> runner;
  AgentCall call = {"a program", options.base};
  if (target.command.empty()) {
    NOUGHTS_ASSIGN_OR_RETURN(PreparedAgent prepared, PrepareAgentFile(game, target, options));
    runner = std::move(prepared.adapter);
    call = {prepared.call.description, options.base ? options.base : prepared.call.base};
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(Launch launch, LaunchOf(target.command, game, options.unconfined));
    runner = std::make_shared<ProgramChecker>(game, std::move(launch), options.timeout, false);
  }
  auto agent =
      std::make_unique<RunningAgent>(target.ToString(), game, runner, nullptr, options.answers);
  NOUGHTS_ASSIGN_OR_RETURN(const int base, agent->SetBase(call.base, options.sides));
  return OpenedAgent{std::move(agent), absl::StrCat(call.description, "; moves count from ", base)};
}

}  // namespace noughts::internal
