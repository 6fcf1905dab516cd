#include "noughts/crosscheck/diagnose/verdict.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/crosscheck/diagnose/answer_map.h"
#include "noughts/crosscheck/diagnose/diagnosis.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {
namespace {

class CheckerVerifier {
 public:
  CheckerVerifier(Verdict& verdict, CheckerUnderTest& checker, AnswerMap& answer_map)
      : verdict_(&verdict),
        checker_(&checker),
        answer_map_(&answer_map),
        diagnosis_(verdict.game, checker.traits().needs_moves) {}

  // False after a failure.
  bool Ask(const Questions& questions) {
    const Replies replies = checker_->Ask(questions);
    if (replies.failure) {
      verdict_->Fail(*replies.failure, checker_, &questions);
      return false;
    }
    for (size_t i = 0; i < questions.size(); ++i) Compare(questions, replies, i);
    return true;
  }

  // Our own failure is no wrong answer.
  const std::string& our_failure() const { return our_failure_; }

  void Conclude() {
    for (Group& group : diagnosis_.Groups()) {
      if (!verdict_->exhaustive && verdict_->error.empty())
        Shrink(verdict_->game, verdict_->options.first, *checker_, *answer_map_, group);
      group.cause = diagnosis_.ConfirmedCause(group);
      Questions one(verdict_->game);
      one.Add(group.cells, group.truth);
      verdict_->findings.push_back({group.cause, group.count, one.board(0), MovesOf(one, 0),
                                    std::string(ToString(ExpectedOf(one, 0))),
                                    answer_map_->Explain(group.said, IsFull(group.cells)),
                                    group.answer, checker_->Reproduce(one, 0), group.truth});
    }
    if (verdict_->kind == VerdictKind::kPass && verdict_->disagreements > 0)
      verdict_->kind = VerdictKind::kWrong;
    if (verdict_->kind == VerdictKind::kWrong) Replay();
  }

 private:
  // A counterexample must hold by itself, in a process that has seen no other board.
  void Replay() {
    for (const Fault& fault : verdict_->findings) {
      Questions one(verdict_->game);
      one.Add(fault.board.marks(), fault.truth);
      checker_->Restart();
      const Replies replies = checker_->Ask(one);
      if (replies.failure ||
          !answer_map_->Accepts(one, 0, answer_map_->Read(one, replies.answers, 0)))
        continue;
      verdict_->Withdraw(
          absl::StrCat("it is wrong on ", fault.board.ToString(),
                       " after other boards, and right on that board alone. So it keeps state "
                       "between calls that cannot be put back, or it answers at random"));
      verdict_->keeps_state = true;
      return;
    }
  }
  void Compare(const Questions& questions, const Replies& replies, size_t i) {
    Agreement& agreement = verdict_->agreement[static_cast<size_t>(ExpectedOf(questions, i))];
    if (!questions.truth(i).repeat) {
      board_wrong_ = false;
      ++verdict_->boards;
      ++agreement.boards;
      ++agreement.agreed;
    }
    const Said said = answer_map_->Read(questions, replies.answers, i);
    if (answer_map_->Accepts(questions, i, said)) {
      if (said < Said::kInvalid) diagnosis_.AddRight(questions, i, said);
      return;
    }
    // A board counts once, however many of its last moves it is wrong after.
    if (std::exchange(board_wrong_, true)) return diagnosis_.AddRepeat(questions, i, said);
    const size_t calls = checker_->traits().calls();
    for (const AnswerTable::Id id : std::span(replies.answers).subspan(i * calls, calls)) {
      const std::string& text = checker_->table()[id];
      if (IsOurFailure(text) && our_failure_.empty()) our_failure_ = text;
    }
    --agreement.agreed;
    ++verdict_->disagreements;
    diagnosis_.AddWrong(questions, i, said, AnswerText(*checker_, replies, i));
  }

  Verdict* verdict_;
  CheckerUnderTest* checker_;
  AnswerMap* answer_map_;
  Diagnosis diagnosis_;
  bool board_wrong_ = false;
  std::string our_failure_;
};

}  // namespace

const char* ToString(VerdictKind kind) {
  constexpr std::array<const char*, 4> kNames = {"pass", "wrong", "load error", "timeout"};
  return kNames[static_cast<size_t>(kind)];
}

std::string GivenUp::ToString() const {
  return absl::StrCat("line ", line, " of ", file, " was given up (", why, ")",
                      affects.empty() ? "" : ", and could have changed ",
                      absl::StrJoin(affects, ", "));
}

bool Verdict::IsProof() const {
  return kind == VerdictKind::kPass && exhaustive && caveat.empty() &&
         std::ranges::all_of(given_up, [](const GivenUp& each) { return each.affects.empty(); });
}

void Verdict::Withdraw(std::string why) {
  Verdict none(game, options);
  none.Fail({std::move(why)});
  none.withdrawn = true;
  none.alternatives = std::move(alternatives);
  none.given_up = std::move(given_up);
  if (agent) none.agent = {false, false, agent->deterministic};
  *this = std::move(none);
}

void Verdict::Fail(const RunFailure& failure, CheckerUnderTest* checker,
                   const Questions* questions) {
  using Kind = RunFailure::Kind;
  kind = failure.kind == Kind::kCannotStart ? VerdictKind::kLoadError
         : failure.kind == Kind::kHang      ? VerdictKind::kTimeout
                                            : VerdictKind::kWrong;
  error = failure.what;
  log = failure.log;
  exhaustive = false;
  if (!failure.question || questions == nullptr) return;
  const size_t i = *failure.question;
  ++disagreements;
  ++boards;
  ++agreement[static_cast<size_t>(ExpectedOf(*questions, i))].boards;
  findings.push_back({failure.what, 1, questions->board(i), MovesOf(*questions, i),
                      std::string(ToString(ExpectedOf(*questions, i))), "no answer", "",
                      checker->Reproduce(*questions, i), questions->truth(i)});
  absl::StrAppend(&error, " on ", findings.back().board.ToString());
}

absl::StatusOr<Verdict> VerifyChecker(const Game& game, CheckerUnderTest& checker,
                                      const CheckerOptions& options, const Resources& resources) {
  Verdict verdict(game, options.boards);
  NOUGHTS_ASSIGN_OR_RETURN(const Supply supply, SupplyFor(game, options.boards));
  verdict.exhaustive = IsExhaustive(game, options.boards);

  const Questions plain = PlainBoards(game, checker.traits().needs_moves);
  const Replies replies = checker.Ask(plain);
  if (replies.failure) {
    verdict.Fail(*replies.failure, &checker, &plain);
    return verdict;
  }
  AnswerMap answer_map(plain, replies.answers, checker.table(), checker.traits());
  if (options.draws) answer_map.DemandDraws();
  verdict.checked = answer_map.Checked();
  verdict.draws_checked = answer_map.checks_draws();
  verdict.words = answer_map.LearntWords();

  CheckerVerifier verifier(verdict, checker, answer_map);
  NOUGHTS_RETURN_IF_ERROR(
      ForEachBatch(game, supply, verdict.exhaustive,
                   {checker.traits().batch_bytes, checker.traits().needs_moves}, resources,
                   [&](const Questions& batch) {
                     return verifier.Ask(batch) && verifier.our_failure().empty() &&
                            !(options.stop_at_first && verdict.disagreements > 0);
                   }));
  if (!verifier.our_failure().empty()) {
    verdict.Withdraw(ExplainOurFailure(verifier.our_failure()));
    verdict.names_lack = IsLack(verifier.our_failure());
    return verdict;
  }
  if (options.stop_at_first && verdict.disagreements > 0) {
    verdict.kind = VerdictKind::kWrong;
    return verdict;
  }
  verifier.Conclude();
  if (verdict.withdrawn) return verdict;
  if (verdict.exhaustive && verdict.agreement[static_cast<size_t>(Outcome::kDraw)].boards == 0) {
    // The game has no draws to leave out.
    answer_map.DemandDraws();
    verdict.checked = answer_map.Checked();
    verdict.draws_checked = true;
  }
  return verdict;
}

std::string ExplainOurFailure(const std::string& answer) {
  if (IsLack(answer)) return answer.substr(1);
  return absl::StrCat("the call itself fails, with ", answer.substr(1),
                      OptionsAreKeywords()
                          ? ""
                          : Advice("; say how to call it with {call}, {board_in} or {player_in}"));
}

std::optional<std::vector<Cell>> MovesOf(const Questions& questions, size_t i) {
  const Questions::Truth& truth = questions.truth(i);
  if (!truth.reachable()) return std::nullopt;
  std::vector<Cell> moves;
  WithRules(questions.game(), [&]<typename R>(R rules) {
    ForEachMoveUpTo(rules, StonesOf<BitsOf<R>>(questions.board(i)), truth.first, truth.last_move,
                    [&](int cell) { moves.push_back(rules->spec().CellAt(cell)); });
  });
  return moves;
}

}  // namespace noughts::internal
