#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/notation/forms.h"
#include "noughts/solver/solver.h"

namespace noughts {

// A position in progress, in which a player is to move.
struct Turn {
  Position position;
  Random* random = nullptr;         // For a player that takes chances. It may be null.
  const Analysis* known = nullptr;  // What the caller has already found of it, if anything.
};

// What loses a player its game.
enum class Forfeit : uint8_t { kIllegalMove, kCrash, kTimeout };
inline constexpr size_t kForfeits = 3;

struct Reply {
  // The moves that it likes best. It plays the first, and is graded by the worst.
  std::vector<Cell> moves;
  // Where there is none, the reason.
  Forfeit forfeit = Forfeit::kIllegalMove;
  std::string detail = {};
  std::string answer = {};  // In its own words, if it has any.
  // What it is sure of after the first move.
  Outcome value = Outcome::kInProgress;
  std::optional<int> plies_to_end = std::nullopt;
  // If it plays by chance: the legal moves that have one. In a turn that has its random numbers,
  // Player::Ask draws the move from these.
  std::vector<MoveChance> chances = {};
  bool unexplained = false;  // Its move is the top of a list whose meaning has not been said.
};

// Anything that picks moves: one of ours, a function, or someone's program.
class Player {
 public:
  // "random", "perfect", "perfect:0.8", whose other moves are random, or "proof:FILE". Null for any
  // other name.
  static absl::StatusOr<std::unique_ptr<Player>> Named(const std::string& name,
                                                       const Solver& solver);

  static std::unique_ptr<Player> Of(std::string name, std::function<Cell(const Position&)> choose);

  // The same for a policy, which gives a number for each of the game's MoveNumbers.
  static std::unique_ptr<Player> OfPolicy(
      std::string name, Answers answers, std::function<std::vector<double>(const Position&)> weigh);

  explicit Player(std::string name) : name_(std::move(name)) {}
  virtual ~Player() = default;

  const std::string& name() const { return name_; }

  // A reply for each turn, whose moves are all legal: one with an illegal move becomes a forfeit.
  // An error is a failure to ask, and not the player's.
  absl::StatusOr<std::vector<Reply>> Ask(std::span<const Turn> turns);

  // For each position in progress, the chance of each of the game's MoveNumbers. Here a forfeit is
  // an error, which shows the position.
  absl::StatusOr<std::vector<double>> ChancesIn(std::span<const Position> positions);

  // Otherwise a match asks it about many games at once.
  virtual bool plays_one_game_at_a_time() const { return false; }

 private:
  virtual absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) = 0;

  // `chances` starts as zeros. By default it takes them from the replies.
  virtual absl::Status Weigh(std::span<const Position> positions, std::span<double> chances);

  std::string name_;
};

namespace internal {

// From a number for each move, as ToChances takes them. Weights that make no distribution are an
// error.
absl::StatusOr<Reply> ReplyOfNumbers(const Position& position, Answers answers,
                                     std::span<double> row);

// The refusal to evaluate a policy with Answers::kUnsaid.
absl::Status UnexplainedList();

}  // namespace internal
}  // namespace noughts
