#include "noughts/exam/exam.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/exam/batches.h"
#include "noughts/exam/diagnosis.h"
#include "noughts/exam/glossary.h"
#include "noughts/exam/plain_boards.h"
#include "noughts/exam/shrink.h"
#include "noughts/verify/supply.h"

namespace noughts::internal {
namespace {

class Examiner {
 public:
  Examiner(Exam& exam, Subject& subject, Glossary& glossary)
      : exam_(&exam), subject_(&subject), glossary_(&glossary), diagnosis_(exam.game) {}

  // False after a breakdown.
  bool Ask(const Questions& questions) {
    const Replies replies = subject_->Ask(questions);
    if (replies.breakdown) {
      exam_->BreakDown(*replies.breakdown, subject_, &questions);
      return false;
    }
    for (size_t i = 0; i < questions.size(); ++i) Compare(questions, replies, i);
    return true;
  }

  void Conclude() {
    for (Group& group : diagnosis_.Groups()) {
      if (!exam_->exhaustive && exam_->error.empty())
        Shrink(exam_->game, exam_->options.first, *subject_, *glossary_, group);
      std::vector<Mark> marks;
      for (const char cell : group.cells) marks.push_back(MarkOfLetter(cell));
      Questions one(exam_->game);
      one.Add(marks, group.truth);
      exam_->findings.push_back({group.cause, group.count, one.board(0), MovesOf(one, 0),
                                 std::string(ToString(ExpectedOf(one, 0))),
                                 glossary_->Explain(group.said, IsFull(group.cells)), group.answer,
                                 subject_->Reproduce(one, 0)});
    }
    if (exam_->grade == Grade::kPass && exam_->disagreements > 0) exam_->grade = Grade::kWrong;
  }

 private:
  void Compare(const Questions& questions, const Replies& replies, size_t i) {
    Agreement& agreement = exam_->agreement[static_cast<size_t>(ExpectedOf(questions, i))];
    if (!questions.truth(i).repeat) {
      board_wrong_ = false;
      ++exam_->boards;
      ++agreement.boards;
      ++agreement.agreed;
    }
    if (board_wrong_) return;
    const Said said = glossary_->Read(questions, replies.answers, i);
    board_wrong_ = !glossary_->Accepts(questions, i, said);
    if (board_wrong_) {
      --agreement.agreed;
      ++exam_->disagreements;
      diagnosis_.AddWrong(questions, i, said, AnswerText(*subject_, replies, i));
    } else if (said < Said::kInvalid) {
      diagnosis_.AddRight(questions, i);
    }
  }

  Exam* exam_;
  Subject* subject_;
  Glossary* glossary_;
  Diagnosis diagnosis_;
  bool board_wrong_ = false;
};

}  // namespace

const char* ToString(Grade grade) {
  constexpr std::array<const char*, 4> kNames = {"pass", "wrong", "load error", "timeout"};
  return kNames[static_cast<size_t>(grade)];
}

void Exam::BreakDown(const Breakdown& breakdown, Subject* subject, const Questions* questions) {
  using Kind = Breakdown::Kind;
  grade = breakdown.kind == Kind::kCannotStart ? Grade::kLoadError
          : breakdown.kind == Kind::kHang      ? Grade::kTimeout
                                               : Grade::kWrong;
  error = breakdown.what;
  log = breakdown.log;
  exhaustive = false;
  if (!breakdown.question || questions == nullptr) return;
  const size_t i = *breakdown.question;
  ++disagreements;
  ++boards;
  ++agreement[static_cast<size_t>(ExpectedOf(*questions, i))].boards;
  findings.push_back({breakdown.what, 1, questions->board(i), MovesOf(*questions, i),
                      std::string(ToString(ExpectedOf(*questions, i))), "no answer", "",
                      subject->Reproduce(*questions, i)});
  absl::StrAppend(&error, " on ", findings.back().board.ToString());
}

absl::StatusOr<Exam> Examine(const Game& game, Subject& subject, const ExamOptions& options,
                             const Resources& resources) {
  Exam exam;
  exam.game = game;
  exam.options = options.boards;
  NOUGHTS_ASSIGN_OR_RETURN(const Supply supply, SupplyFor(game, options.boards));
  exam.exhaustive = IsExhaustive(game, options.boards);

  Questions plain = PlainBoards(game);
  if (subject.manner().needs_moves) plain = WithLastMoves(plain);
  const Replies replies = subject.Ask(plain);
  if (replies.breakdown) {
    exam.BreakDown(*replies.breakdown, &subject, &plain);
    return exam;
  }
  Glossary glossary(plain, replies.answers, subject.table(), subject.manner());
  if (options.draws) glossary.DemandDraws();
  exam.checked = glossary.Checked();
  exam.draws_checked = glossary.checks_draws();
  exam.words = glossary.LearntWords();

  Examiner examiner(exam, subject, glossary);
  NOUGHTS_RETURN_IF_ERROR(
      ForEachBatch(game, supply, exam.exhaustive, subject.manner(), resources,
                   [&](const Questions& batch) { return examiner.Ask(batch); }));
  examiner.Conclude();
  if (exam.exhaustive && exam.agreement[static_cast<size_t>(Outcome::kDraw)].boards == 0) {
    // The game has no draws to leave out.
    glossary.DemandDraws();
    exam.checked = glossary.Checked();
    exam.draws_checked = true;
  }
  return exam;
}

std::optional<std::vector<Cell>> MovesOf(const Questions& questions, size_t i) {
  const Questions::Truth& truth = questions.truth(i);
  if (!truth.reachable()) return std::nullopt;
  std::vector<Cell> moves;
  ForEachMoveUpTo(StonesOf<AnyBits>(questions.board(i)), truth.first, truth.last_move,
                  [&](int cell) { moves.push_back(ShapeOf(questions.game()).CellAt(cell)); });
  return moves;
}

}  // namespace noughts::internal
