// The one model behind every output format.
#ifndef NOUGHTS_REPORT_DOCUMENT_H_
#define NOUGHTS_REPORT_DOCUMENT_H_

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "noughts/engine/board.h"
#include "noughts/report/value.h"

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

// The cells of every completed line, for a Drawing to mark.
std::vector<Cell> CellsOfLines(const Board& board);

// Cells as users number them: from 1, row by row.
Ordinal NumberOf(const Game& game, Cell cell);
List NumbersOf(const Game& game, std::span<const Cell> cells);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_DOCUMENT_H_
