#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/input/files.h"

namespace noughts {

// One row of a file of games.
struct RecordedGame {
  uint64_t line = 0;
  std::string label = {};  // The row's other fields, such as the players' names.
  // The position before its moves; none if the row cannot be read.
  std::optional<Position> start = std::nullopt;
  std::vector<Cell> moves = {};  // Up to the first that is illegal.
  std::string problem = {};
};

// Reads the rows as `noughts check --games` does, until `visit` returns false. It gives a
// description of the reading that it has chosen. Errors do not name the input.
absl::StatusOr<std::string> ReadGames(const Input& input, ReadOptions options,
                                      const std::function<bool(RecordedGame)>& visit);

}  // namespace noughts
