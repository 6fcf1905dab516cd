#include "noughts/verify/runners/agent_calls.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/random.h"
#include "noughts/notation/column_names.h"
#include "noughts/notation/tokens.h"
#include "noughts/solve/oracle.h"
#include "noughts/verify/runners/guesses.h"

namespace noughts::internal {

Questions QuestionsOf(const Game& game, std::span<const Position> positions) {
  Questions questions(game);
  for (const Position& position : positions) questions.Add(position.ToBoard(), Starter::kX);
  return questions;
}

std::optional<Cell> ReadAgentMove(const Game& game, const std::string& answer, int base) {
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
  if (numbers.size() == 2) return Cell{numbers[0] - base, numbers[1] - base};
  if (numbers.size() != 1) return std::nullopt;
  return numbers[0] < base ? Cell{-1, -1} : ShapeOf(game).CellAt(numbers[0] - base);
}

std::vector<Position> PlainPositions(const Game& game, std::span<const Mark> sides) {
  constexpr size_t kCount = 16;
  constexpr int kMostGames = 200;
  constexpr int kMostEmpty = 5;
  Random random(1);
  std::vector<Position> positions;
  for (int games = 0; games < kMostGames && positions.size() < kCount; ++games) {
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

std::pair<int, size_t> BaseOfAnswers(std::span<const Position> positions,
                                     std::span<const AnswerTable::Id> answers,
                                     const AnswerTable& table) {
  std::array<size_t, 2> legal{};
  for (size_t i = 0; i < positions.size(); ++i) {
    for (int base = 0; base < 2; ++base) {
      const std::optional<Cell> cell = ReadAgentMove(positions[i].game(), table[answers[i]], base);
      legal[base] += cell && positions[i].Play(*cell).ok() ? 1 : 0;
    }
  }
  return legal[0] > legal[1] ? std::pair(0, legal[0]) : std::pair(1, legal[1]);
}

std::optional<RunFailure> ChooseAgentConvention(Script& script, const SourceFacts& facts,
                                                const GivenConvention& given,
                                                std::span<const Position> plain,
                                                Convention& chosen) {
  const Game& game = script.task().game;
  const Questions questions = QuestionsOf(game, plain);
  absl::StatusOr<Oracle> oracle = Oracle::Create(game, nullptr, {});
  const absl::StatusOr<std::vector<Analysis>> analyses = oracle->Analyze(plain);
  if (!analyses.ok())
    return RunFailure{RunFailure::Kind::kCannotStart, std::string(analyses.status().message())};
  std::vector<std::string> shapes = GuessShapes(facts, script.is_python());
  std::ranges::stable_partition(shapes,
                                [&](const std::string& shape) { return shape == facts.own_shape; });
  std::pair<size_t, size_t> best;
  std::string example;
  for (const std::string& shape : given.shape ? std::vector{*given.shape} : shapes) {
    for (Convention convention : GuessCalls(facts, game, given)) {
      for (const ScriptSymbols& symbols :
           given.symbols ? std::vector{*given.symbols} : GuessSymbols(facts, false)) {
        convention.shape = shape;
        convention.symbols = symbols;
        convention.answer_in = "result";
        Replies replies = script.Try({&convention, 1}, questions);
        if (replies.failure) {
          replies.failure->question.reset();
          return best.first == 0 ? replies.failure : std::nullopt;
        }
        if (example.empty()) example = script.table()[replies.answers[0]];
        const auto [base, legal] = BaseOfAnswers(plain, replies.answers, script.table());
        size_t sound = 0;
        for (size_t i = 0; i < plain.size(); ++i) {
          sound +=
              std::ranges::count((*analyses)[i].BestMoves(),
                                 ReadAgentMove(game, script.table()[replies.answers[i]], base));
        }
        if (std::pair(legal, sound) > best) chosen = convention;
        best = std::max(best, std::pair(legal, sound));
        if (sound == plain.size()) return std::nullopt;
      }
    }
    // Under a later shape, a faulty part of it might never run.
    if (best.first * 4 >= plain.size() * 3) break;
  }
  if (best.first > 0) return std::nullopt;
  if (example.starts_with(kRaised)) example[0] = '!';
  return RunFailure{
      RunFailure::Kind::kCannotStart,
      absl::StrCat("it gives no legal move under any convention (one answer: ", Excerpt(example),
                   "); it must return a cell or a (row, col) pair, and --call, --board-as and "
                   "--symbols say how to ask")};
}

}  // namespace noughts::internal
