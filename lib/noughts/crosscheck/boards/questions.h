// Boards to put to a checker.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/crosscheck/boards/cases.h"
#include "noughts/engine/board.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

constexpr Mark MarkOfLetter(char cell) {
  return cell == 'X' ? Mark::kX : cell == 'O' ? Mark::kO : Mark::kEmpty;
}

// Boards in the line protocol's spelling, with what is true of each.
class Questions {
 public:
  struct Truth {
    Outcome lines = Outcome::kInProgress;  // Whose line it has, if any.
    Mark first = Mark::kEmpty;             // Who started, if a game reaches it.
    bool repeat = false;                   // The board before it, by another last move.
    int16_t last_move = kNoCell;

    bool reachable() const { return first != Mark::kEmpty; }
  };

  explicit Questions(Game game) : game_(std::move(game)) {}

  void Add(std::span<const Mark> marks, Truth truth);

  void Add(absl::string_view cells, Truth truth) {
    text_.append(cells.data(), cells.size()).push_back('\n');
    truths_.push_back(truth);
  }

  // Works out the truth.
  void Add(const Board& board, Starter starter);

  // Some of the questions.
  Questions Slice(size_t first, size_t count) const;

  // With the rows of each board, and its last move, in the opposite order.
  Questions UpsideDown() const;
  void clear() {
    text_.clear();
    truths_.clear();
  }

  const Game& game() const { return game_; }
  size_t size() const { return truths_.size(); }
  const Truth& truth(size_t i) const { return truths_[i]; }
  Board board(size_t i) const;

  // A line for each board.
  const std::string& text() const { return text_; }

  // "XO.XO.X..".
  absl::string_view cells(size_t i) const {
    return absl::string_view(text_).substr(i * (game_.cells() + 1), game_.cells());
  }

 private:
  Game game_;
  std::string text_;
  std::vector<Truth> truths_;
};

// The status that question i should get, by the rules of its game.
inline Outcome ExpectedOf(const Questions& questions, size_t i) {
  return WinnerOf(questions.game(), questions.truth(i).lines);
}

inline bool IsFull(absl::string_view cells) { return cells.find('.') == absl::string_view::npos; }

}  // namespace noughts::internal
