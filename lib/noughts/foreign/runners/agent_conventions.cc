#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/conventions/choose.h"
#include "noughts/foreign/conventions/guess.h"
#include "noughts/foreign/conventions/names.h"
#include "noughts/foreign/runners/agents.h"
#include "noughts/notation/tokens.h"
#include "noughts/notation/written_scores.h"
#include "noughts/solver/solver.h"

namespace noughts::internal {
namespace {

struct AgentConvention {
  Convention convention;
  bool supported;  // The source speaks for its marks.
  size_t legal = 0;
  size_t sound = 0;
  std::pair<Support, Support> support = {};  // For its marks, and for its empty cells.
  Names chances = {};  // By position, if the meaning of its numbers has been said.
};

// In noughts_agents.py, it calls an agent as Kaggle does.
constexpr const char* kKaggleCall = "_connectx(";

bool NamesObservation(const std::string& parameter) {
  return absl::StartsWithIgnoreCase(absl::StripPrefix(parameter, "_"), "obs");
}

std::optional<int> BaseUnder(const Convention& convention) {
  return convention.call.starts_with(kKaggleCall) ? std::optional(0) : std::nullopt;
}

// Nothing if the function cannot be called as Kaggle does.
std::optional<AgentConvention> KaggleConvention(const CheckerSource& source) {
  const std::vector<Slot>& parameters = source.facts.parameters;
  const GivenConvention& given = source.given;
  if (source.language != Language::kPython || given.call || given.shape || given.symbols ||
      parameters.empty() || source.facts.callees.empty() ||
      std::ranges::count(parameters, false, &Slot::optional) > 2)
    return std::nullopt;
  const std::string call =
      absl::StrCat(kKaggleCall, source.facts.callees[0], ", board, player, rows, cols, k)");
  return AgentConvention{
      {.shape = "flat", .symbols = {"1", "2", "0"}, .call = call, .answer_in = "result"}, true};
}

// For each shape in turn, the calls with the best supported symbols.
std::vector<std::vector<AgentConvention>> GuessAgentConventions(const CheckerSource& source) {
  constexpr int kMostEmpties = 3;
  const std::optional<AgentConvention> kaggle = KaggleConvention(source);
  Names parameters;
  for (const Slot& parameter : source.facts.parameters) parameters.push_back(parameter.name);
  if (kaggle && AreKaggleParameters(parameters)) return {{*kaggle}};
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
                .emplace_back(AgentConvention{.convention = call.convention,
                                              .supported = guess.marks >= Support::kCompared,
                                              .support = {guess.marks, guess.empty}})
                .convention;
        convention.shape = shapes[i];
        convention.symbols = guess.symbols;
        convention.answer_in = "result";
        if (shapes[i] == "dict-own") convention.keys = OwnKeys(source, call);
      }
    }
  }
  // What reads the fields of its first argument would run on other marks too, and play worse.
  const bool likely =
      kaggle && (NamesObservation(parameters[0]) || source.facts.parameters[0].kind == "object");
  if (kaggle)
    by_shape.insert(likely && source.game.rules().gravity ? by_shape.begin() : by_shape.end(),
                    std::vector{*kaggle});
  return by_shape;
}

struct RatedConventions {
  // Those that give the most legal moves, the one with the most sound moves first.
  std::vector<AgentConvention> best;
  RunFailure failure;  // Why there are none.
  // Otherwise, the one under which it broke down, or else the first that could be called.
  std::optional<Convention> likeliest;
  bool names_lack = false;  // As Verdict's.
};

// Adds the first positions of a game that leads to one of them.
void AddEarlier(std::span<const Mark> sides, std::vector<Position>& positions) {
  constexpr int kPlies = 8;
  Position position(positions[0].game());
  for (const Cell cell : positions[0].Moves()) {
    position = *position.Play(cell);
    if (position.ply() <= kPlies && std::ranges::count(sides, position.to_move()) > 0)
      positions.push_back(position);
  }
}

// Two answers have the same text if they mean the same. It is empty if no legal move has a number.
std::string TextOfChances(const Position& position, const std::string& answer, int base,
                          Answers answers) {
  const std::optional<Cell> move = ReadAgentMove(position, answer, base);
  if (!move || !position.Play(*move).ok()) return "";
  if (ReadOneMove(position, answer, base)) return absl::StrCat(move->row, ",", move->col);
  WrittenScores scores;
  scores.AddAll(answer);
  if (answers == Answers::kProbabilities && scores.TopIn(position, base).score == 0) return "";
  const auto chances = scores.ChancesIn(position, answers, base);
  std::string text = chances.status().ToString();
  for (const MoveChance& each : chances.value_or(std::vector<MoveChance>()))
    absl::StrAppend(&text, " ", each.cell.row, ",", each.cell.col, ":", each.chance);
  return text;
}

// A number for each move is a legal answer to almost any board, so a wrong convention does not show
// in it. Of those that the source supports best, all must give the same.
absl::Status KeepOneMeaning(std::vector<AgentConvention>& best) {
  const auto support = std::ranges::max(best, {}, &AgentConvention::support).support;
  std::erase_if(best, [&](const AgentConvention& each) { return each.support < support; });
  for (const AgentConvention& other : best) {
    if (other.chances == best[0].chances) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        "it answers in one way with ", best[0].convention.ToString(), ", and in another with ",
        other.convention.ToString(), "; give the --board-as and --symbols that it expects"));
  }
  return absl::OkStatus();
}

absl::StatusOr<RatedConventions> RateAgentConventions(Adapter& adapter, const CheckerSource& source,
                                                      std::span<const Mark> sides,
                                                      Answers answers = Answers::kUnsaid) {
  std::vector<Position> plain = PlainPositions(source.game, sides);
  if (plain.empty()) return absl::InvalidArgumentError("that side never moves in this game");
  if (answers != Answers::kUnsaid) AddEarlier(sides, plain);
  adapter.AskAsAgent();
  const Questions questions = QuestionsOf(source.game, plain);
  // On a large board, even a late position may be beyond a search.
  constexpr double kSeconds = 0.05;
  const bool large = source.game.cells() > kMaxAgentCells;
  const Solver solver =
      Solver(source.game).WithTimeLimit(large ? std::optional(kSeconds) : std::nullopt);
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, solver.AnalyzeAll(plain));
  RatedConventions rated;
  std::vector<AgentConvention>& best = rated.best;
  std::string example;
  bool plays = false;
  for (std::vector<AgentConvention>& guesses : GuessAgentConventions(source)) {
    for (AgentConvention& each : guesses) {
      // Once one shape plays, only the most usual ones are its rivals.
      if (plays && (!Holds({"nested", "flat", "numpy", "numpy-flat"}, each.convention.shape) ||
                    BaseUnder(each.convention)))
        continue;
      adapter.ClearAnswers();
      const Replies replies = adapter.Try({&each.convention, 1}, questions);
      if (replies.failure && plays) continue;
      if (replies.failure) {
        rated.failure = *replies.failure;
        rated.likeliest = each.convention;
        if (rated.failure.kind == RunFailure::Kind::kCannotStart) rated.likeliest.reset();
        return rated;
      }
      BaseFinder finder;
      for (size_t i = 0; i < plain.size(); ++i) {
        const std::string& answer = adapter.table()[replies.answers[i]];
        finder.Add(plain[i], answer);
        if (answer.starts_with(kNoModule) && !absl::StrContains(each.convention.shape, "numpy"))
          return RatedConventions{{}, {answer.substr(1)}, {}, true};
      }
      const std::string& first = adapter.table()[replies.answers[0]];
      if (!rated.likeliest && !IsOurFailure(first)) rated.likeliest = each.convention;
      if (example.empty() || IsLack(first)) example = first;
      for (size_t i = 0; answers != Answers::kUnsaid && i < plain.size(); ++i)
        each.chances.push_back(
            TextOfChances(plain[i], adapter.table()[replies.answers[i]], finder.base(), answers));
      const size_t legal = each.legal = answers == Answers::kUnsaid
                                            ? finder.legal()
                                            : plain.size() - std::ranges::count(each.chances, "");
      for (size_t i = 0; i < plain.size(); ++i)
        each.sound += std::ranges::count(
            analyses[i].BestMoves(),
            ReadAgentMove(plain[i], adapter.table()[replies.answers[i]], finder.base()));
      if (!best.empty() && legal > best[0].legal) best.clear();
      if (legal > 0 && (best.empty() || legal == best[0].legal)) best.push_back(each);
      std::ranges::stable_sort(best, std::greater(), &AgentConvention::sound);
      if (each.sound == plain.size() && answers == Answers::kUnsaid) return rated;
    }
    // Under a later shape, a faulty part of it might never run.
    plays = !best.empty() && best[0].legal * 4 >= plain.size() * 3;
    if (plays && answers == Answers::kUnsaid) break;
  }
  if (answers != Answers::kUnsaid && !best.empty()) NOUGHTS_RETURN_IF_ERROR(KeepOneMeaning(best));
  rated.names_lack = IsLack(example);
  if (rated.names_lack) rated.likeliest.reset();
  if (IsException(example)) example[0] = '!';
  rated.failure = {
      rated.names_lack
          ? example.substr(1)
          : absl::StrCat(
                "it gives no legal move under any convention (one answer: ", Excerpt(example),
                "); it must return a cell, a (row, col) pair or a score for each move, and --call, "
                "--board-as and --symbols say how to ask")};
  return rated;
}

}  // namespace

bool AreKaggleParameters(const Names& parameters) {
  return parameters.size() >= 2 && NamesObservation(parameters[0]) &&
         NameHas(parameters[1], "*conf cfg");
}

bool IsKaggleFile(const Outline& outline, const AdapterTask& task) {
  return std::ranges::count(outline.units(), "last", &Unit::role) > 0 &&
         std::ranges::any_of(outline.units(), [&](const Unit& unit) {
           const bool observes = !unit.parameters.empty() && NamesObservation(unit.parameters[0]);
           return unit.file == task.file && unit.title == unit.name &&
                  (AreKaggleParameters(unit.parameters) ||
                   std::ranges::count(unit.uses, "inarow") > 0 ||
                   (observes && std::ranges::count(unit.uses, "board") > 0));
         });
}

absl::StatusOr<Verdict> VerifyAgentFunction(Adapter& adapter, const CheckerSource& source,
                                            std::span<const Mark> sides, std::optional<int> base,
                                            const Resources& resources) {
  constexpr size_t kMostTried = 6;
  NOUGHTS_ASSIGN_OR_RETURN(const RatedConventions rated,
                           RateAgentConventions(adapter, source, sides));
  const std::vector<AgentConvention>& likely = rated.best;
  const auto play = [&](const Convention& convention) {
    adapter.Use(convention);
    absl::StatusOr<Verdict> verdict =
        VerifyAgent(source.game, adapter, sides, base ? base : BaseUnder(convention), resources);
    if (verdict.ok()) verdict->convention = convention.ToString();
    return verdict;
  };
  Verdict verdict(source.game, {});
  Convention used;
  if (likely.empty()) {
    verdict.Fail(rated.failure);
    verdict.names_lack = rated.names_lack;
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

absl::StatusOr<AgentCall> UseAgentFunction(Adapter& adapter, const CheckerSource& source,
                                           std::span<const Mark> sides, Answers answers) {
  NOUGHTS_ASSIGN_OR_RETURN(const RatedConventions rated,
                           RateAgentConventions(adapter, source, sides, answers));
  const std::optional<Convention> used =
      rated.best.empty() ? rated.likeliest : rated.best[0].convention;
  if (!used) return absl::FailedPreconditionError(rated.failure.what);
  adapter.Use(*used);
  if (BaseUnder(*used)) return AgentCall{"called as on Kaggle", 0};
  return AgentCall{
      absl::StrCat(
          "called with ", used->ToString(),
          rated.best.empty() ? ", which is a guess, as no way of calling it played through" : ""),
      std::nullopt};
}

}  // namespace noughts::internal
