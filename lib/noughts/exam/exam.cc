#include "noughts/exam/exam.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/meter.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/masks.h"
#include "noughts/engine/dispatch.h"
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
      : exam_(&exam),
        subject_(&subject),
        glossary_(&glossary),
        diagnosis_(exam.game),
        questions_(exam.game) {}

  // False after a breakdown.
  bool Add(const Cases& cases) {
    WithRules(exam_->game, [&]<typename R>(R rules) {
      for (size_t i = 0; i < cases.size(); ++i) Add(rules, cases, i);
    });
    return questions_.text().size() < subject_->manner().batch_bytes || Ask();
  }

  bool Ask() {
    if (questions_.size() == 0) return true;
    const Replies replies = subject_->Ask(questions_);
    if (replies.breakdown) {
      exam_->BreakDown(*replies.breakdown, subject_, &questions_);
      return false;
    }
    for (size_t i = 0; i < questions_.size(); ++i) Compare(replies, i);
    questions_.clear();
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
  template <typename RulesPtr>
  void Add(RulesPtr rules, const Cases& cases, size_t i) {
    const auto stones = cases.stones<BitsOf<RulesPtr>>(i);
    const History history = cases.history(i);
    Questions::Truth truth = {.first = history.first,
                              .last_move = static_cast<int16_t>(history.last_move)};
    truth.lines = history.reachable() ? CheckIncremental(rules, stones, history.last_move)
                                      : CheckBitboard(rules, stones);
    const std::span<const Mark> marks = cases.grid(i).marks;
    if (!subject_->manner().needs_moves) return questions_.Add(marks, truth);
    if (history.last_move == kNoCell) return;
    if (!exam_->exhaustive && truth.lines == Outcome::kInProgress)
      return questions_.Add(marks, truth);
    // Its answer may depend on the last move, so it gets each that a game can have ended with.
    for (const int last : rules->LastMoves(stones.of(marks[history.last_move]))) {
      truth.last_move = static_cast<int16_t>(last);
      questions_.Add(marks, truth);
      truth.repeat = true;
    }
  }

  void Compare(const Replies& replies, size_t i) {
    Agreement& agreement = exam_->agreement[static_cast<size_t>(ExpectedOf(questions_, i))];
    if (!questions_.truth(i).repeat) {
      board_wrong_ = false;
      ++exam_->boards;
      ++agreement.boards;
      ++agreement.agreed;
    }
    if (board_wrong_) return;
    const Said said = glossary_->Read(questions_, replies.answers, i);
    board_wrong_ = !glossary_->Accepts(questions_, i, said);
    if (board_wrong_) {
      --agreement.agreed;
      ++exam_->disagreements;
      diagnosis_.AddWrong(questions_, i, said, AnswerText(*subject_, replies, i));
    } else if (said < Said::kInvalid) {
      diagnosis_.AddRight(questions_, i);
    }
  }

  Exam* exam_;
  Subject* subject_;
  Glossary* glossary_;
  Diagnosis diagnosis_;
  Questions questions_;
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
  Meter meter(resources, "verify", supply.tasks);
  Collector collector(game,
                      [&](const Cases& cases) { return examiner.Add(cases) && meter.Advance(0); });
  bool going = true;
  for (size_t task = 0; task < supply.tasks && going; ++task) {
    going = supply.produce(task, collector) && meter.Advance(1);
  }
  NOUGHTS_RETURN_IF_ERROR(meter.status());
  if (going && collector.Flush()) examiner.Ask();
  examiner.Conclude();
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
