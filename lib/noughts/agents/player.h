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
};

// Anything that picks moves: one of ours, a function, or someone's program.
class Player {
 public:
  // "random", "perfect", "perfect:0.8", whose other moves are random, or "proof:FILE". Null for any
  // other name.
  static absl::StatusOr<std::unique_ptr<Player>> Named(const std::string& name,
                                                       const Solver& solver);

  static std::unique_ptr<Player> Of(std::string name, std::function<Cell(const Position&)> choose);

  explicit Player(std::string name) : name_(std::move(name)) {}
  virtual ~Player() = default;

  const std::string& name() const { return name_; }

  // A reply for each turn, whose moves are all legal: one with an illegal move becomes a forfeit.
  // An error is a failure to ask, and not the player's.
  absl::StatusOr<std::vector<Reply>> Ask(std::span<const Turn> turns);

 private:
  virtual absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> turns) = 0;

  std::string name_;
};

}  // namespace noughts
