#include "noughts/agents/player.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "noughts/agents/perfect_player.h"
#include "noughts/agents/turn_player.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/chances.h"

namespace noughts {
namespace internal {
namespace {

class FunctionPlayer final : public TurnPlayer {
 public:
  using Function = std::function<absl::StatusOr<MoveValue>(const Turn&)>;
  FunctionPlayer(std::string name, Function choose)
      : TurnPlayer(std::move(name)), choose_(std::move(choose)) {}

 private:
  absl::StatusOr<MoveValue> Choose(const Turn& turn) override { return choose_(turn); }

  Function choose_;
};

class PolicyPlayer final : public Player {
 public:
  using Numbers = std::function<std::vector<double>(const Position&)>;
  PolicyPlayer(std::string name, Answers answers, Numbers numbers)
      : Player(std::move(name)), answers_(answers), numbers_(std::move(numbers)) {}

 private:
  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) override {
    std::vector<Reply> replies;
    for (const Turn& turn : turns) {
      std::vector<double> row = numbers_(turn.position);
      if (std::ssize(row) != MoveNumbers(turn.position.game()))
        return absl::InvalidArgumentError(name() + " does not give a number for each move");
      NOUGHTS_ASSIGN_OR_RETURN(replies.emplace_back(),
                               ReplyOfNumbers(turn.position, answers_, row));
    }
    return replies;
  }

  Answers answers_;
  Numbers numbers_;
};

Cell DrawMove(std::span<const MoveChance> chances, Random& random) {
  double left = static_cast<double>(random.Next() >> 11) * 0x1p-53;
  for (const MoveChance& move : chances) {
    left -= move.chance;
    if (left < 0) return move.cell;
  }
  return chances.back().cell;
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
  return std::make_unique<FunctionPlayer>(name, choose);
}

}  // namespace

absl::StatusOr<Reply> ReplyOfNumbers(const Position& position, Answers answers,
                                     std::span<double> row) {
  const absl::Status status = ToChances(position, answers, row);
  if (!status.ok() && answers == Answers::kProbabilities) return InPosition(position, status);
  if (!status.ok()) return Reply{{}, Forfeit::kIllegalMove, std::string(status.message())};
  Reply reply = {.moves = {},
                 .chances = ListChances(position, row),
                 .unexplained = answers == Answers::kUnsaid};
  reply.moves = LikeliestMoves(reply.chances);
  if (reply.unexplained) reply.chances.clear();
  return reply;
}

absl::Status UnexplainedList() {
  return absl::FailedPreconditionError(Advice(
      "it answers with a number for each move; give {answers=probabilities} or {answers=scores}"));
}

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
  return internal::NewPerfectPlayer(lower, solver, share);
}

std::unique_ptr<Player> Player::Of(std::string name, std::function<Cell(const Position&)> choose) {
  return std::make_unique<internal::FunctionPlayer>(
      std::move(name),
      [choose = std::move(choose)](const Turn& turn) { return MoveValue{choose(turn.position)}; });
}

std::unique_ptr<Player> Player::OfPolicy(
    std::string name, Answers answers, std::function<std::vector<double>(const Position&)> weigh) {
  return std::make_unique<internal::PolicyPlayer>(std::move(name), answers, std::move(weigh));
}

absl::StatusOr<std::vector<double>> Player::ChancesIn(std::span<const Position> positions) {
  if (positions.empty()) return std::vector<double>();
  for (const Position& position : positions) {
    if (position.outcome() != Outcome::kInProgress || position.game() != positions[0].game())
      return absl::InvalidArgumentError("the positions must be in progress, and of one game");
  }
  std::vector<double> chances(positions.size() * MoveNumbers(positions[0].game()));
  if (const absl::Status status = Weigh(positions, chances); !status.ok())
    return internal::Blame(name_, status);
  return chances;
}

absl::Status Player::Weigh(std::span<const Position> positions, std::span<double> chances) {
  std::vector<Turn> turns;
  for (const Position& position : positions) turns.push_back({position});
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Reply> replies, Ask(turns));
  const Game& game = positions[0].game();
  for (size_t i = 0; i < replies.size(); ++i) {
    const Reply& reply = replies[i];
    if (reply.moves.empty())
      return internal::InPosition(positions[i], absl::InvalidArgumentError(reply.detail));
    if (reply.unexplained) return internal::UnexplainedList();
    const std::span<double> row = chances.subspan(i * MoveNumbers(game));
    if (reply.chances.empty()) row[NumberOfMove(game, reply.moves[0])] = 1;
    for (const MoveChance& move : reply.chances) row[NumberOfMove(game, move.cell)] += move.chance;
  }
  return absl::OkStatus();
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
    for (const MoveChance& move : reply.chances)
      NOUGHTS_RETURN_IF_ERROR(
          internal::InPosition(turns[i].position, turns[i].position.Play(move.cell).status()));
    if (!reply.chances.empty() && turns[i].random != nullptr)
      reply.moves = {internal::DrawMove(reply.chances, *turns[i].random)};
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
