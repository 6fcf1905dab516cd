#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "noughts/notation/observation.h"
#include "noughts/notation/partial_rules.h"

namespace noughts::internal {

// What one cell's text says: a whole number from -1 up, or one of the constants below. What a
// number means is for an Alphabet to say.
using Token = int16_t;

inline constexpr Token kLetterX = -2;
inline constexpr Token kLetterO = -3;
inline constexpr Token kBlank = -4;    // '.', '_', "null" and the like.
inline constexpr Token kNothing = -5;  // A space, or no text at all.
inline constexpr Token kUnknown = -6;

constexpr bool IsNumber(Token token) { return token >= -1; }

// What the user has said about how boards are written.
struct Spelling {
  std::optional<Symbols> symbols = std::nullopt;
  std::optional<BoardSize> size = std::nullopt;
  CellLayout layout = CellLayout::kRows;
  // Some layouts depend on these.
  bool gravity = false;
  Mark starter = Mark::kX;

  // With symbols, only kLetterX, kLetterO, kBlank or kUnknown.
  Token TokenOf(absl::string_view text) const;

  // The first cell of a text that has no separators.
  absl::string_view FirstCell(absl::string_view text) const;
};

// Without the spaces, quotes and brackets around it.
absl::string_view Bare(absl::string_view text);

// "7", "+7", "7.0" or "7e0", of at most nine digits.
std::optional<int> WholeNumber(absl::string_view text);

// With "1" for "np.int64(1)" and "True" for "np.True_", as NumPy 2 prints them.
std::string WithoutNumpyTypes(absl::string_view text);

// Whether it is such as "#N/A", "#REF!" or "#NAME?", which are no comments.
bool IsSpreadsheetError(absl::string_view word);

// In quotes, for a message, and shortened if it is long.
std::string Excerpt(absl::string_view text);

}  // namespace noughts::internal
