#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/board.h"
#include "noughts/engine/position.h"
#include "noughts/notation/partial_rules.h"

namespace noughts {

// Reads one board in any spelling that `noughts check` takes, such as "XO./XO./X..", "xo xo x  ",
// "[[1, -1, 0], ...]" or a drawing. If its rows are not marked, the cells must fill a square of
// 3x3 or more. It has the default k.
absl::StatusOr<Board> ParseBoard(std::string_view text);

// The same for a board of a game with any rules. Layers are joined by "//".
absl::StatusOr<Board> ParseBoardOf(const Game& game, std::string_view text);

// The same where the text may give the size.
absl::StatusOr<Board> ParseBoardWith(std::string_view text, const PartialRules& hint);

// Sets the rules' lines from a file in which each row, or each innermost list, is a winning set of
// cell numbers. It may have a header of words, and comments after '#'. Errors give the file and
// line.
absl::Status ReadLinesFile(const std::string& path, PartialRules& hint,
                           const std::string& encoding = "");

// Reads a file in any form that `noughts check` takes. With no game, each board has the size that
// it shows and the default k. A row that is no board is an error, which gives the file and line.
absl::StatusOr<std::vector<Board>> ReadBoards(const std::string& path,
                                              const std::optional<Game>& game = std::nullopt);

}  // namespace noughts
