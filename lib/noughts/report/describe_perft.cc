#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/report/describe.h"

namespace noughts::internal {

Document Describe(const Perft& perft, const Position& start, std::optional<int> depth) {
  const Game& game = start.game();
  List moves;
  for (const auto& [cell, tree] : perft.moves) {
    Record record = FieldsOfMove(game, cell);
    record.insert(record.end(), {{"nodes", tree.nodes}, {"games", tree.games}});
    moves.emplace_back(record);
  }

  Document document;
  document.data = Preamble(game);
  document.data.insert(document.data.end(), {{"board", start.ToBoard().ToString()},
                                             {"depth", depth ? Value(*depth) : Value()},
                                             {"nodes", perft.tree.nodes},
                                             {"games", perft.tree.games},
                                             {"moves", moves}});
  document.main_table = TableOfKeys(moves, WithMoveKeys(game, {"nodes", "games"}));
  document.title = "Game tree of " + game.ToString();
  if (start.ply() > 0) document.sections.emplace_back(Drawing{"", start.ToBoard(), {}, {}});
  document.sections.emplace_back(
      Paragraph{absl::StrCat(Counted(perft.tree.nodes, "node"), " with the root, and ",
                             Counted(perft.tree.games, "finished game"),
                             depth ? " within " + Counted(*depth, "move") : "", ".")});
  if (!moves.empty()) {
    document.sections.emplace_back(TableOf(
        "By first move", moves, {MoveColumn(game), {"nodes", "nodes"}, {"games", "games"}}));
  }
  return document;
}

}  // namespace noughts::internal
