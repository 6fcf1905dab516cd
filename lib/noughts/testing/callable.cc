#include "noughts/testing/callable.h"

#include <exception>
#include <span>

#include "absl/strings/str_cat.h"
#include "noughts/base/random.h"
#include "noughts/engine/position.h"
#include "noughts/exam/exam.h"
#include "noughts/report/describe_exam.h"
#include "noughts/report/render.h"

namespace noughts::internal {
namespace {

class CallableSubject final : public Subject {
 public:
  explicit CallableSubject(const Callable& callable) : callable_(&callable) {
    if (callable.numbers) manner_.symbols = {"1", "-1", "0"};
  }

  const Manner& manner() const override { return manner_; }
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
  Manner manner_;
  AnswerTable table_;
};

}  // namespace

CallableResult ExamineCallable(const Callable& callable, const Game& game, bool draws) {
  if (callable.bitboards && game.cells() > 64) {
    return {false, absl::StrCat("bitboards hold 64 cells, and ", game.ToString(),
                                " has more; take a grid")};
  }
  CallableSubject subject(callable);
  absl::StatusOr<Exam> exam = Examine(game, subject, {.draws = draws});
  if (!exam.ok()) return {false, std::string(exam.status().message())};
  exam->target = "The checker";
  return {exam->grade == Grade::kPass, Render(Describe(*exam), Format::kText)};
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
