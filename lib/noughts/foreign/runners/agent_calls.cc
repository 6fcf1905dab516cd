#include "noughts/foreign/runners/agents.h"

#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "noughts/base/random.h"
#include "noughts/engine/moves.h"
#include "noughts/input/formats/column_names.h"
#include "noughts/notation/tokens.h"
#include "noughts/notation/written_scores.h"

namespace noughts::internal {

std::optional<Cell> ReadOneMove(const Position& position, const std::string& answer, int base) {
  std::map<std::string, int> named;
  std::vector<int> numbers;
  for (const absl::string_view part :
       absl::StrSplit(answer, absl::ByAnyChar("|, ()[]"), absl::SkipEmpty())) {
    const size_t equals = part.find('=');
    const std::optional<int> number = WholeNumber(part.substr(equals + 1));
    if (equals == absl::string_view::npos && !number) return std::nullopt;
    if (equals == absl::string_view::npos) numbers.push_back(*number);
    if (equals != absl::string_view::npos && number)
      named[Squeezed(part.substr(0, equals))] = *number;
  }
  for (const auto& [row, col] : {std::pair<const char*, const char*>("row", "col"),
                                 {"row", "column"},
                                 {"r", "c"},
                                 {"i", "j"}}) {
    if (named.contains(row) && named.contains(col)) numbers = {named[row], named[col]};
  }
  for (const char* name : {"index", "move", "position", "cell"}) {
    if (named.contains(name)) numbers = {named[name]};
  }
  for (const char* name : {"col", "column"}) {
    if (position.game().rules().gravity && named.contains(name)) numbers = {named[name]};
  }
  if (numbers.size() == 2) return Cell{numbers[0] - base, numbers[1] - base};
  if (numbers.size() != 1) return std::nullopt;
  return MoveOfNumber(position, numbers[0] - base);
}

Questions QuestionsOf(const Game& game, std::span<const Position> positions) {
  Questions questions(game);
  for (const Position& position : positions) questions.Add(position.ToBoard(), Starter::kX);
  return questions;
}

std::optional<Cell> ReadAgentMove(const Position& position, const std::string& answer, int base) {
  if (const std::optional<Cell> cell = ReadOneMove(position, answer, base)) return cell;
  WrittenScores scores;
  scores.AddAll(answer);
  if (!scores.ProblemIn(position.game()).empty()) return std::nullopt;
  const std::vector<Cell> top = scores.TopIn(position, base).cells;
  return top.empty() ? std::nullopt : std::optional(top.front());
}

std::vector<Position> PlainPositions(const Game& game, std::span<const Mark> sides, size_t count) {
  const int most_games = 12 * static_cast<int>(count);
  constexpr int kMostEmpty = 5;
  Random random(1);
  std::vector<Position> positions;
  for (int games = 0; games < most_games && positions.size() < count; ++games) {
    std::optional<Position> pick;
    const int empty = 2 + games % (kMostEmpty - 1);
    for (Position position(game); position.outcome() == Outcome::kInProgress;) {
      if (position.to_move() == sides[games % sides.size()] &&
          (!pick || game.cells() - position.ply() >= empty))
        pick = position;
      const std::vector<Cell> moves = position.LegalMoves();
      position = *position.Play(moves[random.Below(moves.size())]);
    }
    if (pick) positions.push_back(*pick);
  }
  return positions;
}

void BaseFinder::Add(const Position& position, const std::string& answer) {
  for (int base = 0; base < 2; ++base) {
    const std::optional<Cell> cell = ReadAgentMove(position, answer, base);
    if (cell && position.Play(*cell).ok()) legal_[base].push_back(*cell);
  }
}

}  // namespace noughts::internal
