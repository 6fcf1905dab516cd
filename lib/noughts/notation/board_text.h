#pragma once

#include <optional>
#include <span>
#include <vector>

#include <string>
#include "absl/strings/string_view.h"
#include "noughts/engine/game.h"
#include "noughts/notation/partial_rules.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {

// A board's text cut into cells, before they have a meaning.
struct RawBoard {
  struct Piece {
    absl::string_view text;
    Token token;
  };

  std::vector<Piece> cells;
  int rows = 0;    // In all the layers. Zero if the text does not mark them.
  int layers = 0;  // The same.
  bool ragged = false;
  const char* problem = nullptr;  // Why it does not fit its layout, for Advice.

  void Clear() {
    cells.clear();
    rows = 0;
    layers = 0;
    ragged = false;
    problem = nullptr;
  }

  void Add(absl::string_view text, const Spelling& spelling) {
    cells.push_back({text, spelling.TokenOf(text)});
  }

  size_t unknown() const;

  // The size that was given if the cells fit it. With none given, that of the marked rows, or else
  // a square of 3x3 or more.
  std::optional<BoardSize> SizeIn(const Spelling& spelling) const;
};

// Cuts up one board in any of its spellings: a string of cells, with or without separators between
// cells and rows; a list, flat or nested; or a drawing. "//" joins layers. False if no way gives
// known cells of a possible size; `board` then holds the nearest miss.
bool SplitBoard(absl::string_view text, const Spelling& spelling, RawBoard& board);

// The same for a board whose rows are already apart. There may be too many rows for one board.
bool SplitRows(std::span<const absl::string_view> rows, const Spelling& spelling, RawBoard& board);

// Whether the line has an upright between cells, as a drawn board does.
bool IsDrawn(absl::string_view line);

// Whether the line can only be a rule between rows, such as "-+-+-". In a drawn board, so is "---".
bool IsRule(absl::string_view line, bool drawn);

// The spelling by which a text in a --layout is cut, before its cells are put in order.
Spelling WithoutLayout(Spelling spelling);

// SplitBoard, for a spelling that has a layout.
bool SplitObservation(absl::string_view text, const Spelling& spelling, RawBoard& board);

// Turns pieces in the spelling's layout into cells, row by row. False if they make no board.
bool ArrangeCells(const Spelling& spelling, RawBoard& board);

// What tokens mean. In every alphabet, the blanks are empty cells.
struct Alphabet {
  Token x = kLetterX;
  Token o = kLetterO;
  // The number for an empty cell. With letters: if this is 0, so is 0, and cells that show their
  // own number count from 0; otherwise 0 is O, and they count from 1.
  Token empty = kBlank;

  bool letters() const { return x == kLetterX; }

  // Gives the number of the first cell that it cannot read, from 0, or else the number of cells.
  size_t Decode(const RawBoard& board, std::vector<Mark>& marks) const;

  // The value of --symbols that says the same.
  std::string ToString() const;
};

// All that are tried, the most usual first.
std::span<const Alphabet> Alphabets();

}  // namespace noughts::internal
