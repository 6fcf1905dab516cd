#include "tools/noughts/options.h"

#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"

namespace noughts::cli {

std::vector<Option> WithReadOptions(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"--symbols", "X,O,EMPTY", "How cells are spelled, such as 1,0,-1 (default: worked out)"},
      FirstOption(),
      {"--layout", "NAME",
       "The order and the planes of its cells: " + absl::StrJoin(NamesOfLayouts(), ", "),
       NamesOfLayouts()},
      {"--board", "KEY", "The JSON key, column or range of columns (2-10) that holds the board"},
      {"--pairs", "ORDER",
       "What a move of two numbers is: row-col (default), x-y, or offsets from the centre",
       NamesOfPairs()}};
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

absl::StatusOr<ReadOptions> ReadReadOptions(const Arguments& arguments) {
  ReadOptions options = {.board = arguments.Text("--board").value_or(""),
                         .games = arguments.Has("--games"),
                         .encoding = arguments.Text("--encoding").value_or(""),
                         .first_is_given = arguments.Has("--first")};
  NOUGHTS_ASSIGN_OR_RETURN(options.game, ReadPartialRules(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(options.first, ReadFirst(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(options.base, arguments.SmallNumber("--base", 0, 1));
  if (arguments.Has("--pairs")) {
    NOUGHTS_ASSIGN_OR_RETURN(options.pairs, arguments.Choice<Pairs>("--pairs", NamesOfPairs()));
  }
  if (arguments.Has("--layout")) {
    NOUGHTS_ASSIGN_OR_RETURN(options.layout,
                             arguments.Choice<CellLayout>("--layout", NamesOfLayouts()));
  }
  if (const std::optional<std::string> text = arguments.Text("--symbols")) {
    const absl::StatusOr<Symbols> symbols = ParseSymbols(*text);
    if (!symbols.ok()) {
      return Arguments::Refuse("--symbols", *text, std::string(symbols.status().message()));
    }
    options.symbols = *symbols;
  }
  return options;
}

absl::Status RequireGamesForBase(const ReadOptions& options) {
  if ((!options.base && !options.pairs) || options.games) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(options.base ? "--base" : "--pairs", " is for lists of moves; add --games"));
}

}  // namespace noughts::cli
