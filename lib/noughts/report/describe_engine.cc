#include "noughts/report/describe.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/numbers.h"

namespace noughts::internal {
namespace {

List NumbersFrom(int base, const MoveList& moves) {
  List numbers;
  for (const int move : moves) numbers.emplace_back(Ordinal{static_cast<uint64_t>(move + base)});
  return numbers;
}

std::string TextFrom(int base, const MoveList& moves) {
  return absl::StrJoin(
      moves, " ", [&](std::string* out, int move) { absl::StrAppend(out, int64_t{move} + base); });
}

std::string CauseOf(const EngineVerdict::Finding& finding, int base) {
  const auto& [moves, expected, got] = finding;
  if (!got.problem.empty()) return "it " + got.problem;
  if (got.status != expected.status) {
    return absl::StrCat("it gives the status '", std::string(ToString(got.status)),
                        "', and that is '", std::string(ToString(expected.status)), "'");
  }
  if (expected.moves.empty()) return "it lists legal moves after the game is over";
  MoveList extra;
  MoveList missing;
  std::ranges::set_difference(got.moves, expected.moves, std::back_inserter(extra));
  std::ranges::set_difference(expected.moves, got.moves, std::back_inserter(missing));
  return absl::StrCat("its legal moves ",
                      extra.empty() ? "" : "have an extra " + TextFrom(base, extra),
                      extra.empty() || missing.empty() ? "" : ", and ",
                      missing.empty() ? "" : "lack " + TextFrom(base, missing));
}

}  // namespace

Document Describe(const EngineVerdict& verdict, int base) {
  const Game& game = verdict.game;
  Document document;
  document.title = absl::StrCat(verdict.target, " in ", game.ToString());
  document.data = Preamble(game);
  document.data.insert(document.data.end(), {{"target", verdict.target},
                                             {"outcome", verdict.finding ? "wrong" : "pass"},
                                             {"games", verdict.games},
                                             {"exhaustive", verdict.exhaustive}});
  if (!verdict.finding) {
    document.data.push_back({"findings", List()});
    document.main_table = TableOfKeys({document.data}, {"target", "outcome", "games"});
    document.sections = {Paragraph{absl::StrCat(
        "OK: right on ", Counted(verdict.games, "game"),
        verdict.exhaustive ? ", which have every move of every position."
                           : absl::StrCat(". Up to ", Counted(verdict.whole_length, "move"),
                                          ", they have every move of every position. The longer "
                                          "ones are a sample, so this is no proof."))}};
    return document;
  }
  const EngineVerdict::Finding& finding = *verdict.finding;
  const Board board = PositionAfter(game, finding.moves).value_or(Position(game)).ToBoard();
  const bool shortest = std::ssize(finding.moves) <= verdict.whole_length + 1;
  const bool answered = finding.got.problem.empty();
  const Record record = {{"moves", NumbersFrom(base, finding.moves)},
                         {"board", board.ToString()},
                         {"shortest", shortest},
                         {"cause", CauseOf(finding, base)},
                         {"expected", ToString(finding.expected.status)},
                         {"got", answered ? Value(ToString(finding.got.status)) : Value()},
                         {"legal_moves", NumbersFrom(base, finding.expected.moves)}};
  document.data.push_back({"findings", List{record}});
  document.main_table = TableOfKeys({record}, {"moves", "board", "cause"});
  document.sections = {
      Paragraph{absl::StrCat("WRONG: ",
                             finding.moves.empty()
                                 ? "at the start"
                                 : "after the moves " + TextFrom(base, finding.moves),
                             ", ", CauseOf(finding, base), ".")},
      Drawing{"",
              board,
              CellsOfLines(board),
              {absl::StrCat(game.rules().gravity ? "columns" : "cells", " count from ", base),
               shortest ? "it is right in every shorter position"
                        : "the shortest such game that was found"}}};
  return document;
}

}  // namespace noughts::internal
