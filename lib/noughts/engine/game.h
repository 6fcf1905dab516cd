// The game, and the words that the whole library shares.
#ifndef NOUGHTS_ENGINE_GAME_H_
#define NOUGHTS_ENGINE_GAME_H_

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace noughts {

namespace internal {
struct Access;
struct Tables;
}  // namespace internal

// What a cell holds; kX and kO also name the players.
enum class Mark : uint8_t { kEmpty, kX, kO };

// Who may have made the first move.
enum class Starter : uint8_t { kX, kO, kEither };

// kBoth is for arbitrary boards on which both players have a line. No game reaches one.
enum class Outcome : uint8_t { kInProgress, kXWins, kOWins, kBoth, kDraw };

// ".", "X" or "O".
std::string_view ToString(Mark mark);

// "in progress", "X wins", "O wins", "both" or "draw".
std::string_view ToString(Outcome outcome);

std::ostream& operator<<(std::ostream& out, Mark mark);
std::ostream& operator<<(std::ostream& out, Outcome outcome);

// Rows count from the top and columns from the left, both from 0.
struct Cell {
  int row = 0;
  int col = 0;

  friend bool operator==(Cell, Cell) = default;
};

// k in a row on a rectangle. Creating a game computes its win masks; copies share them.
class Game {
 public:
  static constexpr int kMaxSide = 20;

  // Each side is 1 to kMaxSide. k is 1 to the longer side, and min(rows, cols, 5) by default.
  // In a misère game, whoever completes a line loses.
  static absl::StatusOr<Game> Create(int rows, int cols, std::optional<int> k = std::nullopt,
                                     bool misere = false);

  // Tic-tac-toe.
  Game() : Game(3, 3, 3, false) {}

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int k() const { return k_; }
  bool misere() const { return misere_; }
  int cells() const { return rows_ * cols_; }

  bool Contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
  }

  // "5x5, k=4" or "3x3, k=3, misère".
  std::string ToString() const;

  friend bool operator==(const Game& a, const Game& b) {
    return a.rows_ == b.rows_ && a.cols_ == b.cols_ && a.k_ == b.k_ && a.misere_ == b.misere_;
  }

 private:
  friend struct internal::Access;

  Game(int rows, int cols, int k, bool misere);

  int rows_;
  int cols_;
  int k_;
  bool misere_;
  std::shared_ptr<const internal::Tables> tables_;
};

}  // namespace noughts

#endif  // NOUGHTS_ENGINE_GAME_H_
