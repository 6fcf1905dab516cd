#include "noughts/report/describe.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "noughts/base/numbers.h"
#include "noughts/document/render.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

Record WithMoverCounts(const Value& counts, const MoverCounts& movers) {
  Record record = *counts.get<Record>();
  record.insert(
      record.end(),
      {{"mover_wins", movers.wins}, {"mover_draws", movers.draws}, {"mover_loses", movers.loses}});
  return record;
}

List RecordsOfMoves(const Game& game, const Analysis& analysis) {
  List moves;
  for (const MoveValue& move : analysis.moves) {
    Record record = FieldsOfMove(game, move.cell);
    record.insert(record.end(), {{"value", ValueOrNull(move.value)},
                                 {"plies_to_end", PliesOrNull(move.plies_to_end)}});
    moves.emplace_back(std::move(record));
  }
  return moves;
}

}  // namespace

bool IsLost(const Position& position, const Analysis& analysis) {
  return !analysis.moves.empty() && analysis.value == WinFor(Opponent(position.to_move()));
}

Listing DrawValues(const Position& position, const Analysis& analysis) {
  const Game& game = position.game();
  const Board board = position.ToBoard();
  const auto text_of = [&](int cell) -> std::string {
    const auto move =
        std::ranges::find(analysis.moves, SpecOf(game).CellAt(cell), &MoveValue::cell);
    if (move == analysis.moves.end()) return {' ', ToString(board.marks()[cell]).front(), ' '};
    if (move->value == Outcome::kInProgress) return " ? ";
    const bool best = move->value == analysis.value && !IsLost(position, analysis);
    return {best ? '[' : ' ', "ldw"[WorthTo(position.to_move(), move->value)], best ? ']' : ' '};
  };
  std::vector<std::string> lines = DrawCells(game, text_of);
  if (HasPlaceNames(game)) {
    for (int row = 0; row < game.rows(); ++row)
      lines[row].insert(0, absl::StrFormat("%2d ", game.rows() - row));
    lines.emplace_back("   ");
    for (int col = 0; col < game.cols(); ++col)
      absl::StrAppendFormat(&lines.back(), " %c ", 'a' + col);
  }
  return {
      absl::StrCat(std::string(ToString(position.to_move())), " to move: w wins, d draws, l loses",
                   IsLost(position, analysis) ? "" : "; the best are in brackets",
                   analysis.settled() ? "" : "; ? is not settled"),
      lines};
}

Document Describe(const Solution& solution) {
  const Game& game = solution.census.game;
  Document document = Describe(solution.census, solution.up_to_ply);
  List plies;
  for (Field& field : document.data) {
    if (field.key == "totals") field.value = WithMoverCounts(field.value, solution.totals);
    if (field.key != "plies") continue;
    for (const Value& ply : *field.value.get<List>())
      plies.emplace_back(WithMoverCounts(ply, solution.plies[plies.size()]));
    field.value = plies;
  }
  document.data.insert(document.data.begin() + std::ssize(Preamble(game)),
                       {"value", ToString(solution.start.value)});
  List distances;
  Table won = {"Won positions, by moves to the end",
               {"moves to the end", "positions", "X wins", "O wins"},
               {}};
  for (int plies = -1; const Tally& wins : solution.wins_by_distance) {
    ++plies;
    if (wins.total() == 0) continue;
    distances.emplace_back(Record{{"plies_to_end", plies}, {"positions", wins.total()}});
    won.rows.push_back({plies, wins.total(), wins.x_wins, wins.o_wins});
  }
  if (!solution.distances.empty()) {
    document.data.insert(
        document.data.begin() + std::ssize(Preamble(game)) + 1,
        {{"plies_to_end", PliesOrNull(solution.start.plies_to_end)}, {"distances", distances}});
  }
  std::vector<std::string> keys = document.main_table.headings;
  keys.insert(keys.end(), {"mover_wins", "mover_draws", "mover_loses"});
  document.main_table = TableOfKeys(plies, keys);

  document.title = "Solution of " + game.ToString();
  if (!solution.up_to_ply) {
    plies.emplace_back(WithMoverCounts(
        Record{{"ply", "total"}, {"in_progress", solution.census.totals.positions.in_progress}},
        solution.totals));
  }
  Table table = TableOf("Positions in progress, for the side to move", plies,
                        {{"ply", "ply"},
                         {"positions", "in_progress"},
                         {"wins", "mover_wins"},
                         {"draws", "mover_draws"},
                         {"loses", "mover_loses"}});
  table.ends_with_total = !solution.up_to_ply;
  document.sections.insert(
      document.sections.begin(),
      {Paragraph{PerfectPlay(solution.start)}, DrawValues(Position(game), solution.start), table});
  if (!distances.empty()) document.sections.emplace_back(std::move(won));
  if (!solution.sample.empty()) {
    const auto count = [&](Outcome value) -> uint64_t {
      return std::ranges::count(solution.sample, value, &std::pair<Position, Outcome>::second);
    };
    const Record sample = {{"positions", uint64_t{solution.sample.size()}},
                           {"x_wins", count(Outcome::kXWins)},
                           {"o_wins", count(Outcome::kOWins)},
                           {"draws", count(Outcome::kDraw)}};
    document.data.push_back({"sample", sample});
    document.sections.emplace_back(TableOf("Random positions, on each of which a search agrees",
                                           {sample},
                                           {{"positions", "positions"},
                                            {"X wins", "x_wins"},
                                            {"O wins", "o_wins"},
                                            {"draws", "draws"}}));
  }
  return document;
}

Document Describe(const Position& position, const Analysis& analysis,
                  std::span<const Cell> best_line) {
  const Game& game = position.game();
  const Board board = position.ToBoard();
  const bool over = analysis.moves.empty();
  const List moves = RecordsOfMoves(game, analysis);
  const Value best = analysis.settled() ? SpokenMoves(game, analysis.BestMoves()) : Value();
  const Value line = SpokenMoves(game, best_line);
  const bool gravity = game.rules().gravity;

  Document document;
  document.data = FieldsOfValue(position, analysis, true);
  document.data.insert(
      document.data.end(),
      {{"best_moves", analysis.settled() ? NumbersOf(game, analysis.BestMoves()) : Value()},
       {"best_line", NumbersOf(game, best_line)}});
  if (gravity)
    document.data.insert(document.data.end(),
                         {{"best_columns", best}, {"best_line_columns", line}});
  document.data.push_back({"moves", moves});
  document.main_table = TableOfKeys(moves, WithMoveKeys(game, {"value", "plies_to_end"}));
  document.title = absl::StrCat(board.ToString(), " in ", game.ToString());
  if (over) {
    document.sections = {
        Drawing{"",
                board,
                CellsOfLines(board),
                {"the game is over: " + std::string(ToString(position.outcome()))}}};
    return document;
  }
  Position end = position;
  for (const Cell cell : best_line) end = *end.Play(cell);
  document.sections = {Paragraph{PerfectPlay(analysis)}, DrawValues(position, analysis)};
  std::vector<std::string> advice;
  const bool lost = IsLost(position, analysis);
  if (lost) advice.emplace_back("Every move loses.");
  if (analysis.settled() && !lost)
    advice.push_back(
        absl::StrCat(gravity ? "Best columns: " : "Best moves: ", best.Readable(), "."));
  std::vector<Cell> known_best;
  for (const MoveValue& move : analysis.moves) {
    if (move.value == analysis.value) known_best.push_back(move.cell);
  }
  if (!analysis.settled() && !lost && analysis.value != Outcome::kInProgress && !known_best.empty())
    advice.push_back(
        absl::StrCat("Among the best: ", Value(SpokenMoves(game, known_best)).Readable(), "."));
  if (!best_line.empty()) {
    advice.push_back(
        absl::StrCat(lost ? "A line of perfect play: " : "A best line: ", line.Readable(),
                     end.outcome() == Outcome::kInProgress ? " and on." : "."));
  }
  if (!advice.empty()) document.sections.emplace_back(Paragraph{absl::StrJoin(advice, " ")});
  List timed;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (analysis.moves[i].plies_to_end) timed.push_back(moves[i]);
  }
  if (!timed.empty()) {
    document.sections.emplace_back(TableOf(
        "", timed, {MoveColumn(game), {"value", "value"}, {"moves to the end", "plies_to_end"}}));
  }
  return document;
}

std::string SolvedHeader(const Game& game, RowFormat format) {
  std::string header = PositionHeader(game, format);
  if (!header.empty()) {
    header.insert(header.size() - 1,
                  absl::StrCat(",value,best_moves,move_values",
                               game.rules().gravity ? ",best_columns" : "", ",plies_to_end"));
  }
  return header;
}

void AppendSolved(const Position& position, const Analysis& analysis, RowFormat format,
                  std::string& out) {
  const Game& game = position.game();
  AppendPosition(position, format, out);
  out.resize(out.size() - (format == RowFormat::kJsonLines ? 2 : 1));
  const std::string value(ToString(analysis.value));
  const Value best = NumbersOf(game, analysis.BestMoves());
  const Value spoken = SpokenMoves(game, analysis.BestMoves());
  const bool gravity = game.rules().gravity;
  const std::string plies = analysis.plies_to_end ? absl::StrCat(*analysis.plies_to_end) : "";
  Record by_cell;
  std::string listed;
  for (const MoveValue& move : analysis.moves) {
    const Field& field = by_cell.emplace_back(
        Field{absl::StrCat(NumberOf(game, move.cell).number), ToString(move.value)});
    absl::StrAppend(&listed, listed.empty() ? "" : "; ", field.key, ": ", field.value.Plain());
  }
  if (format == RowFormat::kCsv) {
    absl::StrAppend(&out, ",", value, ",", best.Plain(), ",", listed,
                    gravity ? "," + spoken.Plain() : "", ",", plies, "\n");
  } else if (format == RowFormat::kText) {
    absl::StrAppend(
        &out, "  value ", value,
        analysis.moves.empty() || IsLost(position, analysis) ? "" : "  best " + spoken.Plain(),
        analysis.moves.empty() || plies.empty() ? "" : "  ends in " + plies, "\n");
  } else {
    std::string fields;
    Record record = {{"value", value}, {"best_moves", best}, {"move_values", by_cell}};
    if (gravity) record.push_back({"best_columns", spoken});
    record.push_back(
        {"plies_to_end", analysis.plies_to_end ? Value(*analysis.plies_to_end) : Value()});
    AppendJson(record, fields);
    absl::StrAppend(&out, ", ", fields.substr(1), "\n");
  }
}

}  // namespace noughts::internal
