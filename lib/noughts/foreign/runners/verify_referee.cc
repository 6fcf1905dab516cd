#include "noughts/foreign/runners/verify_file.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/progress.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/classic/classic.h"
#include "noughts/engine/outcome.h"
#include "noughts/positions/positions.h"

namespace noughts::internal {
namespace {

struct Probe {
  std::string player;
  Cell cell;
  const char* illegal;  // How; null for a legal move.
};

struct Mismatch {
  std::string cause;
  std::string expected;
  std::string got;
  bool basic = false;  // At the start of a game, it makes every other fault a consequence.
};

std::vector<Probe> ProbesOf(const Position& position) {
  const Game& game = position.game();
  const std::string mover(ToString(MoverAt(position.ply())));
  const std::string other(ToString(MoverAt(position.ply() + 1)));
  const bool over = position.outcome() != Outcome::kInProgress;
  const Board board = position.ToBoard();
  std::vector<Probe> probes;
  Cell empty;
  ByPlayer<bool> tried;  // One stone of each player will do.
  for (int index = 0; index < game.cells(); ++index) {
    const Cell cell = SpecOf(game).CellAt(index);
    if (board.marks()[index] != Mark::kEmpty) {
      if (!std::exchange(tried[board.marks()[index]], true))
        probes.push_back({mover, cell, "a move on a taken cell"});
      continue;
    }
    empty = cell;
    probes.push_back(
        {mover, cell, over ? "a move after the end: play goes on after a win" : nullptr});
  }
  probes.insert(probes.end(),
                {{other, empty,
                  over ? "a move after the end: play goes on after a win" : "a move out of turn"},
                 {"Z", empty, "a move by an unknown player"},
                 {mover, {empty.row - game.rows(), empty.col}, "a negative index"},
                 {mover, {empty.row, empty.col - game.cols()}, "a negative index"},

                 {mover, {game.rows(), empty.col}, "a move off the board"},
                 {mover, {0, game.cols()}, "a move off the board"}});
  if (position.ply() == 0) probes.push_back({mover, {-1, 0}, "a negative index"});
  std::ranges::stable_partition(probes,
                                [](const Probe& probe) { return probe.illegal == nullptr; });
  // After the end, any other fault of the move is beside the point.
  if (over)
    std::erase_if(probes, [&](const Probe& probe) {
      return !game.Contains(probe.cell) || probe.player == "Z";
    });
  return probes;
}

// Its board, status and turn.
std::array<std::string, 3> StateText(const classic::TicTacToe& referee) {
  return {absl::StrReplaceAll(referee.position().ToBoard().ToString(), {{"/", ""}}),
          std::string(ToString(referee.status())), std::string(ToString(referee.current_player()))};
}

// Enums print as X_WINS.
bool SameWords(absl::string_view got, absl::string_view expected) {
  return absl::EqualsIgnoreCase(absl::StrReplaceAll(got, {{"_", " "}}), expected);
}

std::string ExplainResult(const Probe& probe, const std::string& expected, const std::string& got) {
  if (probe.illegal != nullptr) return absl::StrCat("accepts ", probe.illegal);
  if (SameWords(got, "invalid")) return "refuses a legal move";
  if (expected == "draw") return "does not report a draw";
  if (expected == "ok") return "ends the game too soon";
  if (SameWords(got, "draw")) return "calls a full board a draw before it looks for a win";
  return SameWords(got, "ok") ? "misses the win that a move makes: it may test before the stone is "
                                "placed, or lack a line"
                              : "names the wrong winner";
}

// Nothing if it agrees, or had gone wrong before this move.
std::optional<Mismatch> CompareMove(classic::TicTacToe referee, const Probe& probe,
                                    const std::string& reply) {
  const std::array<std::string, 3> before = StateText(referee);
  const std::string result(ToString(referee.Move(probe.player, probe.cell.row, probe.cell.col)));
  const std::vector<std::string> got = absl::StrSplit(reply, '\t');
  if (reply.starts_with(kRaised) || got.size() != 7) {
    return Mismatch{absl::StrCat("raises ", reply.substr(1, reply.find(':') - 1), " on ",
                                 probe.illegal != nullptr ? probe.illegal : "a legal move"),
                    result, reply.substr(1), probe.illegal == nullptr};
  }
  const bool start = referee.position().ply() == (probe.illegal == nullptr ? 1 : 0);
  if (got[0] != before[0] || !SameWords(got[1], before[1]) ||
      (got[2] != before[2] && before[1] == "in progress")) {
    if (!start) return std::nullopt;
    if (got[0].size() != before[0].size())
      return Mismatch{"has a board of another size", before[0], got[0], true};
    if (got[0] != before[0])
      return Mismatch{"starts with the last game's stones: state is shared between games",
                      "an empty board", got[0], true};
    return Mismatch{"starts with the wrong status or turn: state may be shared between games",
                    "in progress, X to move", absl::StrCat(got[1], ", ", got[2], " to move"), true};
  }
  const std::array<std::string, 3> after = StateText(referee);
  const bool legal = probe.illegal == nullptr;
  if (!SameWords(got[3], result))
    return Mismatch{ExplainResult(probe, result, got[3]), result, got[3]};
  if (got[4] != after[0])
    return Mismatch{
        legal ? "puts the stone in the wrong place" : "lets a refused move change the board",
        after[0], got[4]};
  if (!SameWords(got[5], after[1]))
    return Mismatch{
        legal ? "has the wrong status after a move" : "lets a refused move change the status",
        after[1], got[5]};
  if (referee.status() == Outcome::kInProgress && got[6] != after[2]) {
    return Mismatch{legal ? "does not pass the turn" : "lets a refused move use up the turn",
                    after[2] + " to move", got[6] + " to move"};
  }
  return std::nullopt;
}

absl::StatusOr<std::vector<Position>> PositionsFor(const Game& game, const VerifyOptions& options,
                                                   bool exhaustive) {
  std::vector<Position> positions;
  if (exhaustive) {
    NOUGHTS_RETURN_IF_ERROR(ForEachPosition(game, {}, [&](const Position& position) {
      positions.push_back(position);
      return true;
    }));
  } else {
    // Each probe replays its game, so the work goes with the cube of the size.
    const uint64_t games = std::min<uint64_t>(
        options.random_games, 1 + 1'000'000 / (game.cells() * game.cells() * game.cells()));
    Random random(options.seed);
    positions.emplace_back(game);
    for (uint64_t i = 0; i < games; ++i) {
      for (Position position(game); position.outcome() == Outcome::kInProgress;
           positions.push_back(position)) {
        const std::vector<Cell> moves = position.LegalMoves();
        NOUGHTS_ASSIGN_OR_RETURN(position, position.Play(moves[random.Below(moves.size())]));
      }
    }
  }
  std::ranges::stable_sort(positions, {}, &Position::ply);
  return positions;
}

class RefereeVerifier {
 public:
  RefereeVerifier(Adapter& adapter, Verdict& verdict) : adapter_(&adapter), verdict_(&verdict) {}

  // False if there is no point in going on.
  bool VerifyChecker(const Position& position) {
    const std::vector<Cell> moves = position.Moves();
    classic::TicTacToe referee(position.game());
    std::string game = "!";
    std::string calls;
    for (const Cell cell : moves) {
      const std::string player(ToString(referee.current_player()));
      absl::StrAppendFormat(&game, "%s,%d,%d ", player, cell.row, cell.col);
      absl::StrAppendFormat(&calls, "move('%s', %d, %d); ", player, cell.row, cell.col);
      referee.Move(player, cell.row, cell.col);
    }
    const std::vector<Probe> probes = ProbesOf(position);
    std::string request;
    bool refused = false;
    for (const Probe& probe : probes) {
      // Refused moves change nothing, so they share a game.
      const bool again =
          std::exchange(refused, probe.illegal != nullptr) && refused && !moves.empty();
      absl::StrAppendFormat(&request, "%s%s,%d,%d\n", again ? "+" : game, probe.player,
                            probe.cell.row, probe.cell.col);
    }
    std::vector<std::string> replies;
    if (auto failure = adapter_->channel().Exchange(
            request, probes.size(), adapter_->task().timeout,
            [&](absl::string_view line) { replies.emplace_back(line); })) {
      failure->what += " at " + position.ToBoard().ToString();
      verdict_->Fail(*failure);
      return false;
    }

    for (const std::string& reply : replies) {
      if (!IsOurFailure(reply)) continue;
      verdict_->Withdraw(
          absl::StrCat(reply.substr(1),
                       "; a referee has move(player, row, col), board, status and current_player"));
      return false;
    }

    std::set<std::string> causes;
    bool basic = false;
    for (size_t i = 0; i < probes.size(); ++i) {
      const Probe& probe = probes[i];
      const std::optional<Mismatch> mismatch = CompareMove(referee, probe, replies[i]);
      if (!mismatch || !causes.insert(mismatch->cause).second) continue;
      basic |= mismatch->basic;
      const auto known = std::ranges::find(verdict_->findings, mismatch->cause, &Fault::cause);
      if (known != verdict_->findings.end()) {
        ++known->count;
        continue;
      }
      Fault& fault = verdict_->findings.emplace_back(Fault{
          mismatch->cause, 1, position.ToBoard(), moves, mismatch->expected, mismatch->got, "",
          absl::StrFormat("%smove('%s', %d, %d)", calls, probe.player, probe.cell.row,
                          probe.cell.col)});
      if (position.game().Contains(probe.cell)) fault.moves->push_back(probe.cell);
    }
    Agreement& agreement = verdict_->agreement[static_cast<size_t>(position.outcome())];
    ++verdict_->boards;
    ++agreement.boards;
    ++(causes.empty() ? agreement.agreed : verdict_->disagreements);
    // If games do not start right, all else is a consequence.
    return position.ply() > 0 || !basic;
  }

 private:
  Adapter* adapter_;
  Verdict* verdict_;
};

}  // namespace

absl::StatusOr<Verdict> VerifyReferee(Adapter& adapter, const VerifyOptions& options,
                                      const Resources& resources) {
  constexpr int kMostCellsToExhaust = 12;
  Verdict verdict(adapter.task().game, options);
  verdict.checked = "status";
  verdict.draws_checked = true;
  verdict.exhaustive = verdict.game.cells() <= kMostCellsToExhaust;
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Position> positions,
                           PositionsFor(verdict.game, options, verdict.exhaustive));
  Progress progress(resources, "verify", positions.size());
  RefereeVerifier verifier(adapter, verdict);
  for (const Position& position : positions) {
    if (!verifier.VerifyChecker(position) || !progress.Advance(1)) break;
  }
  NOUGHTS_RETURN_IF_ERROR(progress.status());
  verdict.exhaustive &= verdict.boards == positions.size();
  if (verdict.kind == VerdictKind::kPass && verdict.disagreements > 0)
    verdict.kind = VerdictKind::kWrong;
  return verdict;
}

}  // namespace noughts::internal
