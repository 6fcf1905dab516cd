#include "tools/noughts/explore/views.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/document/render.h"
#include "noughts/engine/game_rules.h"
#include "noughts/report/page/page.h"

namespace noughts::cli {
namespace {

using internal::List;
using internal::Record;
using internal::Value;

std::string MoveName(const Game& game, Cell cell) {
  return internal::SpokenMoves(game, {&cell, 1}).front().Readable();
}

std::string MovesText(const Game& game, std::span<const Cell> moves) {
  return absl::StrJoin(moves, ",",
                       [&](std::string* out, Cell cell) { *out += MoveName(game, cell); });
}

std::string MoverWord(const Position& position) {
  return NextMover(position) == Mark::kX ? "x" : "o";
}

bool IsEmptyStart(const Position& position) { return position == Position(position.game()); }

Record RuleParameters(const Game& game) {
  const Rules& rules = game.rules();
  Record parameters = {{"size", internal::SizeText(game)}};
  if (rules.k) parameters.push_back({"k", absl::StrCat(*rules.k)});
  if (rules.shape) parameters.push_back({"shape", *rules.shape});
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules.*flag.member) parameters.push_back({flag.word(), "1"});
  }
  return parameters;
}

std::string CommandFor(const Line& line, const std::string& lines_file) {
  const Position end = line.End();
  std::vector<std::string> words = internal::RulesOf(end.game()).ToOptions(lines_file);
  words.insert(words.begin(), {"noughts", "analyze"});
  if (!IsEmptyStart(line.start)) {
    words.insert(words.end(), {"--to-move", MoverWord(end), end.ToBoard().ToString()});
  } else if (!line.moves.empty()) {
    words.insert(words.end(), {"--moves", MovesText(end.game(), line.moves)});
  }
  return internal::ShellWords(words);
}

// For each cell, the move that a click on it makes, or null. Under gravity any empty cell of a
// column will do.
List ChoicesIn(const Position& position) {
  const Game& game = position.game();
  const Board board = position.ToBoard();
  List choices;
  for (int index = 0; index < game.cells(); ++index) {
    const Cell cell =
        MoveOfNumber(position, NumberOfMove(game, internal::SpecOf(game).CellAt(index)));
    if (board.marks()[index] != Mark::kEmpty || !position.Play(cell).ok()) {
      choices.emplace_back();
    } else {
      choices.emplace_back(MoveName(game, cell));
    }
  }
  return choices;
}

}  // namespace

Position Line::End() const {
  Position position = start;
  for (const Cell cell : moves) TryMove(position, cell);
  return position;
}

Record ParametersOf(const Line& line, const Game& home) {
  const Game& game = line.start.game();
  Record parameters = game == home ? Record() : RuleParameters(game);
  if (!IsEmptyStart(line.start)) {
    parameters.insert(parameters.end(), {{"board", line.start.ToBoard().ToString()},
                                         {"to-move", MoverWord(line.start)}});
  }
  parameters.push_back({"moves", MovesText(game, line.moves)});
  return parameters;
}

Record ViewOfLine(const Line& line, const std::string& lines_file) {
  const Position end = line.End();
  const Game& game = end.game();
  const Board board = end.ToBoard();
  List names;
  List stones;
  for (int index = 0; index < game.cells(); ++index) {
    names.emplace_back(MoveName(game, internal::SpecOf(game).CellAt(index)));
    stones.emplace_back(board.marks()[index] == Mark::kEmpty ? "" : ToString(board.marks()[index]));
  }
  const bool over = end.outcome() != Outcome::kInProgress;
  return {{"game", Record{{"title", internal::PageTitle(game)},
                          {"rules", internal::PageRules(game)},
                          {"parameters", RuleParameters(game)},
                          {"rows", game.rows()},
                          {"cols", game.cols()},
                          {"layers", game.layers()},
                          {"gravity", game.rules().gravity},
                          {"places", internal::HasPlaceNames(game)},
                          {"names", names}}},
          {"first", ToString(NextMover(line.start))},
          {"played", internal::NumbersOf(game, line.moves)},
          {"stones", stones},
          {"choices", ChoicesIn(end)},
          {"status", ToString(end.outcome())},
          {"to_move", over ? Value() : ToString(end.to_move())},
          {"line", internal::NumbersOf(game, internal::CellsOfLines(board))},
          {"text", absl::StrJoin(internal::DrawBoard(board), "\n")},
          {"command", CommandFor(line, lines_file)}};
}

Value ViewOfProof(const Proof& proof, const Position& position, std::optional<Mark> prover) {
  const Game& game = position.game();
  const std::optional<Proof::Answer> answer =
      prover ? proof.LookUp(position, *prover) : proof.LookUp(position);
  if (!answer) return {};
  List pairs;
  if (answer->pairs) {
    for (const auto& pair : *answer->pairs) pairs.emplace_back(internal::NumbersOf(game, pair));
  }
  const Board after = (answer->move ? *position.Play(*answer->move) : position).ToBoard();
  return Record{{"prover", ToString(answer->prover)},
                {"move", answer->move ? Value(internal::NumberOf(game, *answer->move)) : Value()},
                {"zone", internal::NumbersOf(game, answer->zone)},
                {"pairs", answer->pairs ? Value(pairs) : Value()},
                {"line", internal::NumbersOf(game, internal::CellsOfLines(after))}};
}

absl::StatusOr<std::vector<RecordedGame>> ReadFewGames(const Input& input,
                                                       const ReadOptions& options,
                                                       std::string& reading) {
  std::vector<RecordedGame> games;
  NOUGHTS_ASSIGN_OR_RETURN(reading, ReadGames(input, options, [&](RecordedGame game) {
                             games.push_back(std::move(game));
                             return games.size() <= kMostGames;
                           }));
  if (games.size() <= kMostGames) return games;
  return absl::OutOfRangeError(absl::StrCat("it has more than ",
                                            internal::Counted(kMostGames, "game"),
                                            "; cut it, or give it to 'noughts grade --games'"));
}

Record ViewOfGames(std::span<const RecordedGame> games, const std::string& reading,
                   const Game& home) {
  List rows;
  for (const RecordedGame& game : games) {
    rows.emplace_back(
        Record{{"line", game.line},
               {"label", game.label},
               {"problem", game.problem},
               {"parameters",
                game.start ? Value(ParametersOf({*game.start, game.moves}, home)) : Value()}});
  }
  return {{"reading", reading}, {"games", rows}};
}

}  // namespace noughts::cli
