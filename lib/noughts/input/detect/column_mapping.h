#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/game.h"
#include "noughts/input/files.h"
#include "noughts/input/formats/file_format.h"
#include "noughts/notation/board_text.h"
#include "noughts/notation/move_text.h"
#include "noughts/notation/partial_rules.h"

namespace noughts::internal {

inline Spelling SpellingOf(const ReadOptions& options) {
  return {options.symbols, options.game.size, options.layout.value_or(CellLayout::kRows),
          options.game.rules.gravity, options.first == Starter::kO ? Mark::kO : Mark::kX};
}

// The fields of a row that hold its board or its moves.
struct Window {
  enum class Each : uint8_t { kWhole, kCell, kRow };

  size_t first = 0;
  size_t count = 1;
  Each each = Each::kWhole;

  size_t end() const { return first + count; }
  bool Contains(size_t column) const { return column >= first && column < end(); }

  friend bool operator==(Window, Window) = default;
};

// One way to read an input.
struct ColumnMapping {
  FileFormat format;
  Window window;
  size_t preamble = 0;             // Rows to pass over, the header among them.
  std::vector<std::string> names;  // Of the columns, if they have any.
  size_t width = 0;
  BoardSize size = {3, 3};

  // For boards.
  Alphabet alphabet;
  bool zeros = false;       // Letters, with a 0 among them.
  bool blank_rows = false;  // A row with nothing in it is the empty board.

  std::optional<Window> one_hot;  // A column for each move, with a 1 for the one that was played.

  // For games.
  bool one_digit = true;  // "475" has three moves.
  int base = 1;
  std::optional<Pairs> pairs;
  bool places = false;        // Moves are such as h8.
  bool words_follow = false;  // A word ends a row's moves, and is no slip.
  bool exact = false;         // A record names that rule.

  Cell CellOf(const WrittenMove& move, const Position& position) const {
    return move.ToCell(position, base, pairs.value_or(Pairs::kRowCol));
  }
};

// Creating a game is slow, and a file has few sizes.
class GameCache {
 public:
  explicit GameCache(PartialRules hint) : hint_(std::move(hint)) {}

  const PartialRules& hint() const { return hint_; }

  // With `exact`, it has that rule as well.
  const absl::StatusOr<Game>& Of(BoardSize size, bool exact = false);

 private:
  PartialRules hint_;
  std::map<std::pair<BoardSize, bool>, absl::StatusOr<Game>> games_;
};

// The window that --board names, if the sample has it.
std::optional<Window> NamedWindow(const Sample& sample, const std::string& wanted);

// The names that the columns have if the data start at row `first_row`.
std::vector<std::string> NamesAbove(const Sample& sample, size_t first_row, const Window& window);

// Whether the user has said that a column in the window holds something else.
bool HasReserved(const Window& window, const std::vector<std::string>& names, size_t width,
                 const ReadOptions& options);

// Which of the window's fields is 1, from 0, if all the others are 0.
std::optional<int> HotColumn(const FieldRow& row, const Window& window);

// "columns 1-9", "column 2 ('board')" or "the key 'board'".
std::string DescribeWindow(const ColumnMapping& mapping);

// "comma-separated; 3x3 boards in columns 1-9; ...".
std::string Describe(const ColumnMapping& mapping, const ReadOptions& options);

}  // namespace noughts::internal
