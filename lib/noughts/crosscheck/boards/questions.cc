#include "noughts/crosscheck/boards/questions.h"

#include <utility>

#include "noughts/checkers/masks.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {

void Questions::Add(std::span<const Mark> marks, Truth truth) {
  const size_t start = text_.size();
  text_.resize(start + marks.size() + 1, '\n');
  char* cells = &text_[start];

  for (const Mark mark : marks) *cells++ = mark == Mark::kX ? 'X' : mark == Mark::kO ? 'O' : '.';
  truths_.push_back(truth);
}

void Questions::Add(const Board& board, Starter starter) {
  WithRules(game_, [&]<typename R>(R rules) {
    const auto stones = StonesOf<BitsOf<R>>(board);
    const History history = HistoryOf(rules, stones, starter);
    Add(board.marks(), {.lines = CheckBitboard(rules, stones),
                        .first = history.first,
                        .last_move = static_cast<int16_t>(history.last_move)});
  });
}

Questions Questions::Slice(size_t first, size_t count) const {
  Questions slice(game_);
  slice.text_ = text_.substr(first * (game_.cells() + 1), count * (game_.cells() + 1));
  slice.truths_.assign(truths_.begin() + first, truths_.begin() + first + count);
  return slice;
}

Questions Questions::UpsideDown() const {
  const int cols = game_.cols();
  const auto flipped = [&](int cell) { return game_.cells() - cols - cell + 2 * (cell % cols); };
  Questions turned = *this;
  for (size_t i = 0; i < size(); ++i) {
    for (int cell = 0; cell < game_.cells(); ++cell)
      turned.text_[i * (game_.cells() + 1) + flipped(cell)] = cells(i)[cell];
    int16_t& last_move = turned.truths_[i].last_move;
    if (last_move != kNoCell) last_move = static_cast<int16_t>(flipped(last_move));
  }
  return turned;
}

Board Questions::board(size_t i) const {
  std::vector<Mark> marks;
  marks.reserve(game_.cells());
  for (const char cell : cells(i)) {
    marks.push_back(MarkOfLetter(cell));
  }
  return Access::MakeBoard(game_, std::move(marks));
}

}  // namespace noughts::internal
