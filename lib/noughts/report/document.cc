#include "noughts/report/document.h"

#include <utility>

#include "noughts/base/version.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/board_spec.h"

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

Record Preamble(const Game& game) {
  return {{"version", kVersion},
          {"rows", game.rows()},
          {"cols", game.cols()},
          {"k", game.k()},
          {"misere", game.misere()}};
}

std::vector<Cell> CellsOfLines(const Board& board) {
  const int steps = std::max(1, board.game().k() - 1);
  std::vector<Cell> cells;
  for (const Line& line : CompletedLines(board)) {
    for (int i = 0; i <= steps; ++i) {
      cells.push_back({line.first.row + i * (line.last.row - line.first.row) / steps,
                       line.first.col + i * (line.last.col - line.first.col) / steps});
    }
  }
  return cells;
}

Ordinal NumberOf(const Game& game, Cell cell) {
  return {static_cast<uint64_t>(SpecOf(game).IndexOf(cell)) + 1};
}

List NumbersOf(const Game& game, std::span<const Cell> cells) {
  List numbers;
  for (const Cell cell : cells) numbers.emplace_back(NumberOf(game, cell));
  return numbers;
}

}  // namespace noughts::internal
