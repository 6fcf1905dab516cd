#include "tools/noughts/table_option.h"

#include "noughts/base/status_macros.h"
#include "tools/noughts/common_options.h"

namespace noughts::cli {

Option TableOption() {
  return {"--table", "FILE", "Values from 'noughts solve --save'; its game is then the default"};
}

absl::StatusOr<Game> TableAndGame::ToGame() const {
  const Game usual = table == nullptr ? Game() : table->game();
  const GameHint::Size size = hint.size.value_or(GameHint::Size{usual.rows(), usual.cols()});
  return Game::Create(size.rows, size.cols, hint.k, hint.misere);
}

absl::StatusOr<TableAndGame> ReadTable(const Arguments& arguments) {
  TableAndGame result;
  NOUGHTS_ASSIGN_OR_RETURN(result.hint, ReadGameHint(arguments));
  if (const std::optional<std::string> path = arguments.Text("--table")) {
    NOUGHTS_ASSIGN_OR_RETURN(result.table, internal::TableReader::Open(*path));
    const Game& game = result.table->game();
    if (!result.hint.k) result.hint.k = game.k();
    result.hint.misere |= game.misere();
  }
  return result;
}

}  // namespace noughts::cli
