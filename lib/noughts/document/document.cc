#include "noughts/document/document.h"

#include <utility>

#include "noughts/base/version.h"
#include "noughts/checkers/held_sets.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"

namespace noughts::internal {

Table TableOf(std::string title, const List& records, const std::vector<Column>& columns) {
  Table table = {.title = std::move(title), .headings = {}, .rows = {}};
  for (const Column& column : columns) table.headings.push_back(column.heading);
  for (const Value& record : records) {
    List& row = table.rows.emplace_back();
    for (const Column& column : columns) row.push_back(Lookup(*record.get<Record>(), column.key));
  }
  return table;
}

Table TableOfKeys(const List& records, const std::vector<std::string>& keys) {
  std::vector<Column> columns;
  columns.reserve(keys.size());
  for (const std::string& key : keys) columns.push_back({key, key});
  return TableOf("", records, columns);
}

Record FieldsOfFlags(const Rules& rules) {
  Record fields;
  for (const RuleFlag& flag : kRuleFlags) fields.push_back({flag.name, rules.*flag.member});
  return fields;
}

Record FieldsOfRules(const Game& game) {
  const Rules& rules = game.rules();
  Record fields = {{"rows", game.rows()},
                   {"cols", game.cols()},
                   {"k", rules.k ? Value(*rules.k) : Value()},
                   {"layers", game.layers()},
                   {"symmetries", game.symmetries()}};
  const Record flags = FieldsOfFlags(rules);
  fields.insert(fields.end() - 2, flags.begin(), flags.end());
  if (rules.shape) fields.push_back({"shape", *rules.shape});
  return fields;
}

Record Preamble(const Game& game) {
  Record record = FieldsOfRules(game);
  record.insert(record.begin(), {"version", kVersion});
  return record;
}

std::vector<Cell> CellsOfLines(const Board& board) {
  std::vector<Cell> cells;
  for (const HeldSet& held : HeldSets(board)) {
    for (const int cell : held.set->cells) cells.push_back(SpecOf(board.game()).CellAt(cell));
  }
  return cells;
}

bool HasPlaceNames(const Game& game) {
  return game.layers() == 1 && !game.rules().gravity && game.cells() > 9;
}

Ordinal NumberOf(const Game& game, Cell cell) {
  const auto number = static_cast<uint64_t>(SpecOf(game).IndexOf(cell)) + 1;
  if (!HasPlaceNames(game)) return {number};
  return {number, static_cast<char>('a' + cell.col), static_cast<uint8_t>(game.rows() - cell.row)};
}

List NumbersOf(const Game& game, std::span<const Cell> cells) {
  List numbers;
  for (const Cell cell : cells) numbers.emplace_back(NumberOf(game, cell));
  return numbers;
}

List SpokenMoves(const Game& game, std::span<const Cell> cells) {
  if (!game.rules().gravity) return NumbersOf(game, cells);
  List numbers;
  for (const Cell cell : cells)
    numbers.emplace_back(Ordinal{static_cast<uint64_t>(NumberOfMove(game, cell)) + 1});
  return numbers;
}

std::string DescribeHistory(const Game& game, const std::optional<std::vector<Cell>>& moves) {
  if (!moves) return "no game reaches it";
  return (game.rules().gravity ? "columns: " : "moves: ") +
         Value(SpokenMoves(game, *moves)).Readable();
}

void AddColumns(const Game& game, const std::optional<std::vector<Cell>>& moves, Record& record) {
  if (game.rules().gravity)
    record.push_back({"columns", moves ? SpokenMoves(game, *moves) : Value()});
}

Record FieldsOfMove(const Game& game, Cell cell) {
  Record fields = {{"cell", NumberOf(game, cell)}};
  if (game.rules().gravity) fields.push_back({"column", SpokenMoves(game, {&cell, 1}).front()});
  return fields;
}

std::vector<std::string> WithMoveKeys(const Game& game, std::vector<std::string> keys) {
  if (game.rules().gravity) keys.insert(keys.begin(), "column");
  keys.insert(keys.begin(), "cell");
  return keys;
}

Column MoveColumn(const Game& game) {
  const char* key = game.rules().gravity ? "column" : "cell";
  return {key, key};
}

std::vector<std::string> DrawCells(const Game& game, absl::FunctionRef<std::string(int)> text_of) {
  std::vector<std::string> lines;
  for (int cell = 0; cell < game.cells(); ++cell) {
    if (cell > 0 && cell % (game.rows() * game.cols()) == 0) lines.emplace_back();
    if (cell % game.cols() == 0) lines.emplace_back();
    lines.back() += text_of(cell);
  }
  return lines;
}

}  // namespace noughts::internal
