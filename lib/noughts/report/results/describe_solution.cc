#include "noughts/report/results/describe_solution.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/engine/board_spec.h"
#include "noughts/report/formats/json.h"
#include "noughts/report/results/describe.h"

namespace noughts::internal {
namespace {

Record WithMoverCounts(const Value& counts, const MoverCounts& movers) {
  Record record = *counts.get<Record>();
  record.insert(
      record.end(),
      {{"mover_wins", movers.wins}, {"mover_draws", movers.draws}, {"mover_loses", movers.loses}});
  return record;
}

std::string PerfectPlay(Outcome value) {
  return absl::StrCat("With perfect play, ",
                      value == Outcome::kDraw ? "it is a draw" : std::string(ToString(value)), ".");
}

List RecordsOfMoves(const Game& game, const Analysis& analysis) {
  List moves;
  for (const MoveValue& move : analysis.moves) {
    moves.emplace_back(
        Record{{"cell", NumberOf(game, move.cell)},
               {"value", ToString(move.value)},
               {"plies_to_end", move.plies_to_end ? Value(*move.plies_to_end) : Value()}});
  }
  return moves;
}

}  // namespace

Listing DrawValues(const Position& position, const Analysis& analysis) {
  const Game& game = position.game();
  const Board board = position.ToBoard();
  Listing listing = {absl::StrCat(std::string(ToString(position.to_move())),
                                  " to move: w wins, d draws, l loses; the best are in brackets"),
                     std::vector<std::string>(game.rows())};
  auto move = analysis.moves.begin();
  for (int cell = 0; cell < game.cells(); ++cell) {
    std::string text = absl::StrCat(" ", std::string(ToString(board.marks()[cell])), " ");
    if (board.marks()[cell] == Mark::kEmpty) {
      const bool best = move->value == analysis.value;
      text = {best ? '[' : ' ', "ldw"[WorthTo(position.to_move(), (move++)->value)],
              best ? ']' : ' '};
    }
    listing.lines[cell / game.cols()] += text;
  }
  return listing;
}

Document Describe(const Solution& solution) {
  const Game& game = solution.census.game;
  Document document = Describe(solution.census);
  List plies;
  for (Field& field : document.data) {
    if (field.key == "totals") field.value = WithMoverCounts(field.value, solution.totals);
    if (field.key != "plies") continue;
    for (const Value& ply : *field.value.get<List>())
      plies.emplace_back(WithMoverCounts(ply, solution.plies[plies.size()]));
    field.value = plies;
  }
  Analysis openings = {solution.value, {}};
  for (const Outcome value : solution.openings)
    openings.moves.push_back({SpecOf(game).CellAt(static_cast<int>(openings.moves.size())), value});
  document.data.insert(document.data.begin() + std::ssize(Preamble(game)),
                       {"value", ToString(solution.value)});
  std::vector<std::string> keys = document.main_table.headings;
  keys.insert(keys.end(), {"mover_wins", "mover_draws", "mover_loses"});
  document.main_table = TableOfKeys(plies, keys);

  document.title = "Solution of " + game.ToString();
  plies.emplace_back(WithMoverCounts(
      Record{{"ply", "total"}, {"in_progress", solution.census.totals.positions.in_progress}},
      solution.totals));
  Table table = TableOf("Positions in progress, for the side to move", plies,
                        {{"ply", "ply"},
                         {"positions", "in_progress"},
                         {"wins", "mover_wins"},
                         {"draws", "mover_draws"},
                         {"loses", "mover_loses"}});
  table.ends_with_total = true;
  document.sections.insert(
      document.sections.begin(),
      {Paragraph{PerfectPlay(solution.value)}, DrawValues(Position(game), openings), table});
  return document;
}

Document Describe(const Position& position, const Analysis& analysis,
                  std::span<const Cell> best_line) {
  const Game& game = position.game();
  const Board board = position.ToBoard();
  const bool over = analysis.moves.empty();
  const List moves = RecordsOfMoves(game, analysis);
  const Value best = NumbersOf(game, analysis.BestMoves());
  const Value line = NumbersOf(game, best_line);
  Document document;
  document.data = Preamble(game);
  document.data.insert(document.data.end(),
                       {{"board", board.ToString()},
                        {"status", ToString(position.outcome())},
                        {"to_move", over ? Value() : ToString(position.to_move())},
                        {"value", ToString(analysis.value)},
                        {"best_moves", best},
                        {"best_line", line},
                        {"moves", moves}});
  document.main_table = TableOfKeys(moves, {"cell", "value", "plies_to_end"});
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
  document.sections = {
      Paragraph{PerfectPlay(analysis.value)}, DrawValues(position, analysis),
      Paragraph{absl::StrCat(
          "Best moves: ", best.Readable(), ". A best line: ", line.Readable(),
          end.outcome() == Outcome::kInProgress ? " and on; --table gives the rest." : ".")}};
  if (analysis.moves[0].plies_to_end) {
    document.sections.emplace_back(TableOf(
        "", moves, {{"cell", "cell"}, {"value", "value"}, {"moves to the end", "plies_to_end"}}));
  }
  return document;
}

std::string SolvedHeader(RowFormat format) {
  std::string header = PositionHeader(format);
  if (!header.empty()) header.insert(header.size() - 1, ",value,best_moves,move_values");
  return header;
}

void AppendSolved(const Position& position, const Analysis& analysis, RowFormat format,
                  std::string& out) {
  const Game& game = position.game();
  AppendPosition(position, format, out);
  out.resize(out.size() - (format == RowFormat::kJsonLines ? 2 : 1));
  const std::string value(ToString(analysis.value));
  const Value best = NumbersOf(game, analysis.BestMoves());
  Record by_cell;
  std::string listed;
  for (const MoveValue& move : analysis.moves) {
    const Field& field = by_cell.emplace_back(
        Field{absl::StrCat(NumberOf(game, move.cell).number), ToString(move.value)});
    absl::StrAppend(&listed, listed.empty() ? "" : "; ", field.key, ": ", field.value.Plain());
  }
  if (format == RowFormat::kCsv) {
    absl::StrAppend(&out, ",", value, ",", best.Plain(), ",", listed, "\n");
  } else if (format == RowFormat::kText) {
    absl::StrAppend(&out, "  value ", value, analysis.moves.empty() ? "" : "  best ", best.Plain(),
                    "\n");
  } else {
    std::string fields;
    AppendJson(Record{{"value", value}, {"best_moves", best}, {"move_values", by_cell}}, fields);
    absl::StrAppend(&out, ", ", fields.substr(1), "\n");
  }
}

}  // namespace noughts::internal
