#include "noughts/agents/player.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "noughts/agents/grade.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/search/turns.h"
#include "noughts/solver/score_table.h"

namespace noughts {
namespace internal {
namespace {

// A player that takes its turns one by one.
class TurnPlayer final : public Player {
 public:
  using Choose = std::function<absl::StatusOr<MoveValue>(const Turn&)>;
  TurnPlayer(std::string name, Choose choose)
      : Player(std::move(name)), choose_(std::move(choose)) {}

 private:
  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) override {
    std::vector<Reply> replies;
    for (const Turn& turn : turns) {
      NOUGHTS_ASSIGN_OR_RETURN(const MoveValue move, choose_(turn));
      replies.push_back(
          {.moves = {move.cell}, .value = move.value, .plies_to_end = move.plies_to_end});
    }
    return replies;
  }

  Choose choose_;
};

bool WinsAtOnce(const Position& position, Cell cell) {
  return position.Play(cell)->outcome() == WinFor(position.to_move());
}

bool LosesAtOnce(const Position& position, Cell cell) {
  const Position next = *position.Play(cell);
  return next.outcome() == WinFor(Opponent(position.to_move())) ||
         std::ranges::any_of(next.LegalMoves(),
                             [&](Cell reply) { return WinsAtOnce(next, reply); });
}

// The first of `moves` that keeps a known value. It takes the fastest win and the slowest loss
// where a table has every distance. Elsewhere it looks one move ahead, as a search for them would
// make a match depend on the machine.
absl::StatusOr<Cell> KeepValue(const Solver& solver, const Position& position,
                               const Analysis& known, const std::vector<Cell>& moves) {
  NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* table, ScoreTableOf(solver, UINT32_MAX));
  if (const auto scored = table == nullptr || position.is_set_up()
                              ? std::nullopt
                              : table->Analyze(Access::StonesOf<Bitboard<1>>(position))) {
    return *std::ranges::find_if(moves, [&](Cell cell) {
      return (scored->keep_score >> SpecOf(position.game()).IndexOf(cell) & 1) != 0;
    });
  }
  const auto wins = [&](Cell cell) { return WinsAtOnce(position, cell); };
  if (const auto found = std::ranges::find_if(moves, wins); found != moves.end()) return *found;
  for (const bool must_hold : {true, false}) {
    for (const Cell cell : moves) {
      if (must_hold && LosesAtOnce(position, cell)) continue;
      if (WorthTo(position.to_move(), known.value) == 0) return cell;
      NOUGHTS_ASSIGN_OR_RETURN(const Outcome value, ValueAfter(solver, position, known, cell));
      if (value == known.value) return cell;
    }
  }
  return moves.front();
}

// In a match, with what the match has found of the position.
absl::StatusOr<MoveValue> PerfectMove(const Solver& solver, const Turn& turn,
                                      const std::vector<Cell>& moves) {
  if (turn.known == nullptr || Turns::IsLarge(solver.game()))
    return solver.ChooseMove(turn.position, turn.random);
  Analysis known = *turn.known;
  if (known.value == Outcome::kInProgress) {
    NOUGHTS_ASSIGN_OR_RETURN(known.value, solver.Value(turn.position));
  }
  NOUGHTS_ASSIGN_OR_RETURN(const Cell cell, KeepValue(solver, turn.position, known, moves));
  return MoveValue{cell};
}

// Where the proof has no move, it plays as well as it can.
absl::StatusOr<std::unique_ptr<Player>> PlayerByProof(const std::string& name,
                                                      const std::string& path,
                                                      const Solver& solver) {
  const absl::StatusOr<std::shared_ptr<const Proof>> proof = Proof::Open(path, solver.resources());
  if (!proof.ok()) return Blame(path, proof.status());
  NOUGHTS_RETURN_IF_ERROR(
      RequireSameGame(path + ": the proof", (*proof)->checked().position.game(), solver.game()));
  const auto choose = [proof = *proof, solver](const Turn& turn) -> absl::StatusOr<MoveValue> {
    const std::optional<Proof::Answer> answer = proof->LookUp(turn.position);
    if (!answer || !answer->move) return solver.ChooseMove(turn.position, turn.random);
    const Outcome value = proof->checked().value;
    return MoveValue{*answer->move, value == Outcome::kDraw ? Outcome::kInProgress : value};
  };
  return std::make_unique<TurnPlayer>(name, choose);
}

}  // namespace
}  // namespace internal

absl::StatusOr<std::unique_ptr<Player>> Player::Named(const std::string& name,
                                                      const Solver& solver) {
  constexpr std::string_view kPartly = "perfect:";
  const std::string lower = absl::AsciiStrToLower(name);
  constexpr std::string_view kByProof = "proof:";
  if (lower.starts_with(kByProof))
    return internal::PlayerByProof(name, name.substr(kByProof.size()), solver);
  double share = lower == "perfect" ? 1 : 0;
  if (lower != "random" && lower != "perfect") {
    if (!lower.starts_with(kPartly)) return nullptr;
    if (!absl::SimpleAtod(lower.substr(kPartly.size()), &share) || !(share >= 0 && share <= 1)) {
      return absl::InvalidArgumentError(
          absl::StrCat("'", name, "': after 'perfect:' comes a share from 0 to 1, such as 0.8"));
    }
  }
  const auto choose = [share, solver = solver.WithTimeLimit(),
                       own = Random(1)](const Turn& turn) mutable -> absl::StatusOr<MoveValue> {
    Random& random = turn.random != nullptr ? *turn.random : own;
    std::vector<Cell> moves = turn.position.LegalMoves();
    random.Shuffle(std::span(moves));
    if (static_cast<double>(random.Next() >> 11) * 0x1p-53 >= share)
      return MoveValue{moves.front()};
    return internal::PerfectMove(solver, turn, moves);
  };
  return std::make_unique<internal::TurnPlayer>(lower, choose);
}

std::unique_ptr<Player> Player::Of(std::string name, std::function<Cell(const Position&)> choose) {
  return std::make_unique<internal::TurnPlayer>(
      std::move(name),
      [choose = std::move(choose)](const Turn& turn) { return MoveValue{choose(turn.position)}; });
}

absl::StatusOr<std::vector<Reply>> Player::Ask(std::span<const Turn> turns) {
  for (const Turn& turn : turns) {
    if (turn.position.outcome() != Outcome::kInProgress)
      return absl::InvalidArgumentError("the game is over, so there is no move to ask for");
  }
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Reply> replies, Answer(turns));
  if (replies.size() != turns.size())
    return absl::InvalidArgumentError(name_ + " does not give a reply for each turn");
  for (size_t i = 0; i < turns.size(); ++i) {
    Reply& reply = replies[i];
    for (const Cell cell : reply.moves) {
      Position next = turns[i].position;
      const std::optional<Foul> foul = TryMove(next, cell);
      if (!foul) continue;
      if (reply.detail.empty())
        reply.detail = absl::StrCat("it plays at row ", cell.row, ", column ", cell.col);
      absl::StrAppend(&reply.detail, ": ", std::string(Explain(*foul)));
      reply.forfeit = Forfeit::kIllegalMove;
      reply.moves.clear();
      break;
    }
  }
  return replies;
}

}  // namespace noughts
