#include "noughts/agents/verify_agent.h"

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
#include "noughts/solver/solver.h"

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
  AgentVerifier(Verdict& verdict, Player& agent, const Solver& solver,
                absl::FunctionRef<std::string(const Position&)> reproduce)
      : verdict_(&verdict), agent_(&agent), solver_(&solver), reproduce_(reproduce) {}

  absl::Status Play(Mark side, Progress& progress) {
    constexpr size_t kBatch = 1 << 14;
    side_ = side;
    next_ = {{Position(verdict_->game), ""}};
    for (int ply = 0; !next_.empty(); ++ply) {
      const std::vector<Playing> games = std::exchange(next_, {});
      seen_.clear();
      counted_.clear();
      for (size_t at = 0; at < games.size(); at += kBatch) {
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
    std::vector<Turn> turns;
    for (const Playing& game : games) turns.push_back({positions.emplace_back(game.position)});
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Reply> replies, agent_->Ask(turns));
    // Not in the opening, where a search is slowest.
    if (positions[0].ply() >= 2) {
      NOUGHTS_ASSIGN_OR_RETURN(
          const std::vector<Reply> again,
          agent_->Ask(std::span(turns).first(std::min(kAskedTwice, turns.size()))));
      for (size_t i = 0; i < again.size(); ++i)
        verdict_->agent->deterministic &=
            again[i].answer == replies[i].answer && again[i].moves == replies[i].moves;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, solver_->AnalyzeAll(positions));
    for (size_t i = 0; i < games.size(); ++i) {
      ++verdict_->boards;
      const Reply& reply = replies[i];
      const auto move = reply.moves.empty() ? analyses[i].moves.end()
                                            : std::ranges::find(analyses[i].moves, reply.moves[0],
                                                                &MoveValue::cell);
      Count(games[i].position, analyses[i], move == analyses[i].moves.end() ? nullptr : &*move);
      if (move == analyses[i].moves.end()) {
        const bool raised = reply.forfeit == Forfeit::kCrash;
        verdict_->agent->optimal = false;
        Record(raised ? "raises an exception" : "makes an illegal move", games[i],
               games[i].position, "a legal move", reply.answer);
        continue;
      }
      Playing game = games[i];
      verdict_->agent->optimal &= move->value == analyses[i].value;
      if (game.blunder < 0 && WorthTo(side_, move->value) == 0 &&
          WorthTo(side_, analyses[i].value) > 0)
        game.blunder = game.position.ply();
      Continue(game, move->cell);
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
                                  reproduce_(asked)});
  }

  Verdict* verdict_;
  Player* agent_;
  const Solver* solver_;
  absl::FunctionRef<std::string(const Position&)> reproduce_;
  Mark side_ = Mark::kX;
  std::vector<Playing> next_;
  absl::flat_hash_set<std::tuple<uint64_t, uint64_t, bool>> seen_;
  absl::flat_hash_set<SmallStones> counted_;
};

}  // namespace

absl::Status PlayEveryOpponent(Player& agent, std::span<const Mark> sides,
                               absl::FunctionRef<std::string(const Position&)> reproduce,
                               const Resources& resources, Verdict& verdict) {
  Resources quiet = resources;
  quiet.progress = nullptr;
  const Solver solver(verdict.game, quiet);
  Progress progress(resources, "verify", sides.size() * verdict.game.cells());
  AgentVerifier verifier(verdict, agent, solver, reproduce);
  for (const Mark side : sides) NOUGHTS_RETURN_IF_ERROR(verifier.Play(side, progress));
  return absl::OkStatus();
}

}  // namespace noughts::internal
