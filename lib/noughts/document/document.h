// The one model behind every output format.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include <optional>
#include "absl/functional/function_ref.h"
#include "noughts/document/value.h"
#include "noughts/engine/board.h"

namespace noughts::internal {

struct Paragraph {
  std::string text;
};

struct Table {
  std::string title;
  std::vector<std::string> headings;
  std::vector<List> rows;
  bool ends_with_total = false;
};

struct Drawing {
  std::string title;
  Board board;
  std::vector<Cell> marked;
  std::vector<std::string> notes;
};

// Lines that are shown as they are.
struct Listing {
  std::string title;
  std::vector<std::string> lines;
};

using Section = std::variant<Paragraph, Table, Drawing, Listing>;

struct Document {
  Record data;  // The whole result, which is what JSON gives.
  // Views of the data: for people, in text or Markdown, and its main table, for CSV.
  std::string title;
  std::vector<Section> sections;
  Table main_table;
};

struct Column {
  std::string heading;
  std::string key;
};

// Some fields of each of `records`.
Table TableOf(std::string title, const List& records, const std::vector<Column>& columns);

// The same, headed by the keys themselves.
Table TableOfKeys(const List& records, const std::vector<std::string>& keys);

// The fields that open every document about a game.
Record Preamble(const Game& game);
// The same, without the version.
Record FieldsOfRules(const Game& game);
// Of those, the rules that are on or off.
Record FieldsOfFlags(const Rules& rules);

// The cells of every completed line, for a Drawing to mark.
std::vector<Cell> CellsOfLines(const Board& board);

// Whether text names the cells as h8, with a1 at the bottom left.
bool HasPlaceNames(const Game& game);

// Cells as users number them: from 1, row by row.
Ordinal NumberOf(const Game& game, Cell cell);
List NumbersOf(const Game& game, std::span<const Cell> cells);

// Moves as people give them: cells, or under gravity columns.
List SpokenMoves(const Game& game, std::span<const Cell> cells);

// "moves: 5, 1, 9", "columns: 4, 4, 5" or "no game reaches it".
std::string DescribeHistory(const Game& game, const std::optional<std::vector<Cell>>& moves);

// Under gravity, adds "columns", the twin of a record's "moves".
void AddColumns(const Game& game, const std::optional<std::vector<Cell>>& moves, Record& record);

// "cell", and under gravity "column".
Record FieldsOfMove(const Game& game, Cell cell);
// Those keys, and then `keys`.
std::vector<std::string> WithMoveKeys(const Game& game, std::vector<std::string> keys);
// The one of them that people are shown.
Column MoveColumn(const Game& game);

// A line of text for each row of a board, with an empty one between layers.
std::vector<std::string> DrawCells(const Game& game, absl::FunctionRef<std::string(int)> text_of);

}  // namespace noughts::internal
