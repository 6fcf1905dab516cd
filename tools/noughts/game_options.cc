#include "tools/noughts/options.h"

#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/notation/source.h"
#include "noughts/noughts.h"
#include "noughts/rules/named_rules.h"

namespace noughts::cli {

absl::StatusOr<BoardSize> ParseSize(const std::string& option, const std::string& text) {
  const std::vector<std::string> parts =
      absl::StrSplit(absl::StrReplaceAll(text, {{"X", "x"}, {"×", "x"}}), 'x');
  std::vector<int> sides;
  for (const std::string& part : parts) {
    if (parts.size() > 3 || !absl::SimpleAtoi(part, &sides.emplace_back())) {
      return Arguments::Refuse(option, text,
                               "expected rows x columns, each 1 to 20, such as 4x5, or 4 for 4x4; "
                               "or layers x rows x columns");
    }
  }
  const bool layers = sides.size() == 3;
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, Game::FromRules({.rows = sides[layers ? 1 : 0],
                                                             .cols = sides.back(),
                                                             .layers = layers ? sides[0] : 1}));
  return BoardSize::Of(game);
}

std::vector<Option> WithGameOptions(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"--game", "NAME", "Short for the rules of tic-tac-toe, connect4, gomoku or qubic",
       internal::GameNames()},
      {"--size", "RxC", "Rows by columns, or LxRxC with layers; 4 means 4x4 (default 3x3)"},
      {"-k", "N",
       "Stones in a row that win (default: the shortest side, at most 5; under gravity, 4)"},
      {"--shape", "PICTURE", "In place of -k: a shape that wins, such as XX/X."},
      {"--lines", "FILE", "In place of -k: a winning set of cell numbers on each row"},

      {"--encoding", "NAME",
       "Of the files that it reads (default: UTF-8, or as a byte-order mark says)"}};
  for (const RuleFlag& flag : kRuleFlags)
    options.insert(options.end() - 1, {"--" + flag.word(), "", flag.help});
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

absl::StatusOr<PartialRules> ReadPartialRules(const Arguments& arguments) {
  PartialRules hint = {.rules = {.shape = arguments.Text("--shape")}};
  for (const RuleFlag& flag : kRuleFlags)
    hint.rules.*flag.member = arguments.Has("--" + flag.word());
  NOUGHTS_ASSIGN_OR_RETURN(hint.rules.k, arguments.SmallNumber("-k", 1, Game::kMaxSide));
  const std::string encoding = arguments.Text("--encoding").value_or("");
  if (const absl::Status known = internal::RequireEncoding(encoding); !known.ok())
    return absl::InvalidArgumentError(absl::StrCat("--encoding ", known.message()));
  if (const std::optional<std::string> path = arguments.Text("--lines"))
    NOUGHTS_RETURN_IF_ERROR(ReadLinesFile(*path, hint, encoding));
  if (const std::optional<std::string> name = arguments.Text("--game")) {
    NOUGHTS_ASSIGN_OR_RETURN(const Game named, Game::Named(*name));
    hint.AddDefaults(named.rules());
    hint.size = BoardSize::Of(named);
  }
  if (const std::optional<std::string> text = arguments.Text("--size")) {
    NOUGHTS_ASSIGN_OR_RETURN(hint.size, ParseSize("--size", *text));
  }
  NOUGHTS_RETURN_IF_ERROR(hint.Check());
  return hint;
}

absl::StatusOr<Game> ReadGame(const Arguments& arguments) {
  NOUGHTS_ASSIGN_OR_RETURN(const PartialRules hint, ReadPartialRules(arguments));
  return hint.ToGame();
}

Option MovesOption() {
  return {"--moves", "LIST",
          "In place of a board, its moves: 5,1,9 or h8,i9, or columns as in 4453"};
}

Option ToMoveOption() {
  return {"--to-move",
          "x|o",
          "The board is a set-up, with any number of stones, and this side moves",
          {"x", "o"}};
}

absl::StatusOr<std::optional<Mark>> ReadSetUpMover(const Arguments& arguments) {
  if (!arguments.Has("--to-move")) return std::nullopt;
  NOUGHTS_ASSIGN_OR_RETURN(const bool o_moves, arguments.Choice<bool>("--to-move", {"x", "o"}));
  return o_moves ? Mark::kO : Mark::kX;
}

absl::StatusOr<Position> ReadPosition(const Arguments& arguments, const PartialRules& hint) {
  const std::optional<std::string> text = arguments.Text("BOARD");
  const std::optional<std::string> moves = arguments.Text("--moves");
  if (text && moves) return absl::InvalidArgumentError("give a board or --moves, but not both");
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<Mark> mover, ReadSetUpMover(arguments));
  if (mover && moves)
    return absl::InvalidArgumentError("--to-move goes with a board, and not with --moves");
  if (text) {
    NOUGHTS_ASSIGN_OR_RETURN(const Board board, ParseBoardWith(*text, hint));
    return mover ? Position::SetUp(board, *mover) : Position::FromBoard(board);
  }
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, hint.ToGame());
  if (mover) return Position::SetUp(Board(game), *mover);
  absl::StatusOr<Position> position = ParseMoves(game, moves.value_or(""));
  if (position.ok()) return position;
  return absl::InvalidArgumentError(absl::StrCat("--moves: ", position.status().message()));
}

}  // namespace noughts::cli
