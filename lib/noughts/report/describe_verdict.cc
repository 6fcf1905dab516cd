#include "noughts/report/describe.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/checkers/checkers.h"

namespace noughts::internal {
namespace {

Value OrNull(const std::string& text) { return text.empty() ? Value() : text; }

Value MovesOfFault(const Fault& fault) {
  return fault.moves ? Value(NumbersOf(fault.board.game(), *fault.moves)) : Value();
}

List AgreementRows(const Verdict& verdict) {
  List rows;
  for (const Outcome status :
       {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw, Outcome::kInProgress, Outcome::kBoth}) {
    const Agreement& agreement = verdict.agreement[static_cast<size_t>(status)];
    if (agreement.boards == 0) continue;
    rows.emplace_back(Record{{"expected", ToString(status)},
                             {"boards", agreement.boards},
                             {"agreed", agreement.agreed}});
  }
  return rows;
}

List AgentRows(const AgentResult& agent) {
  List rows;
  for (const auto& [ply, counts] : agent.plies) {
    rows.emplace_back(Record{
        {"ply", ply},
        {"positions", counts.positions},
        {"mistakes", counts.mistakes},
        {"mistake_rate",
         Real{static_cast<double>(counts.mistakes) / static_cast<double>(counts.positions), 4}},
        {"missed_wins", counts.missed_wins}});
  }
  return rows;
}

// What a reader must know beside the verdict.
std::vector<std::string> NotesOn(const Verdict& verdict) {
  std::vector<std::string> notes;
  const bool passed = verdict.kind == VerdictKind::kPass;
  if (verdict.agent && !verdict.agent->deterministic) {
    notes.emplace_back(
        "It is not deterministic: it gave one position two different moves. So a pass is no "
        "proof.");
  } else if (!verdict.exhaustive && passed) {
    notes.push_back(
        absl::StrCat("This was not exhaustive, so it is no proof. Its random games had the seed ",
                     verdict.options.seed, "."));
  }
  if (verdict.agent && verdict.agent->first_missed_win) {
    uint64_t missed = 0;
    for (const auto& at_ply : verdict.agent->plies) missed += at_ply.second.missed_wins;
    notes.push_back(absl::StrCat("It passes up a win in one in ", Counted(missed, "position"),
                                 ", such as ", verdict.agent->first_missed_win->ToString(), "."));
  }
  for (const GivenUp& statement : verdict.given_up) {
    if (statement.affects.empty() || verdict.kind == VerdictKind::kLoadError) continue;
    notes.push_back(
        absl::StrCat(passed ? "This is no proof: " : "This is for the state as it was loaded: ",
                     statement.ToString(), ", which it reads."));
  }
  if (!verdict.caveat.empty())
    notes.push_back(absl::StrCat(passed ? "This is no proof: " : "Also, ", verdict.caveat, "."));
  if (verdict.keeps_state) {
    notes.emplace_back(
        "It keeps state between calls: one board's answer can change the next one's. Each board "
        "was asked from the state as loaded, so it must be reset between games.");
  }
  return notes;
}

List GivenUpRows(const Verdict& verdict) {
  List rows;
  for (const GivenUp& each : verdict.given_up) {
    rows.emplace_back(Record{{"file", each.file},
                             {"line", Ordinal{static_cast<uint64_t>(each.line)}},
                             {"statement", each.text},
                             {"why", each.why},
                             {"affects", List(each.affects.begin(), each.affects.end())}});
  }
  return rows;
}

Record DataOf(const Verdict& verdict) {
  const std::vector<std::string> notes = NotesOn(verdict);
  List findings;
  for (const Fault& fault : verdict.findings) {
    Record finding = {{"cause", fault.cause},
                      {"count", fault.count},
                      {"board", fault.board.ToString()},
                      {"moves", MovesOfFault(fault)},
                      {"expected", fault.expected},
                      {"got", fault.got},
                      {"answer", OrNull(fault.answer)},
                      {"call", fault.call}};
    AddColumns(fault.board.game(), fault.moves, finding);
    findings.emplace_back(finding);
  }
  List alternatives;
  for (const Alternative& other : verdict.alternatives) {
    alternatives.emplace_back(Record{{"convention", other.convention},
                                     {"outcome", ToString(other.kind)},
                                     {"disagreements", other.disagreements}});
  }
  Record data = {{"target", verdict.target},
                 {"outcome", ToString(verdict.kind)},
                 {"error", OrNull(verdict.error)},
                 {"stderr", OrNull(verdict.log)},
                 {"convention", OrNull(verdict.convention)},
                 {"checked", OrNull(verdict.checked)},
                 {"draws_checked", verdict.draws_checked},
                 {"domain", verdict.options.domain == Domain::kAll ? "all" : "reachable"},
                 {"boards", verdict.boards},
                 {"exhaustive", verdict.exhaustive},
                 {"checkers", List{verdict.target}},
                 {"disagreements", verdict.disagreements},
                 {"agreement", AgreementRows(verdict)},
                 {"findings", findings},
                 {"alternatives", alternatives},
                 {"proof", verdict.IsProof()},
                 {"keeps_state", verdict.keeps_state},
                 {"given_up", GivenUpRows(verdict)},
                 {"notes", List(notes.begin(), notes.end())}};
  if (const auto& agent = verdict.agent)
    data.insert(data.end(), {{"never_loses", agent->never_loses},
                             {"optimal", agent->optimal},
                             {"deterministic", agent->deterministic},
                             {"plies", AgentRows(*agent)}});
  return data;
}

std::string WhatWasChecked(const Verdict& verdict) {
  std::string text = verdict.checked == "status"      ? "the full status"
                     : verdict.checked == "winner"    ? "the winner only"
                     : verdict.checked == "game over" ? "that the game is over, but not how"
                                                      : "that someone won, but not who";
  if (!verdict.draws_checked) text += Advice("; draws not checked ({draws=True} demands them)");
  return absl::StrCat("Checked: ", text, ".");
}

Drawing DrawFault(const Fault& fault) {
  Drawing drawing = {absl::StrCat(fault.cause, " (", Counted(fault.count, "board"), ")"),
                     fault.board,
                     CellsOfLines(fault.board),
                     {}};
  drawing.notes = {"smallest: " + fault.board.ToString(),
                   DescribeHistory(fault.board.game(), fault.moves),
                   absl::StrCat("expected: ", fault.expected, "; got: ", fault.got,
                                fault.answer.empty() ? "" : " (" + fault.answer + ")"),
                   "call: " + fault.call};
  return drawing;
}

Table SummaryOf(std::span<const Verdict> verdicts) {
  Table table = {.title = "",
                 .headings = {"target", "outcome", "checked", "boards", "disagreements", "cause"},
                 .rows = {}};
  for (const Verdict& verdict : verdicts) {
    const auto commonest = std::ranges::max_element(verdict.findings, {}, &Fault::count);
    std::string cause =
        !verdict.error.empty() || verdict.findings.empty() ? verdict.error : commonest->cause;
    if (verdict.kind == VerdictKind::kPass && verdict.exhaustive && !verdict.IsProof())
      cause = "no proof; verify it by itself to see why";
    if (verdict.keeps_state && cause.empty()) cause = "it keeps state between calls";
    if (!verdict.alternatives.empty() && !verdict.withdrawn)
      absl::StrAppend(&cause,
                      " (under another convention: ", ToString(verdict.alternatives[0].kind), ")");
    table.rows.push_back({verdict.target, ToString(verdict.kind), verdict.checked, verdict.boards,
                          verdict.disagreements, cause});
  }
  return table;
}

}  // namespace

std::string HeadlineOf(const Verdict& verdict) {
  if (verdict.withdrawn) return absl::StrCat("NO VERDICT: ", verdict.error, ".");
  if (verdict.kind == VerdictKind::kLoadError) return absl::StrCat("NOT RUN: ", verdict.error, ".");
  if (!verdict.error.empty()) return absl::StrCat("FAILED: it ", verdict.error, ".");
  if (verdict.agent && verdict.kind != VerdictKind::kPass)
    return "FAILED: it can lose a game that it could save.";
  if (verdict.agent) {
    return absl::StrCat(
        "OK: in ", Counted(verdict.boards, "position"),
        " it never loses a game that it could save, ",
        verdict.agent->optimal ? "and every move is optimal." : "though it lets some wins go.");
  }
  const std::string boards =
      Counted(verdict.boards, verdict.options.domain == Domain::kAll ? "board" : "reachable board");
  if (verdict.kind == VerdictKind::kPass)
    return absl::StrCat("OK: right on ", verdict.exhaustive ? "all " : "", boards, ".");
  return absl::StrCat("FAILED: wrong on ", Grouped(verdict.disagreements), " of ", boards, ".");
}

Document Describe(const Verdict& verdict) {
  Document document;
  document.data = Preamble(verdict.game);
  std::ranges::move(DataOf(verdict), std::back_inserter(document.data));
  document.main_table = SummaryOf({&verdict, 1});
  document.title = absl::StrCat(verdict.target, " on ", verdict.game.ToString());
  const auto say = [&](std::string text) {
    document.sections.emplace_back(Paragraph{std::move(text)});
  };
  say(HeadlineOf(verdict));
  for (const std::string& note : NotesOn(verdict)) say(note);
  if (!verdict.checked.empty()) say(WhatWasChecked(verdict));
  if (!verdict.convention.empty()) say("Convention: " + verdict.convention);
  if (!verdict.words.empty()) say(absl::StrCat("Its words: ", verdict.words, "."));
  for (const Alternative& other :
       verdict.withdrawn ? std::vector<Alternative>() : verdict.alternatives) {
    say(absl::StrCat("With ", other.convention, " it is: ", ToString(other.kind),
                     ". The source does not speak for that; if it is how the checker is really "
                     "called, give those options."));
  }
  Listing given_up = {"Given up while loading", {}};
  for (const GivenUp& each : verdict.given_up)
    given_up.lines.push_back(
        absl::StrCat(each.file, ":", each.line, ": ", each.text, "  (", each.why, ")"));
  if (verdict.disagreements > 0 && verdict.error.empty() && !verdict.agent) {
    document.sections.emplace_back(
        TableOfKeys(AgreementRows(verdict), {"expected", "boards", "agreed"}));
  }
  if (verdict.agent && !verdict.agent->plies.empty() && !verdict.agent->optimal) {
    document.sections.emplace_back(TableOf("Mistakes by ply", AgentRows(*verdict.agent),
                                           {{"ply", "ply"},
                                            {"positions", "positions"},
                                            {"mistakes", "mistakes"},
                                            {"rate", "mistake_rate"},
                                            {"wins in one passed up", "missed_wins"}}));
  }
  for (const Fault& fault : verdict.findings) document.sections.emplace_back(DrawFault(fault));
  if (!given_up.lines.empty()) document.sections.emplace_back(std::move(given_up));
  if (!verdict.log.empty())
    document.sections.emplace_back(
        Listing{"The end of its standard error", absl::StrSplit(verdict.log, '\n')});
  return document;
}

Document Describe(std::span<const Verdict> verdicts, const std::vector<std::string>& skipped) {
  List targets;
  for (const Verdict& verdict : verdicts) targets.emplace_back(DataOf(verdict));
  Document document;
  document.data = Preamble(verdicts.front().game);
  document.data.push_back({"targets", std::move(targets)});
  document.data.push_back({"skipped", List(skipped.begin(), skipped.end())});
  document.main_table = SummaryOf(verdicts);
  document.title =
      absl::StrCat(Counted(verdicts.size(), "target"), " on ", verdicts.front().game.ToString());
  document.sections = {document.main_table,
                       Paragraph{absl::StrCat(
                           std::ranges::count(verdicts, VerdictKind::kPass, &Verdict::kind), " of ",
                           verdicts.size(), " pass. Verify one by itself to see its findings.")}};
  return document;
}

}  // namespace noughts::internal
