#include "noughts/verify/runners/agent_calls.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/formats/column_names.h"
#include "noughts/notation/tokens.h"
#include "noughts/solve/solver.h"
#include "noughts/verify/conventions/guess_symbols.h"
#include "noughts/verify/conventions/verify_function.h"
#include "noughts/verify/runners/verify_agent.h"

namespace noughts::internal {

Questions QuestionsOf(const Game& game, std::span<const Position> positions) {
  Questions questions(game);
  for (const Position& position : positions) questions.Add(position.ToBoard(), Starter::kX);
  return questions;
}

std::optional<Cell> ReadAgentMove(const Position& position, const std::string& answer, int base) {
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
      const std::optional<Cell> cell = ReadAgentMove(positions[i], table[answers[i]], base);
      legal[base] += cell && positions[i].Play(*cell).ok() ? 1 : 0;
    }
  }
  return legal[0] > legal[1] ? std::pair(0, legal[0]) : std::pair(1, legal[1]);
}

namespace {

struct AgentConvention {
  Convention convention;
  bool supported;  // The source speaks for its marks.
  size_t legal = 0;
  size_t sound = 0;
};

// For each shape in turn, the calls with the best supported symbols.
std::vector<std::vector<AgentConvention>> GuessAgentConventions(const CheckerSource& source) {
  constexpr int kMostEmpties = 3;
  std::vector<std::vector<AgentConvention>> by_shape;
  for (const CallGuess& call : GuessCalls(source).usual) {
    Names shapes = OwnShapes(source, call);
    std::ranges::copy(OtherShapes(source, call), std::back_inserter(shapes));
    by_shape.resize(std::max(by_shape.size(), shapes.size()));
    std::map<std::string, int> empties;
    for (const SymbolGuess& guess : GuessSymbols(source, call)) {
      if (guess.empty < Support::kUsual ||
          ++empties[guess.symbols[0] + guess.symbols[1]] > kMostEmpties)
        continue;
      for (size_t i = 0; i < shapes.size(); ++i) {
        Convention& convention =
            by_shape[i]
                .emplace_back(AgentConvention{call.convention, guess.marks >= Support::kCompared})
                .convention;
        convention.shape = shapes[i];
        convention.symbols = guess.symbols;
        convention.answer_in = "result";
        if (shapes[i] == "dict-own") convention.keys = OwnKeys(source, call);
      }
    }
  }
  return by_shape;
}

// The conventions that give the most legal moves, the one with the most sound moves first. If there
// are none, `failure` says why.
absl::StatusOr<std::vector<AgentConvention>> RateAgentConventions(Adapter& adapter,
                                                                  const CheckerSource& source,
                                                                  std::span<const Position> plain,
                                                                  RunFailure& failure) {
  const Questions questions = QuestionsOf(source.game, plain);
  const Solver solver(source.game);
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, solver.AnalyzeAll(plain));
  std::vector<AgentConvention> best;
  std::string example;
  for (std::vector<AgentConvention>& guesses : GuessAgentConventions(source)) {
    for (AgentConvention& each : guesses) {
      const Replies replies = adapter.Try({&each.convention, 1}, questions);
      if (replies.failure) {
        failure = *replies.failure;
        return best;
      }
      const std::string& first = adapter.table()[replies.answers[0]];
      if (example.empty() ||
          first.starts_with(absl::StrCat(std::string(1, kOurFailure), "it needs")))
        example = first;
      const auto [base, legal] = BaseOfAnswers(plain, replies.answers, adapter.table());
      each.legal = legal;
      for (size_t i = 0; i < plain.size(); ++i)
        each.sound +=
            std::ranges::count(analyses[i].BestMoves(),
                               ReadAgentMove(plain[i], adapter.table()[replies.answers[i]], base));
      if (!best.empty() && legal > best[0].legal) best.clear();
      if (legal > 0 && (best.empty() || legal == best[0].legal)) best.push_back(each);
      std::ranges::stable_sort(best, std::greater(), &AgentConvention::sound);
      if (each.sound == plain.size()) return best;
    }
    // Under a later shape, a faulty part of it might never run.
    if (!best.empty() && best[0].legal * 4 >= plain.size() * 3) break;
  }
  if (IsException(example)) example[0] = '!';
  failure = {RunFailure::Kind::kCannotStart,
             example.starts_with("!it needs")
                 ? example.substr(1)
                 : absl::StrCat("it gives no legal move under any convention (one answer: ",
                                Excerpt(example),
                                "); it must return a cell or a (row, col) pair, and --call, "
                                "--board-as and --symbols say how to ask")};
  return best;
}

}  // namespace

absl::StatusOr<Verdict> VerifyAgentFunction(Adapter& adapter, const CheckerSource& source,
                                            std::span<const Mark> sides,
                                            const Resources& resources) {
  constexpr size_t kMostTried = 6;
  const std::vector<Position> plain = PlainPositions(source.game, sides);
  if (plain.empty()) return absl::InvalidArgumentError("that side never moves in this game");
  adapter.AskAsAgent();
  RunFailure failure;
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<AgentConvention> likely,
                           RateAgentConventions(adapter, source, plain, failure));
  const auto play = [&](const Convention& convention) {
    adapter.Use(convention);
    absl::StatusOr<Verdict> verdict = VerifyAgent(source.game, adapter, sides, resources);
    if (verdict.ok()) verdict->convention = convention.ToString();
    return verdict;
  };
  Verdict verdict(source.game, {});
  Convention used;
  if (likely.empty()) {
    verdict.Fail(failure);
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(verdict, play(used = likely[0].convention));
  }
  // A table of moves may miss the plain positions, and no agent is unbeatable by chance.
  for (size_t i = 1; i < std::min(likely.size(), kMostTried) &&
                     verdict.kind == VerdictKind::kWrong && verdict.error.empty();
       ++i) {
    if (likely[0].supported && !likely[i].supported) continue;
    NOUGHTS_ASSIGN_OR_RETURN(Verdict other, play(likely[i].convention));
    if (other.kind != VerdictKind::kPass) continue;
    verdict = std::move(other);
    used = likely[i].convention;
  }
  WeighGivenUp(source, used, verdict);
  return verdict;
}

}  // namespace noughts::internal
