#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/solve/solver.h"
#include "noughts/verify/runners/agents.h"

namespace noughts::internal {
namespace {

// A game so far.
struct Playing {
  Position position;
  std::string moves;  // A byte for each cell.
  int blunder = -1;   // The ply at which the agent threw away a game that it could save.
};

class AgentVerifier {
 public:
  AgentVerifier(Verdict& verdict, CheckerUnderTest& agent, const Solver& solver, int base)
      : verdict_(&verdict), agent_(&agent), solver_(&solver), base_(base) {}

  absl::Status Play(Mark side, Progress& progress) {
    constexpr size_t kBatch = 1 << 14;
    side_ = side;
    next_ = {{Position(verdict_->game), ""}};
    for (int ply = 0; !next_.empty() && verdict_->error.empty(); ++ply) {
      const std::vector<Playing> games = std::exchange(next_, {});
      seen_.clear();
      counted_.clear();
      for (size_t at = 0; at < games.size() && verdict_->error.empty(); at += kBatch) {
        const auto batch = std::span(games).subspan(at, std::min(kBatch, games.size() - at));
        if (MoverAt(ply) == side) {
          NOUGHTS_RETURN_IF_ERROR(AgentMoves(batch));
        } else {
          for (const Playing& game : batch) {
            for (const Cell cell : game.position.LegalMoves()) Continue(game, cell);
          }
        }
        if (!progress.Advance(0)) return progress.status();
      }
      progress.Advance(1);
    }
    return absl::OkStatus();
  }

 private:
  absl::Status AgentMoves(std::span<const Playing> games) {
    constexpr size_t kAskedTwice = 20;
    std::vector<Position> positions;
    for (const Playing& game : games) positions.push_back(game.position);
    const Questions questions = QuestionsOf(verdict_->game, positions);
    const Replies replies = agent_->Ask(questions);
    if (replies.failure) {
      verdict_->Fail(*replies.failure, agent_, &questions);
      return absl::OkStatus();
    }
    // Not in the opening, where a search is slowest.
    if (positions[0].ply() >= 2) {
      const Replies again =
          agent_->Ask(questions.Slice(0, std::min(kAskedTwice, questions.size())));
      if (!std::equal(again.answers.begin(), again.answers.end(), replies.answers.begin()))
        verdict_->agent->deterministic = false;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, solver_->AnalyzeAll(positions));
    for (size_t i = 0; i < games.size(); ++i) {
      ++verdict_->boards;
      const std::string& answer = agent_->table()[replies.answers[i]];
      if (answer.starts_with(kOurFailure)) {
        verdict_->Withdraw(ExplainOurFailure(answer.substr(1)));
        break;
      }
      const std::optional<Cell> cell = ReadAgentMove(games[i].position, answer, base_);
      const auto move = std::ranges::find(
          analyses[i].moves, cell, [](const MoveValue& each) { return std::optional(each.cell); });
      Count(games[i].position, analyses[i], move == analyses[i].moves.end() ? nullptr : &*move);
      if (move == analyses[i].moves.end()) {
        const bool raised = answer.starts_with(kRaised);
        verdict_->agent->optimal = false;
        Record(raised ? "raises an exception" : "makes an illegal move", games[i],
               games[i].position, "a legal move", answer.substr(raised ? 1 : 0));
        continue;
      }
      Playing game = games[i];
      verdict_->agent->optimal &= move->value == analyses[i].value;
      if (game.blunder < 0 && WorthTo(side_, move->value) == 0 &&
          WorthTo(side_, analyses[i].value) > 0)
        game.blunder = game.position.ply();
      Continue(game, *cell);
    }
    return absl::OkStatus();
  }

  // A position may come twice, in a game with an earlier blunder and in one without.
  void Count(const Position& position, const Analysis& analysis, const MoveValue* move) {
    if (!counted_.insert(Access::StonesOf<Bitboard<1>>(position)).second) return;
    AgentResult& result = *verdict_->agent;
    AgentResult::AtPly& counts = result.plies[position.ply()];
    ++counts.positions;
    counts.mistakes += move == nullptr || move->value != analysis.value ? 1 : 0;
    const auto wins = [&](const MoveValue& each) {
      return position.Play(each.cell)->outcome() == WinFor(side_);
    };
    if (move == nullptr || wins(*move) || std::ranges::none_of(analysis.moves, wins)) return;
    ++counts.missed_wins;
    if (!result.first_missed_win) result.first_missed_win = position.ToBoard();
  }

  void Continue(Playing game, Cell cell) {
    game.position = *game.position.Play(cell);
    game.moves.push_back(static_cast<char>(SpecOf(verdict_->game).IndexOf(cell)));
    const auto stones = Access::StonesOf<Bitboard<1>>(game.position);
    if (!seen_.insert({stones.x.words[0], stones.o.words[0], game.blunder >= 0}).second) return;
    if (game.position.outcome() == Outcome::kInProgress) {
      next_.push_back(std::move(game));
    } else if (game.position.outcome() == WinFor(Opponent(side_)) && game.blunder >= 0) {
      Position before(verdict_->game);
      for (int ply = 0; ply < game.blunder; ++ply)
        before = *before.Play(SpecOf(verdict_->game).CellAt(game.moves[ply]));
      Record("loses a game that it could save", game, before, "no loss",
             std::string(ToString(game.position.outcome())));
    }
  }

  // `asked` is where it went wrong.
  void Record(const std::string& what, const Playing& game, const Position& asked,
              const std::string& expected, const std::string& got) {
    const std::string cause = absl::StrCat("as ", std::string(ToString(side_)), ", ", what);
    verdict_->agent->never_loses = false;
    ++verdict_->disagreements;
    if (const auto known = std::ranges::find(verdict_->findings, cause, &Fault::cause);
        known != verdict_->findings.end()) {
      ++known->count;
      return;
    }
    std::vector<Cell> moves;
    for (const char cell : game.moves) moves.push_back(SpecOf(verdict_->game).CellAt(cell));
    verdict_->findings.push_back({cause, 1, game.position.ToBoard(), moves, expected, got,
                                  absl::StrCat("move ", asked.ply() + 1, " is its mistake"),
                                  agent_->Reproduce(QuestionsOf(verdict_->game, {&asked, 1}), 0)});
  }

  Verdict* verdict_;
  CheckerUnderTest* agent_;
  const Solver* solver_;
  int base_;
  Mark side_ = Mark::kX;
  std::vector<Playing> next_;
  absl::flat_hash_set<std::tuple<uint64_t, uint64_t, bool>> seen_;
  absl::flat_hash_set<SmallStones> counted_;
};

}  // namespace

absl::StatusOr<Verdict> VerifyAgent(const Game& game, CheckerUnderTest& agent,
                                    std::span<const Mark> sides, std::optional<int> base,
                                    const Resources& resources) {
  Verdict verdict(game, {});
  verdict.agent.emplace();
  const std::vector<Position> plain = PlainPositions(game, sides);
  const Questions questions = QuestionsOf(game, plain);
  const Replies replies = agent.Ask(questions);
  if (replies.failure) verdict.Fail(*replies.failure, &agent, &questions);
  if (!replies.failure) {
    BaseFinder finder;
    for (size_t i = 0; i < plain.size(); ++i)
      finder.Add(plain[i], agent.table()[replies.answers[i]]);
    if (!base) base = finder.base();
    verdict.words = absl::StrCat("moves count from ", *base);
    Resources quiet = resources;
    quiet.progress = nullptr;
    const Solver solver(game, quiet);
    Progress progress(resources, "verify", sides.size() * game.cells());
    AgentVerifier verifier(verdict, agent, solver, *base);
    for (const Mark side : sides) NOUGHTS_RETURN_IF_ERROR(verifier.Play(side, progress));
  }
  if (!verdict.error.empty()) verdict.agent = {false, false, verdict.agent->deterministic};
  verdict.exhaustive = verdict.error.empty() && verdict.agent->deterministic;
  if (verdict.kind == VerdictKind::kPass && !verdict.agent->never_loses)
    verdict.kind = VerdictKind::kWrong;
  std::ranges::stable_sort(verdict.findings, {},
                           [](const Fault& fault) { return fault.moves->size(); });
  return verdict;
}

}  // namespace noughts::internal
