#include "noughts/search/searcher.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "noughts/base/simd_targets.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/search/alpha_beta/alpha_beta_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "noughts/search/alpha_beta/column_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

// One thread's search with a null window.
template <typename Layout>
class NullWindowSearch {
 public:
  using Board = ColumnBoard<Layout>;
  using Word = typename Layout::Word;
  using Table = typename Layout::Table;
  using CellWeights = std::array<int, 8 * sizeof(Word)>;

  // `busy` is null for a thread that is alone.
  NullWindowSearch(const Board& board, const CellWeights& weights, Table& table, BusyMarks* busy,
                   NodeCounter& counter)
      : board_(board), weights_(weights), table_(table), busy_(busy), counter_(counter) {}

  // A bound on the score, on the same side of `target` as the score is. It means nothing once the
  // counter has stopped.
  int Bound(Word own, Word all, int empty, int target) {
    const Word own_wins = board_.Completions(own) & ~all;
    if ((own_wins & board_.Playable(all)) != 0) return empty;
    const Word other_wins = board_.Completions(all ^ own) & ~all;
    const Word moves = board_.SafeMoves(all, other_wins);
    if (moves == 0) return 1 - empty;
    if (empty <= 2) return 0;
    return Search({own, all, own_wins, other_wins, moves, EntryOf(board_.Key(own, all))}, empty,
                  target);
  }

 private:
  using Vector = typename Layout::Vector;

  static constexpr int kBatch = Layout::kBatch;
  static constexpr int kLanes = (Layout::kMostCols + kBatch - 1) / kBatch * kBatch;
  static constexpr int kLeastEmptyToShare = 18;

  struct Entry {
    Word key;
    uint64_t hash;
  };

  // The mover cannot win at once, has a safe move, and at least 3 cells are empty.
  struct Node {
    Word own;
    Word all;
    Word own_wins;  // The empty cells that would complete a line.
    Word other_wins;
    Word moves;  // The safe ones.
    Entry entry;
  };

  // The positions after each move, laid out for vectors.
  struct alignas(Vector) Children {
    std::array<Word, kLanes> move;
    std::array<Word, kLanes> wins;  // For the side that has just moved.
    std::array<Word, kLanes> replies;
    std::array<Word, kLanes> key;
    std::array<Word, kLanes> pairs;
    std::array<Word, kLanes> reply_lines;  // As in FollowUp.
    std::array<Word, kLanes> win_cells;
    std::array<Entry, kLanes> entry;
    int count;
  };

  HWY_INLINE Entry EntryOf(Word key) const {
    const Word least = std::min(key, board_.Mirror(key, board_.cols()));
    return {least, Table::Hash(least)};
  }

  // Fills in all but the entries.
  HWY_INLINE void Expand(const Node& node, int empty, Children& children) const {
    children.move = {};
    int count = 0;
    for (Word rest = node.moves; rest != 0; rest &= rest - 1)
      children.move[count++] = rest & (0 - rest);
    children.count = count;
    const Vector other = Vector{} | (node.all ^ node.own);
    for (int first = 0; first < count; first += kBatch) {
      Vector move;
      std::memcpy(&move, &children.move[first], sizeof move);
      const Vector all = node.all | move;
      const Vector wins = board_.Completions(node.own | move) & ~all;
      const Vector replies = board_.SafeMoves(all, wins);
      const Vector key = board_.Key(other, all);
      const auto follow_up = empty % 2 == 1 ? board_.FollowUpOnEven(other, all, wins)
                                            : board_.FollowUpOnOdd(other, all, wins);
      const Vector pairs = board_.Pairs(node.own | move, all);
      std::memcpy(&children.pairs[first], &pairs, sizeof move);
      std::memcpy(&children.wins[first], &wins, sizeof move);
      std::memcpy(&children.replies[first], &replies, sizeof move);
      std::memcpy(&children.key[first], &key, sizeof move);
      std::memcpy(&children.reply_lines[first], &follow_up.mover_lines, sizeof move);
      std::memcpy(&children.win_cells[first], &follow_up.win_cells, sizeof move);
    }
  }

  // A guess at how good a move is. The weights were fitted to the node counts of openings.
  HWY_INLINE int Promise(const Node& node, const Children& children, int i, int empty) const {
    const Word wins = children.wins[i];
    const Word reachable = wins & ~(board_.FromLowest(node.other_wins) << 1);
    const Word own_parity = empty % 2 == 1 ? board_.top_parity() : ~board_.top_parity();
    const bool forces = IsForced(children.replies[i]);
    const bool wastes_threat = (children.move[i] << 1 & node.own_wins) != 0;
    int promise = weights_[Layout::Lowest(children.move[i])] + 40 * Layout::Count(reachable) +
                  20 * Layout::Count(wins & own_parity) + 4 * Layout::Count(children.pairs[i]) +
                  (forces ? 20 : 0) - (wastes_threat ? 60 : 0);
    if (empty % 2 == 1)
      promise += (children.win_cells[i] != 0 ? 20 : 0) - 8 * Layout::Count(children.reply_lines[i]);
    return promise;
  }

  // A position with one move is left out of the table, as the next will do as well.
  static HWY_INLINE bool IsForced(Word moves) { return (moves & (moves - 1)) == 0; }

  int Search(const Node& node, int empty, int target) {
    counter_.Count();
    // Nobody can win with their next stone.
    const KnownBounds known =
        IsForced(node.moves) ? KnownBounds() : table_.Find(node.entry.key, node.entry.hash);
    const int least = std::max<int>(known.least, std::min(3 - empty, 0));
    if (least >= target) return least;
    const int most = std::min<int>(known.most, empty - 2);
    if (most < target) return most;

    Children children;
    Expand(node, empty, children);
    for (int i = 0; i < children.count; ++i) {
      if (children.replies[i] == 0) return empty - 2;
    }
    if (const int later = std::max(empty - 4, 0); later < target || empty == 3) return later;
    for (int i = 0; i < children.count; ++i) {
      if (children.reply_lines[i] == 0) {
        const int held = board_.ScoreOf(children.win_cells[i]);
        if (held >= target) return held;
      }
      children.entry[i] = EntryOf(children.key[i]);
      if (!IsForced(children.replies[i])) table_.Prefetch(children.entry[i].hash);
    }

    const uint64_t nodes_before = counter_.nodes();
    const int best = SearchChildren(node, children, empty, target);
    if (!IsForced(node.moves) && !counter_.stopped()) {
      KnownBounds found;
      (best >= target ? found.least : found.most) = static_cast<int8_t>(best);
      table_.Store(node.entry.key, node.entry.hash, std::bit_width(counter_.nodes() - nodes_before),
                   found);
    }
    return best;
  }

  HWY_INLINE int SearchChildren(const Node& node, const Children& children, int empty, int target) {
    std::array<int, 2 * kLanes> order;  // A promise, and in the low byte a lane.
    for (int i = 0; i < children.count; ++i) order[i] = Promise(node, children, i, empty) * 256 + i;

    // The table may settle a move without a search. The others are sorted.
    int best = -empty;
    int open = 0;
    for (int i = 0; i < children.count; ++i) {
      const Entry& entry = children.entry[i];
      const KnownBounds child =
          IsForced(children.replies[i]) ? KnownBounds() : table_.Find(entry.key, entry.hash);
      if (-child.most >= target) return -child.most;
      if (-child.least < target) {
        best = std::max(best, -child.least);
        continue;
      }
      const int rank = order[i];
      int place = open++;
      for (; place > 0 && order[place - 1] < rank; --place) order[place] = order[place - 1];
      order[place] = rank;
    }

    // After the first move, those that another thread is in are put off to the end.
    const bool shared = busy_ != nullptr && empty >= kLeastEmptyToShare;
    for (int place = 0, end = open; place < end && best < target && !counter_.stopped(); ++place) {
      const int i = order[place] & 255;
      const Entry& entry = children.entry[i];
      if (shared && place > 0 && place < open && busy_->Has(entry.hash)) {
        order[end++] = i;
        continue;
      }
      if (shared) busy_->Add(entry.hash);
      const Node child = {
          node.all ^ node.own, node.all | children.move[i], node.other_wins & ~children.move[i],
          children.wins[i],    children.replies[i],         entry};
      best = std::max(best, -Search(child, empty - 1, 1 - target));
      if (shared) busy_->Remove(entry.hash);
    }
    return best;
  }

  const Board board_;
  const CellWeights& weights_;
  Table& table_;
  BusyMarks* busy_;
  NodeCounter& counter_;
};

template <typename Layout>
class AlphaBeta final : public Searcher {
 public:
  using Search = NullWindowSearch<Layout>;

  static absl::StatusOr<std::unique_ptr<Searcher>> Create(const Game& game, int threads,
                                                          uint64_t most_bytes) {
    NOUGHTS_ASSIGN_OR_RETURN(auto table, Layout::Table::Create(most_bytes));
    return std::make_unique<AlphaBeta>(game, threads, std::move(table));
  }

  AlphaBeta(const Game& game, int threads, std::unique_ptr<typename Layout::Table> table)
      : board_(game), threads_(threads), table_(std::move(table)) {
    for (const WinningSet& set : RulesOf(game).sets()) {
      for (const int cell : set.cells)
        weights_[Layout::Lowest(board_.BitOf(SpecOf(game).CellAt(cell)))] += 2;
    }
    for (int cell = 0; cell < game.cells(); ++cell) {
      const Cell at = SpecOf(game).CellAt(cell);
      weights_[Layout::Lowest(board_.BitOf(at))] +=
          6 * std::min(at.col, game.cols() - 1 - at.col) + 3 * (game.rows() - at.row);
    }
  }

  std::optional<bool> AtLeast(const Position& position, int score, Watch& watch) override {
    const Game& game = position.game();
    const Board board = position.ToBoard();
    typename Layout::Word own = 0;
    typename Layout::Word all = 0;
    for (int cell = 0; cell < game.cells(); ++cell) {
      const auto bit = board_.BitOf(SpecOf(game).CellAt(cell));
      if (board.marks()[cell] != Mark::kEmpty) all |= bit;
      if (board.marks()[cell] == position.to_move()) own |= bit;
    }
    return SearchInRounds(
        static_cast<GrowingTable&>(*table_), threads_, watch,
        [&](int /*worker*/, bool alone, NodeCounter& counter) -> std::optional<bool> {
          Search search(board_, weights_, *table_, alone ? nullptr : &busy_, counter);
          const int bound = search.Bound(own, all, game.cells() - position.ply(), score);
          if (counter.stopped()) return std::nullopt;
          return bound >= score;
        });
  }

  // Questions about a quick end are cheap, so it first closes in from both sides. Near 0 they cost
  // much the same, and it goes from there outwards.
  int NextQuestion(ScoreRange range) const override {
    constexpr int kNear = 14;
    const int middle = range.least + (range.most - range.least + 1) / 2;
    if (std::max(range.most, -range.least) <= kNear)
      return range.most > 0 ? std::max(range.least + 1, 1) : range.most;
    return range.most > -range.least ? std::max(range.most * 3 / 5, middle)
                                     : std::min(range.least * 3 / 5 + 1, middle);
  }

 private:
  const ColumnBoard<Layout> board_;
  const int threads_;
  const std::unique_ptr<typename Layout::Table> table_;
  typename Search::CellWeights weights_{};
  BusyMarks busy_;
};

absl::StatusOr<std::unique_ptr<Searcher>> NewSearcher(const Game& game, int threads,
                                                      uint64_t most_bytes) {
  return ByteColumns::Fits(game) ? AlphaBeta<ByteColumns>::Create(game, threads, most_bytes)
                                 : AlphaBeta<WideColumns>::Create(game, threads, most_bytes);
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(NewSearcher);

bool CanSearchByAlphaBeta(const Game& game) {
  return game.rules().gravity && RulesOf(game).Has(kLineWins) && RulesOf(game).plain_lines() &&
         game.k() >= 3 && (game.rows() + 1) * game.cols() <= 128;
}

absl::StatusOr<std::unique_ptr<Searcher>> NewAlphaBeta(const Game& game, int threads,
                                                       uint64_t most_bytes) {
  return HWY_DYNAMIC_DISPATCH(NewSearcher)(game, threads, most_bytes);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
