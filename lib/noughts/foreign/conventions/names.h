// What the names in a source suggest.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace noughts::internal {

// Whether a name such as `xState` or `WIN_LINES` has one of the words, which are parted by spaces.
// A word that starts with a star may be any part of the name.
bool NameHas(absl::string_view name, absl::string_view words);

// The plain name in a path: `cells`, for `self.cells[].mark` or `state['cells']`.
std::string KeyOfPath(absl::string_view path);

bool SuggestsBoard(absl::string_view name);
bool SuggestsPlayer(absl::string_view name);
bool SuggestsEmpty(absl::string_view name);

// Whether it is a name for the first player's things, or the second's.
bool SuggestsX(absl::string_view name);
bool SuggestsO(absl::string_view name);

// For functions.
bool SuggestsChecker(absl::string_view name);
bool SuggestsAgent(absl::string_view name);
bool SuggestsPlay(absl::string_view name);
bool SuggestsPlayGoesOn(absl::string_view name);

}  // namespace noughts::internal
