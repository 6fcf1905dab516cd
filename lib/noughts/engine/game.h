// The game, and the words that the whole library shares.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "noughts/rules/rules.h"

namespace noughts {

namespace internal {
struct Access;
struct Tables;
}  // namespace internal

// Who may have made the first move.
enum class Starter : uint8_t { kX, kO, kEither };

// ".", "X" or "O".
std::string_view ToString(Mark mark);

// "in progress", "X wins", "O wins", "both" or "draw".
std::string_view ToString(Outcome outcome);

std::ostream& operator<<(std::ostream& out, Mark mark);
std::ostream& operator<<(std::ostream& out, Outcome outcome);

// A board and the rules of play on it. Creating a game computes its win masks; copies share them.
class Game {
 public:
  static constexpr int kMaxSide = 20;

  // k in a row on a rectangle. Each side is 1 to kMaxSide. k is 1 to the longer side, and
  // min(rows, cols, 5) by default. In a misère game, whoever completes a line loses.
  static absl::StatusOr<Game> Create(int rows, int cols, std::optional<int> k = std::nullopt,
                                     bool misere = false);
  // InvalidArgument, with the cause, for rules that are out of range or do not go together.
  static absl::StatusOr<Game> FromRules(Rules rules);
  // "tic-tac-toe", "connect4", "gomoku" or "qubic".
  static absl::StatusOr<Game> Named(std::string_view name);

  // Tic-tac-toe.
  Game();

  // With the default k filled in.
  const Rules& rules() const;
  // Of one layer.
  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int layers() const { return layers_; }
  // 0 where a shape or a list of lines says what wins.
  int k() const { return k_; }
  bool misere() const { return rules().misere; }
  const Endings& endings() const { return endings_; }
  int cells() const { return layers_ * rows_ * cols_; }
  // How many rotations and reflections of the board keep the rules.
  int symmetries() const;

  bool Contains(Cell cell) const {
    return cell.row >= 0 && cell.row < layers_ * rows_ && cell.col >= 0 && cell.col < cols_;
  }

  // "5x5, k=4", "3x3, k=3, misère" or "6x7, k=4, gravity".
  std::string ToString() const;

  friend bool operator==(const Game& a, const Game& b) {
    return a.tables_ == b.tables_ || a.HasRulesOf(b);
  }

 private:
  friend struct internal::Access;

  explicit Game(std::shared_ptr<const internal::Tables> tables);

  bool HasRulesOf(const Game& other) const;

  int rows_;
  int cols_;
  int layers_;
  int k_;
  Endings endings_;
  bool tic_tac_toe_;  // Its win masks are, whoever a line wins for.
  std::shared_ptr<const internal::Tables> tables_;
};

}  // namespace noughts
