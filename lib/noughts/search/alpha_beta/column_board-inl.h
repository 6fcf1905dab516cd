// Boards under gravity, as one word each. It is compiled once for each instruction set.
//
//    6 14 22    A column has `stride` bits, from the bottom up, of which at least one is above the
//    5 13 21    board. A line is then a run of bits at one of four distances, and never leaves by
//    :  :  :    one edge to come back at another. Nothing here branches on a board, so `Bits`
//    0  8 16    may be one word, or a vector with a board in each lane.
#if defined(NOUGHTS_SEARCH_COLUMN_BOARD_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef NOUGHTS_SEARCH_COLUMN_BOARD_INL_H_
#undef NOUGHTS_SEARCH_COLUMN_BOARD_INL_H_
#else
#define NOUGHTS_SEARCH_COLUMN_BOARD_INL_H_
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "hwy/highway.h"
#include "noughts/engine/game.h"
#include "noughts/search/alpha_beta/bound_tables.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {

// Four in a row on up to 7x7, with a byte for each column.
struct ByteColumns {
  using Word = uint64_t;
  static constexpr int kBatch = HWY_MAX(HWY_MAX_BYTES / 8, 2);
  using Vector [[gnu::vector_size(8 * kBatch)]] = uint64_t;
  using Table = PackedBoundTable;
  static constexpr int kMostCols = 7;

  static bool Fits(const Game& game) {
    return game.k() == 4 && game.rows() <= 7 && game.cols() <= kMostCols;
  }
  explicit ByteColumns(const Game& /*game*/) {}

  static constexpr int stride() { return 8; }
  static constexpr int k() { return 4; }
  template <typename Bits>
  static HWY_INLINE Bits Down(Bits some, int bits) {
    return some >> bits;
  }
  template <typename Bits>
  static HWY_INLINE Bits Up(Bits some, int bits) {
    return some << bits;
  }
  static HWY_INLINE int Count(Word word) { return std::popcount(word); }
  static HWY_INLINE int Lowest(Word word) { return std::countr_zero(word); }
  static HWY_INLINE Word Mirror(Word word, int cols) {
    return __builtin_bswap64(word) >> (64 - 8 * cols);
  }
};

// Any other board that fits.
class WideColumns {
 public:
  using Word = __uint128_t;
  static constexpr int kBatch = 1;
  using Vector = Word;
  using Table = WideBoundTable;
  static constexpr int kMostCols = Game::kMaxSide;

  explicit WideColumns(const Game& game) : stride_(game.rows() + 1), k_(game.k()) {}

  int stride() const { return stride_; }
  int k() const { return k_; }
  static Word Down(Word word, int bits) { return bits < 128 ? word >> bits : 0; }
  static Word Up(Word word, int bits) { return bits < 128 ? word << bits : 0; }
  static int Count(Word word) {
    return std::popcount<uint64_t>(word) + std::popcount<uint64_t>(word >> 64);
  }
  static int Lowest(Word word) { return Count(~word & (word - 1)); }
  Word Mirror(Word word, int cols) const {
    Word image = 0;
    for (int col = 0; col < cols; ++col, word >>= stride_)
      image = image << stride_ | (word & ((Word{1} << stride_) - 1));
    return image;
  }

 private:
  int stride_;
  int k_;
};

template <typename Layout>
class ColumnBoard : public Layout {
 public:
  using Word = typename Layout::Word;
  using Layout::Down;
  using Layout::k;
  using Layout::stride;
  using Layout::Up;

  explicit ColumnBoard(const Game& game) : Layout(game), rows_(game.rows()), cols_(game.cols()) {
    for (int col = 0; col < cols_; ++col) {
      bottoms_ |= BitOf({rows_ - 1, col});
      for (int row = 0; row < rows_; row += 2) top_parity_ |= BitOf({row, col});
    }
    roofs_ = bottoms_ << rows_;
    cells_ = roofs_ - bottoms_;
  }

  int cols() const { return cols_; }
  Word cells() const { return cells_; }
  Word top_parity() const { return top_parity_; }
  Word BitOf(Cell cell) const { return Word{1} << (cell.col * stride() + rows_ - 1 - cell.row); }

  template <typename Bits>
  HWY_INLINE Bits Playable(Bits all) const {
    return (all + bottoms_) & cells_;
  }

  // In each column, the lowest of these cells and all above it.
  template <typename Bits>
  HWY_INLINE Bits FromLowest(Bits some) const {
    return ((roofs_ - some) | some) & cells_;
  }

  // The cells, empty or not, at which one more stone would give these a line.
  template <typename Bits>
  HWY_INLINE Bits Completions(Bits stones) const {
    Bits found{};
    for (const int step : Steps()) {
      for (int gap = step == 1 ? k() - 1 : 0; gap < k(); ++gap) {
        Bits others = Bits{} | cells_;
        for (int i = 0; i < gap; ++i) others &= Up(stones, (i + 1) * step);
        for (int i = gap + 1; i < k(); ++i) others &= Down(stones, (i - gap) * step);
        found |= others;
      }
    }
    return found;
  }

  // The moves that do not let the other side win at once, given the empty cells at which it would.
  template <typename Bits>
  HWY_INLINE Bits SafeMoves(Bits all, Bits other_wins) const {
    const Bits playable = Playable(all);
    const Bits forced = playable & other_wins;
    const Bits moves = forced | (playable & IfNone(forced));
    return moves & IfNone(forced & (forced - 1)) & ~(other_wins >> 1);
  }

  // Two positions have the same key only if they have the same empty cells, and each player has
  // the same lines open. So stones that no longer matter do not tell positions apart.
  template <typename Bits>
  HWY_INLINE Bits Key(Bits own, Bits all) const {
    const Bits empty = cells_ & ~all;
    Bits in_own_lines{};
    for (const int step : Steps()) in_own_lines |= CellsOf(Starts(own | empty, step), step);
    const Bits not_useful = cells_ & ~(own & in_own_lines);
    Bits in_the_way{};
    for (const int step : Steps())
      in_the_way |= CellsOf(Starts(not_useful, step) & ~Starts(all, step), step);
    return (own & (in_own_lines | in_the_way)) | (all + bottoms_);
  }

  // The empty cells of the slanting and level lines that have two or more of these stones, and no
  // other.
  template <typename Bits>
  HWY_INLINE Bits Pairs(Bits stones, Bits all) const {
    Bits found{};
    for (int step = stride() - 1; step <= stride() + 1; ++step) {
      Bits one = stones;
      Bits two{};
      for (int i = 1; i < k(); ++i) {
        two |= one & Down(stones, i * step);
        one |= Down(stones, i * step);
      }
      found |= CellsOf(two & Starts(stones | (cells_ & ~all), step), step);
    }
    return found & ~all;
  }

  // What the side that has just moved can hold by always playing on top of the other's stone.
  template <typename Bits>
  struct FollowUp {
    Bits mover_lines;  // None if the mover then never gets a line.
    Bits win_cells;    // The follower wins before a stone lies above any one of these.
  };

  // With an even number of empty cells, the follower gets each cell of the top row's parity that
  // is not playable now (Allis's claimeven). The playable ones are even in number, so the follower
  // can answer one with another, and they all count as the mover's.
  template <typename Bits>
  HWY_INLINE FollowUp<Bits> FollowUpOnEven(Bits mover, Bits all, Bits follower_wins) const {
    const Bits claimed = top_parity_ & ~all & ~Playable(all);
    const Bits unreached = FromLowest(follower_wins & claimed);
    const FollowUp<Bits> outlook =
        Outlook((mover | (cells_ & ~all & ~claimed)) & ~unreached, (all ^ mover) | claimed);
    return {outlook.mover_lines, outlook.win_cells | (follower_wins & claimed)};
  }

  // With an odd number, the follower needs a winning cell of the other parity. Its column ends
  // below it, and the mover has to fill that column's last cell.
  template <typename Bits>
  HWY_INLINE FollowUp<Bits> FollowUpOnOdd(Bits mover, Bits all, Bits follower_wins) const {
    const Bits threats = follower_wins & ~top_parity_ & ~Playable(all);
    const Bits threat = threats & (0 - threats);
    const Bits unreached = FromLowest(threat);
    const Bits column = (((unreached + threat) & roofs_) << 1) - ((unreached + threat) >> rows_);
    const Bits claimed = (top_parity_ ^ (column & cells_)) & ~all & ~Playable(all) & ~unreached;
    const Bits cut = unreached | FromLowest(follower_wins & claimed);
    const FollowUp<Bits> outlook =
        Outlook((mover | (cells_ & ~all & ~claimed)) & ~cut, (all ^ mover) | claimed);
    return {outlook.mover_lines | IfNone(threat), outlook.win_cells | threat};
  }

  // The follower's least score, if the mover gets no line.
  HWY_INLINE int ScoreOf(Word win_cells) const {
    int score = 0;
    for (; win_cells != 0; win_cells &= win_cells - 1)
      score = std::max(score, rows_ - Layout::Lowest(win_cells) % stride());
    return score;
  }

 private:
  template <typename Bits>
  static HWY_INLINE Bits IfNone(Bits some) {
    if constexpr (std::is_same_v<Bits, Word>) {
      return some == 0 ? ~Word{0} : 0;
    } else {
      return __builtin_convertvector(some == 0, Bits);
    }
  }

  HWY_INLINE std::array<int, 4> Steps() const { return {1, stride() - 1, stride(), stride() + 1}; }

  // The first cell of each line that lies within `some`.
  template <typename Bits>
  HWY_INLINE Bits Starts(Bits some, int step) const {
    int run = 1;
    for (; 2 * run <= k(); run *= 2) some &= Down(some, run * step);
    return some & Down(some, (k() - run) * step);
  }

  template <typename Bits>
  HWY_INLINE Bits CellsOf(Bits starts, int step) const {
    int run = 1;
    for (; 2 * run <= k(); run *= 2) starts |= Up(starts, run * step);
    return starts | Up(starts, (k() - run) * step);
  }

  // A line of the mover's comes too late if it lies above one of the follower's.
  template <typename Bits>
  HWY_INLINE FollowUp<Bits> Outlook(Bits mover, Bits follower) const {
    FollowUp<Bits> outlook = {Starts(mover, 1), Bits{}};
    for (int step = stride() - 1; step <= stride() + 1; ++step) {
      const Bits own_lines = Starts(follower, step);
      outlook.mover_lines |= Starts(mover, step) & ~FromLowest(own_lines);
      outlook.win_cells |= step > stride() ? Up(own_lines, (k() - 1) * step) : own_lines;
    }
    return outlook;
  }

  int rows_;
  int cols_;
  Word bottoms_ = 0;
  Word roofs_;
  Word cells_;
  Word top_parity_ = 0;  // The top row, and every second row below it.
};

}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // NOUGHTS_SEARCH_COLUMN_BOARD_INL_H_
