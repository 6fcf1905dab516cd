#include "tools/noughts/inputs.h"

#include <filesystem>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"
#include "noughts/input/detect/rows.h"
#include "noughts/input/reader.h"
#include "tools/noughts/common_options.h"

namespace noughts::cli {

std::vector<Option> WithReadOptions(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"--symbols", "X,O,EMPTY", "How cells are spelled, such as 1,0,-1 (default: worked out)"},
      FirstOption(),
      {"--layout", "NAME",
       "The order and the planes of its cells: " + absl::StrJoin(internal::NamesOfLayouts(), ", "),
       internal::NamesOfLayouts()},
      {"--board", "KEY", "The JSON key, column or range of columns (2-10) that holds the board"},
      {"--pairs", "ORDER",
       "What a move of two numbers is: row-col (default), x-y, or offsets from the centre",
       internal::NamesOfPairs()}};
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

absl::StatusOr<internal::ReadOptions> ReadReadOptions(const Arguments& arguments) {
  internal::ReadOptions options = {.board = arguments.Text("--board").value_or(""),
                                   .games = arguments.Has("--games"),
                                   .encoding = arguments.Text("--encoding").value_or(""),
                                   .first_is_given = arguments.Has("--first")};
  NOUGHTS_ASSIGN_OR_RETURN(options.game, ReadRulesHint(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(options.first, ReadFirst(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(options.base, arguments.SmallNumber("--base", 0, 1));
  if (arguments.Has("--pairs")) {
    NOUGHTS_ASSIGN_OR_RETURN(
        options.pairs, arguments.Choice<internal::Pairs>("--pairs", internal::NamesOfPairs()));
  }
  if (arguments.Has("--layout")) {
    NOUGHTS_ASSIGN_OR_RETURN(options.layout, arguments.Choice<internal::CellLayout>(
                                                 "--layout", internal::NamesOfLayouts()));
  }
  if (const std::optional<std::string> text = arguments.Text("--symbols")) {
    const absl::StatusOr<internal::Symbols> symbols = internal::ParseSymbols(*text);
    if (!symbols.ok()) {
      return Arguments::Refuse("--symbols", *text, std::string(symbols.status().message()));
    }
    options.symbols = *symbols;
  }
  return options;
}

absl::Status RequireGamesForBase(const internal::ReadOptions& options) {
  if ((!options.base && !options.pairs) || options.games) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(options.base ? "--base" : "--pairs", " is for lists of moves; add --games"));
}

absl::StatusOr<Input> Input::Find(const std::string& word, const internal::ReadOptions& options) {
  std::error_code error;
  const std::filesystem::file_status file = std::filesystem::status(word, error);
  const bool folder = std::filesystem::is_directory(file);
  if (word == "-" || (std::filesystem::exists(file) && !folder))
    return Input(word, true, options.encoding);

  // "../.." is both a folder and a board.
  std::string reason;
  const std::string plain = internal::WithoutNumpyTypes(word);
  internal::RawBoard cells;
  if (options.games || absl::StrContains(word, '\n')) {
    const absl::Status read = internal::Reader::Open(internal::Source::Of(word), options).status();
    if (absl::IsNotFound(read)) reason = std::string(read.message());
  } else if (!internal::SplitBoard(plain, options.spelling(), cells) && !word.starts_with('{') &&
             !word.starts_with("[{")) {
    reason = internal::ExplainCells(cells, options.spelling(), std::nullopt);
  }
  if (reason.empty()) return Input(word, false, "");
  if (folder) {
    return absl::InvalidArgumentError(absl::StrCat(word, ": it is a folder; name the files in it"));
  }
  const bool board_like = cells.unknown() * 3 <= cells.cells.size();
  return absl::NotFoundError(absl::StrCat("'", word, "' is not a file (", error.message(),
                                          ") and not a ", options.games ? "game" : "board",
                                          board_like ? absl::StrCat(" (", reason, ")") : ""));
}

absl::StatusOr<std::unique_ptr<internal::Source>> Input::Open() const {
  return is_file_ ? internal::Source::Open(word_, encoding_) : internal::Source::Of(word_);
}

}  // namespace noughts::cli
