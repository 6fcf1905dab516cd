#include "noughts/report/describe.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

#include "noughts/base/numbers.h"

namespace noughts::internal {
namespace {

// The digits beyond these are those of rounding. Adding 0 takes the sign off a zero.
Real Rounded(double number, int decimals = 12) {
  const double scale = std::pow(10, decimals);
  return {std::round(number * scale) / scale + 0.0, decimals};
}

constexpr int kShownDecimals = 4;

struct OpponentRow {
  const char* key;
  const char* name;
  Evaluation::Chances Evaluation::Side::* chances;
};

constexpr std::array kOpponents = {
    OpponentRow{"random", "random", &Evaluation::Side::random},
    OpponentRow{"perfect", "perfect", &Evaluation::Side::perfect},
    OpponentRow{"best_response", "best response", &Evaluation::Side::best_response}};

Record FieldsOfWeakness(const Game& game, const Evaluation::Weakness& weakness) {
  List moves;
  for (const MoveChance& move : weakness.moves) {
    Record record = FieldsOfMove(game, move.cell);
    record.push_back({"chance", Rounded(move.chance)});
    moves.emplace_back(std::move(record));
  }
  Record record = {{"board", weakness.position.ToBoard().ToString()},
                   {"cost", Rounded(weakness.cost())},
                   {"reach", Rounded(weakness.reach)},
                   {"loss", Rounded(weakness.loss)},
                   {"line", NumbersOf(game, weakness.line)},
                   {"best_moves", NumbersOf(game, weakness.best_moves)},
                   {"moves", moves}};
  if (game.rules().gravity) {
    record.insert(record.end(), {{"line_columns", SpokenMoves(game, weakness.line)},
                                 {"best_columns", SpokenMoves(game, weakness.best_moves)}});
  }
  return record;
}

Record FieldsOfSide(const Game& game, const Evaluation::Side& side) {
  Record record;
  Record all;
  for (const OpponentRow& opponent : kOpponents) {
    const Evaluation::Chances& chances = side.*opponent.chances;
    record.push_back({opponent.key, Rounded(chances.score())});
    all.push_back({opponent.key, Record{{"win", Rounded(chances.win)},
                                        {"draw", Rounded(chances.draw())},
                                        {"loss", Rounded(chances.loss)}}});
  }
  List weaknesses;
  for (const Evaluation::Weakness& each : side.weaknesses)
    weaknesses.emplace_back(FieldsOfWeakness(game, each));
  record.insert(record.end(),
                {{"chances", all}, {"positions", side.positions}, {"weaknesses", weaknesses}});
  return record;
}

Table TableOfWeaknesses(const Game& game, Mark mark, std::span<const Evaluation::Weakness> all) {
  constexpr size_t kMostShown = 5;
  Table table = {absl::StrCat("What costs it most as ", std::string(ToString(mark)),
                              ", against its best response"),
                 {"board", "after the moves", "reached", "it errs by", "right moves", "cost"},
                 {}};
  for (const Evaluation::Weakness& weakness : all.first(std::min(all.size(), kMostShown))) {
    std::vector<MoveChance> wrong = weakness.moves;
    std::erase_if(wrong, [&](const MoveChance& move) {
      return std::ranges::count(weakness.best_moves, move.cell) > 0;
    });
    std::vector<Cell> cells;
    double chance = 0;
    for (const MoveChance& move : wrong) {
      cells.push_back(move.cell);
      chance += move.chance;
    }
    table.rows.push_back(
        {weakness.position.ToBoard().ToString(), SpokenMoves(game, weakness.line),
         absl::StrFormat("%.2f%%", 100 * weakness.reach),
         absl::StrFormat("%s (%.2f%%)", Value(SpokenMoves(game, cells)).Readable(), 100 * chance),
         SpokenMoves(game, weakness.best_moves), Rounded(weakness.cost(), kShownDecimals)});
  }
  return table;
}

}  // namespace

Document Describe(const Evaluation& evaluation) {
  const Game& game = evaluation.game;
  Document document;
  document.title = absl::StrCat(evaluation.name, " in ", game.ToString());
  document.data = Preamble(game);
  document.data.insert(document.data.end(),
                       {{"player", evaluation.name},
                        {"value", ToString(evaluation.value)},
                        {"exploitability", Rounded(evaluation.exploitability())},
                        {"x", FieldsOfSide(game, evaluation.x)},
                        {"o", FieldsOfSide(game, evaluation.o)}});
  document.main_table.headings = {"side", "opponent", "score", "win", "draw", "loss"};
  Table shown = document.main_table;
  for (const Mark mark : {Mark::kX, Mark::kO}) {
    for (const OpponentRow& opponent : kOpponents) {
      const Evaluation::Chances& chances =
          (mark == Mark::kX ? evaluation.x : evaluation.o).*opponent.chances;
      List& exact = document.main_table.rows.emplace_back(List{ToString(mark), opponent.key});
      List& brief = shown.rows.emplace_back(List{ToString(mark), opponent.name});
      for (const double number : {chances.score(), chances.win, chances.draw(), chances.loss}) {
        exact.emplace_back(Rounded(number));
        brief.emplace_back(Rounded(number, kShownDecimals));
      }
    }
  }
  // A small figure must not look like none.
  const double exploitability = Rounded(evaluation.exploitability()).number;
  document.sections = {
      Paragraph{absl::StrFormat(
          "Its exploitability is %.4g. That is what its best response takes from it on average "
          "over "
          "both sides, where a win scores 1, a draw 0 and a loss -1. It was asked about %s.",
          exploitability, Counted(evaluation.x.positions + evaluation.o.positions, "position"))},
      shown};
  for (const Mark mark : {Mark::kX, Mark::kO}) {
    const auto& weaknesses = (mark == Mark::kX ? evaluation.x : evaluation.o).weaknesses;
    if (!weaknesses.empty())
      document.sections.emplace_back(TableOfWeaknesses(game, mark, weaknesses));
  }
  return document;
}

}  // namespace noughts::internal
