// What the name of a column, or a key, says about its contents.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace noughts::internal {

// In lower case, with nothing but its letters and digits.
std::string Squeezed(absl::string_view text);

// How surely it holds boards, or lists of moves: zero if the name does not say so.
int BoardRank(absl::string_view name);
int GameRank(absl::string_view name);

// "class", "winner", "result" and the like.
bool NamesLabel(absl::string_view name);

// "id", "player", "move" and the like: neither a cell nor the status of the board.
bool NamesSomethingElse(absl::string_view name);

// "player", "turn", "to_move" and the like.
bool NamesMover(absl::string_view name);

// The column that the user means by a name, in any letter case, or by a number from 1.
std::optional<size_t> FindColumn(const std::vector<std::string>& names, absl::string_view wanted,
                                 size_t width);

// Those of a range such as "10-18" or a list such as "a,b,c", or the one column; none if any is
// missing.
std::vector<size_t> FindColumns(const std::vector<std::string>& names, absl::string_view wanted,
                                size_t width);

// As FindColumn, or an error that names the option and lists the columns.
absl::StatusOr<size_t> RequireColumn(const std::string& option,
                                     const std::vector<std::string>& names,
                                     const std::string& wanted, size_t width);

// If their names number them, as "q0" and "q1" do, the same columns in the order of those numbers.
std::vector<size_t> InOrderOfNames(const std::vector<std::string>& names,
                                   std::vector<size_t> columns);

// "column 10" or "column 10 ('class')".
std::string DescribeColumn(const std::vector<std::string>& names, size_t column);

}  // namespace noughts::internal
