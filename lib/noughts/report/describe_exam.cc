#include "noughts/report/describe_exam.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"
#include "noughts/checkers/checkers.h"

namespace noughts::internal {
namespace {

Value OrNull(const std::string& text) { return text.empty() ? Value() : text; }

Value MovesOfFault(const Fault& fault) {
  return fault.moves ? Value(NumbersOf(fault.board.game(), *fault.moves)) : Value();
}

List AgreementRows(const Exam& exam) {
  List rows;
  for (const Outcome status :
       {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw, Outcome::kInProgress, Outcome::kBoth}) {
    const Agreement& agreement = exam.agreement[static_cast<size_t>(status)];
    if (agreement.boards == 0) continue;
    rows.emplace_back(Record{{"expected", ToString(status)},
                             {"boards", agreement.boards},
                             {"agreed", agreement.agreed}});
  }
  return rows;
}

Record DataOf(const Exam& exam) {
  List findings;
  for (const Fault& fault : exam.findings) {
    findings.emplace_back(Record{{"cause", fault.cause},
                                 {"count", fault.count},
                                 {"board", fault.board.ToString()},
                                 {"moves", MovesOfFault(fault)},
                                 {"expected", fault.expected},
                                 {"got", fault.got},
                                 {"answer", OrNull(fault.answer)},
                                 {"call", fault.call}});
  }
  List alternatives;
  for (const Alternative& other : exam.alternatives) {
    alternatives.emplace_back(Record{{"convention", other.convention},
                                     {"outcome", ToString(other.grade)},
                                     {"disagreements", other.disagreements}});
  }
  Record data = {{"target", exam.target},
                 {"outcome", ToString(exam.grade)},
                 {"error", OrNull(exam.error)},
                 {"stderr", OrNull(exam.log)},
                 {"convention", OrNull(exam.convention)},
                 {"checked", OrNull(exam.checked)},
                 {"draws_checked", exam.draws_checked},
                 {"domain", exam.options.domain == Domain::kAll ? "all" : "reachable"},
                 {"boards", exam.boards},
                 {"exhaustive", exam.exhaustive},
                 {"checkers", List{exam.target}},
                 {"disagreements", exam.disagreements},
                 {"agreement", AgreementRows(exam)},
                 {"findings", findings},
                 {"alternatives", alternatives}};
  if (const auto& agent = exam.agent)
    data.insert(data.end(), {{"never_loses", agent->never_loses},
                             {"optimal", agent->optimal},
                             {"deterministic", agent->deterministic}});
  return data;
}

std::string WhatWasChecked(const Exam& exam) {
  std::string text = exam.checked == "status"      ? "the full status"
                     : exam.checked == "winner"    ? "the winner only"
                     : exam.checked == "game over" ? "that the game is over, but not how"
                                                   : "that someone won, but not who";
  if (!exam.draws_checked) text += "; draws not checked (--draws demands them)";
  return absl::StrCat("Checked: ", text, ".");
}

Drawing DrawFault(const Fault& fault) {
  Drawing drawing = {absl::StrCat(fault.cause, " (", Counted(fault.count, "board"), ")"),
                     fault.board,
                     CellsOfLines(fault.board),
                     {}};
  drawing.notes = {"smallest: " + fault.board.ToString(),
                   fault.moves ? "moves: " + MovesOfFault(fault).Readable() : "no game reaches it",
                   absl::StrCat("expected: ", fault.expected, "; got: ", fault.got,
                                fault.answer.empty() ? "" : " (" + fault.answer + ")"),
                   "call: " + fault.call};
  return drawing;
}

Table SummaryOf(std::span<const Exam> exams) {
  Table table = {.title = "",
                 .headings = {"target", "outcome", "checked", "boards", "disagreements", "cause"},
                 .rows = {}};
  for (const Exam& exam : exams) {
    const auto commonest = std::ranges::max_element(exam.findings, {}, &Fault::count);
    std::string cause =
        !exam.error.empty() || exam.findings.empty() ? exam.error : commonest->cause;
    if (!exam.alternatives.empty())
      absl::StrAppend(&cause, " (under another convention: ", ToString(exam.alternatives[0].grade),
                      ")");
    table.rows.push_back(
        {exam.target, ToString(exam.grade), exam.checked, exam.boards, exam.disagreements, cause});
  }
  return table;
}

}  // namespace

std::string VerdictOf(const Exam& exam) {
  if (exam.grade == Grade::kLoadError) return absl::StrCat("NOT RUN: ", exam.error, ".");
  if (!exam.error.empty()) return absl::StrCat("FAILED: it ", exam.error, ".");
  if (exam.agent && exam.grade != Grade::kPass)
    return "FAILED: it can lose a game that it could save.";
  if (exam.agent) {
    return absl::StrCat(
        "OK: in ", Counted(exam.boards, "position"), " it never loses a game that it could save, ",
        exam.agent->optimal ? "and every move is optimal." : "though it lets some wins go.");
  }
  const std::string boards =
      Counted(exam.boards, exam.options.domain == Domain::kAll ? "board" : "reachable board");
  if (exam.grade == Grade::kPass)
    return absl::StrCat("OK: right on ", exam.exhaustive ? "all " : "", boards, ".");
  return absl::StrCat("FAILED: wrong on ", Grouped(exam.disagreements), " of ", boards, ".");
}

Document Describe(const Exam& exam) {
  Document document;
  document.data = Preamble(exam.game);
  std::ranges::move(DataOf(exam), std::back_inserter(document.data));
  document.main_table = SummaryOf({&exam, 1});
  document.title = absl::StrCat(exam.target, " on ", exam.game.ToString());
  const auto say = [&](std::string text) {
    document.sections.emplace_back(Paragraph{std::move(text)});
  };
  say(VerdictOf(exam));
  if (exam.agent && !exam.agent->deterministic) {
    say("It is not deterministic: it gave one position two different moves. So a pass is no "
        "proof.");
  } else if (!exam.exhaustive && exam.grade == Grade::kPass) {
    say(absl::StrCat("This was not exhaustive, so it is no proof. Its random games had the seed ",
                     exam.options.seed, "."));
  }
  if (!exam.checked.empty()) say(WhatWasChecked(exam));
  if (!exam.convention.empty()) say("Convention: " + exam.convention);
  if (!exam.words.empty()) say(absl::StrCat("Its words: ", exam.words, "."));
  for (const Alternative& other : exam.alternatives) {
    say(absl::StrCat("The verdict depends on the convention. With ", other.convention,
                     " it is: ", ToString(other.grade),
                     ". If that is how it is really called, give those options."));
  }
  if (exam.disagreements > 0 && exam.error.empty() && !exam.agent) {
    document.sections.emplace_back(
        TableOfKeys(AgreementRows(exam), {"expected", "boards", "agreed"}));
  }
  for (const Fault& fault : exam.findings) document.sections.emplace_back(DrawFault(fault));
  if (!exam.log.empty())
    document.sections.emplace_back(
        Listing{"The end of its standard error", absl::StrSplit(exam.log, '\n')});
  return document;
}

Document Describe(std::span<const Exam> exams) {
  List targets;
  for (const Exam& exam : exams) targets.emplace_back(DataOf(exam));
  Document document;
  document.data = Preamble(exams.front().game);
  document.data.push_back({"targets", std::move(targets)});
  document.main_table = SummaryOf(exams);
  document.title =
      absl::StrCat(Counted(exams.size(), "target"), " on ", exams.front().game.ToString());
  document.sections = {
      document.main_table,
      Paragraph{absl::StrCat(std::ranges::count(exams, Grade::kPass, &Exam::grade), " of ",
                             exams.size(), " pass. Verify one by itself to see its findings.")}};
  return document;
}

}  // namespace noughts::internal
