#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/report/describe.h"

namespace noughts::internal {
namespace {

std::string Cause(const Finding& finding) {
  return absl::StrCat(finding.checker, " says \"", std::string(ToString(finding.got)), "\" for \"",
                      std::string(ToString(finding.expected)), "\"");
}

Value MovesOf(const Finding& finding) {
  return finding.moves ? Value(NumbersOf(finding.board.game(), *finding.moves)) : Value();
}

Record Fields(const Finding& finding) {
  Record fields = {{"cause", Cause(finding)},     {"checker", finding.checker},
                   {"count", finding.count},      {"board", finding.board.ToString()},
                   {"moves", MovesOf(finding)},   {"expected", ToString(finding.expected)},
                   {"got", ToString(finding.got)}};
  AddColumns(finding.board.game(), finding.moves, fields);
  return fields;
}

Drawing Draw(const Finding& finding) {
  return {.title = absl::StrCat(Cause(finding), " on ", Counted(finding.count, "board")),
          .board = finding.board,
          .marked = {},
          .notes = {"smallest: " + finding.board.ToString(),
                    DescribeHistory(finding.board.game(), finding.moves)}};
}

std::string AgreementLine(const Verification& result) {
  const std::string boards =
      Counted(result.boards, result.options.domain == Domain::kAll ? "board" : "reachable board");
  if (result.disagreements > 0) {
    return absl::StrCat("FAILED: the checkers disagree on ", Grouped(result.disagreements), " of ",
                        boards, ".");
  }
  if (!result.AgreesWithCensus()) {
    return absl::StrCat("FAILED: the checkers agree on ", boards,
                        ", but their totals differ from the census.");
  }
  return absl::StrCat("OK: ", Counted(result.checkers.size(), "checker"), " agree on ",
                      result.exhaustive ? "all " : "", boards,
                      result.exhaustive ? ", and their totals match the census." : ".");
}

std::string Coverage(const Verification& result) {
  return absl::StrCat(
      "This was not exhaustive, so it is no proof. It tried every line, every near miss and ",
      Counted(result.options.random_games, "random game"), " (seed ", result.options.seed, ").");
}

}  // namespace

Document Describe(const Verification& verification) {
  constexpr std::array<const char*, 3> kStarters = {"x", "o", "either"};
  const VerifyOptions& options = verification.options;
  List names;
  List totals;
  for (const CheckerTotals& checker : verification.checkers) {
    names.emplace_back(checker.name);
    Record record = {{"checker", checker.name},
                     {"boards", checker.boards},
                     {"disagreements", checker.disagreements}};
    AddFields(checker.reachable, record);
    totals.emplace_back(record);
  }
  List findings;
  for (const Finding& finding : verification.findings) findings.emplace_back(Fields(finding));
  Record census;
  if (verification.census) AddFields(*verification.census, census);
  const auto if_exhaustive = [&](bool wanted, const Value& value) {
    return verification.exhaustive == wanted ? value : Value();
  };

  Document document;
  document.data = Preamble(verification.game);
  document.data.insert(
      document.data.end(),
      {{"domain", options.domain == Domain::kAll ? "all" : "reachable"},
       {"first", kStarters[static_cast<size_t>(options.first)]},
       {"boards", verification.boards},
       {"exhaustive", verification.exhaustive},
       {"random_games", if_exhaustive(false, options.random_games)},
       {"seed", if_exhaustive(false, options.seed)},
       {"checkers", names},
       {"disagreements", verification.disagreements},
       {"findings", findings},
       {"checker_totals", totals},
       {"census", if_exhaustive(true, census)},
       {"agrees_with_census", if_exhaustive(true, verification.AgreesWithCensus())}});
  document.main_table = TableOfKeys(
      totals, {"checker", "boards", "disagreements", "x_wins", "o_wins", "draws", "in_progress"});

  document.title = "Checkers on " + verification.game.ToString();
  document.sections.emplace_back(Paragraph{AgreementLine(verification)});
  if (verification.exhaustive) {
    census.push_back({"checker", "census"});
    totals.emplace_back(census);
  } else {
    document.sections.emplace_back(Paragraph{Coverage(verification)});
  }
  Table table = TableOf(
      options.domain == Domain::kAll ? "By checker, with outcomes on the reachable boards"
                                     : "By checker",
      totals,
      WithOutcomeColumns(
          {{"checker", "checker"}, {"boards", "boards"}, {"disagreements", "disagreements"}}));
  table.ends_with_total = verification.exhaustive;
  document.sections.emplace_back(table);
  for (const Finding& finding : verification.findings)
    document.sections.emplace_back(Draw(finding));
  return document;
}

}  // namespace noughts::internal
