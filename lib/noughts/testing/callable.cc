#include "noughts/testing/callable.h"

#include <exception>
#include <span>

#include "absl/strings/str_cat.h"
#include "noughts/base/random.h"
#include "noughts/engine/position.h"
#include "noughts/report/describe_verdict.h"
#include "noughts/report/render.h"
#include "noughts/verify/diagnose/verdict.h"

namespace noughts::internal {
namespace {

class CallableChecker final : public CheckerUnderTest {
 public:
  explicit CallableChecker(const Callable& callable) : callable_(&callable) {
    if (callable.numbers) traits_.symbols = {"1", "-1", "0"};
  }

  const CheckerTraits& traits() const override { return traits_; }
  const AnswerTable& table() const override { return table_; }

  Replies Ask(const Questions& questions) override {
    Replies replies;
    for (size_t i = 0; i < questions.size(); ++i)
      replies.answers.push_back(table_.Intern(Answer(questions.board(i))));
    return replies;
  }

  std::string Reproduce(const Questions& questions, size_t i) override {
    const Board board = questions.board(i);
    if (!callable_->bitboards) return absl::StrCat("checker(", board.ToString(), ")");
    const auto [x, o] = ArgumentsFor<void (*)(uint64_t, uint64_t)>(board);
    return absl::StrCat("checker(0x", absl::Hex(x), ", 0x", absl::Hex(o), ")");
  }

 private:
  std::string Answer(const Board& board) const {
    try {
      return callable_->answer(board);
    } catch (const std::exception& error) {
      return kRaised + absl::StrCat("an exception: ", error.what());
    }
  }

  const Callable* callable_;
  CheckerTraits traits_;
  AnswerTable table_;
};

}  // namespace

CallableResult VerifyCallable(const Callable& callable, const Game& game, bool draws) {
  if (callable.bitboards && game.cells() > 64) {
    return {false, absl::StrCat("bitboards hold 64 cells, and ", game.ToString(),
                                " has more; take a grid")};
  }
  CallableChecker checker(callable);
  absl::StatusOr<Verdict> verdict = VerifyChecker(game, checker, {.draws = draws});
  if (!verdict.ok()) return {false, std::string(verdict.status().message())};
  verdict->target = "The checker";
  return {verdict->kind == VerdictKind::kPass, Render(Describe(*verdict), Format::kText)};
}

std::vector<Board> BoardsToTime(const Game& game) {
  // Too many for a branch predictor to learn, and few enough to stay in the cache.
  const size_t count = game.cells() <= 64 ? 1 << 14 : 1 << 11;
  Random random(1);
  std::vector<Board> boards;
  for (Position position(game); boards.size() < count;) {
    const std::vector<Cell> moves = position.LegalMoves();
    position = moves.empty() ? Position(game) : *position.Play(moves[random.Below(moves.size())]);
    boards.push_back(position.ToBoard());
  }
  random.Shuffle(std::span(boards));
  return boards;
}

}  // namespace noughts::internal
