#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "noughts/checkers/batch.h"
#include "noughts/checkers/grid.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// How a game reaches a board.
struct History {
  Mark first = Mark::kEmpty;  // Who started; kEmpty if no game reaches it.
  int last_move = kNoCell;

  bool reachable() const { return first != Mark::kEmpty; }
};

// Some boards to be checked, in each of the forms that checkers take. It is for one thread.
class Cases {
 public:
  static constexpr size_t kCapacity = 1024;

  explicit Cases(const Game& game)
      : spec_(SpecOf(game)), words_(kCapacity * 2 * kMaxWords), batch_(game) {}

  // Every board must come in the game's own type of bitboard.
  template <typename Bits>
  void Add(const Stones<Bits>& stones, History history) {
    std::ranges::copy(stones.x.words, &words_[2 * size_ * Bits::kWords]);
    std::ranges::copy(stones.o.words, &words_[(2 * size_ + 1) * Bits::kWords]);
    histories_[size_++] = history;
  }

  void clear() {
    size_ = 0;
    batch_.clear();
    marks_.clear();
    many_marks_.clear();
  }

  size_t size() const { return size_; }
  History history(size_t i) const { return histories_[i]; }

  // These three forms are made on first use, after the last board has been added.
  const BoardBatch& batch() const;
  Grid grid(size_t i) const {
    if (marks_.empty()) MakeGrids();
    return {spec_, std::span(marks_).subspan(i * spec_.cells(), spec_.cells())};
  }
  // From a multiple of kManyBoards on. Any beyond the last are arbitrary.
  ManyGrids grids(size_t first) const {
    if (many_marks_.empty()) MakeManyGrids();
    return {spec_,
            std::span(many_marks_).subspan(first / kManyBoards * spec_.cells(), spec_.cells())};
  }

  template <typename Bits>
  Stones<Bits> stones(size_t i) const {
    Stones<Bits> stones;
    std::copy_n(&words_[2 * i * Bits::kWords], Bits::kWords, stones.x.words.begin());
    std::copy_n(&words_[(2 * i + 1) * Bits::kWords], Bits::kWords, stones.o.words.begin());
    return stones;
  }

 private:
  void MakeGrids() const;
  void MakeManyGrids() const;

  BoardSpec spec_;
  size_t size_ = 0;
  std::vector<uint64_t> words_;
  std::array<History, kCapacity> histories_;
  mutable BoardBatch batch_;
  mutable std::vector<Mark> marks_;
  mutable std::vector<ManyMarks> many_marks_;
};

// Gathers boards, and hands them on in batches.
class Collector {
 public:
  // `take` returns false to stop.
  Collector(const Game& game, std::function<bool(const Cases&)> take)
      : cases_(game), take_(std::move(take)) {}

  // False if the job is to stop.
  template <typename Bits>
  bool Add(const Stones<Bits>& stones, History history) {
    cases_.Add(stones, history);
    return cases_.size() < Cases::kCapacity || Flush();
  }

  bool Flush() {
    const bool going = take_(cases_);
    cases_.clear();
    return going;
  }

  const Cases& cases() const { return cases_; }

 private:
  Cases cases_;
  std::function<bool(const Cases&)> take_;
};

}  // namespace noughts::internal
