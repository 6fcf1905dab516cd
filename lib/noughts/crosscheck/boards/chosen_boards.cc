#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/crosscheck/boards/made_boards.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {
namespace {

// One task's boards. They are made as if X had started, and mirrored for O.
template <typename RulesPtr>
class Chooser {
 public:
  using Bits = BitsOf<RulesPtr>;

  Chooser(RulesPtr rules, const VerifyOptions& options, size_t task, Collector& out)
      : rules_(rules),
        spec_(rules->spec()),
        options_(options),
        random_(Random(options.seed).Next() + task),
        out_(out) {}

  bool going_on() const { return going_on_; }

  // The runs of k cells from `first` at each direction's stride. They come from the cells' numbers
  // and not from the win masks, so a missing mask shows, and so does a run that wraps round an
  // edge.
  void Runs(int first) {
    for (const int stride : {1, spec_.cols, spec_.cols + 1, spec_.cols - 1}) {
      if (stride == 0 || spec_.k == 0 || first + (spec_.k - 1) * stride >= spec_.cells()) continue;
      Bits run;
      for (int i = 0; i < spec_.k; ++i) run.Add(first + i * stride);
      WholeAndWithGaps(run);
      // One more makes an overline.
      if (first + spec_.k * stride >= spec_.cells()) continue;
      run.Add(first + spec_.k * stride);
      for (const Mark player : {Mark::kX, Mark::kO}) WithReplies(player, run, {}, run);
    }
  }

  // The rules' own sets whose lowest cell is `first`: each on a crowded board, and where they are
  // not those runs, on sparse ones too.
  void Sets(int first, bool sparse) {
    constexpr int kSteps = 100;
    for (const Bits& line : rules_->lines()) {
      if (*line.begin() != first) continue;
      if (sparse) WholeAndWithGaps(line);
      for (const Mark player : {Mark::kX, Mark::kO}) {
        std::optional<Stones<Bits>> stones;
        for (int attempt = 0; attempt < 8 && !stones; ++attempt)
          stones = CrowdedBoard(rules_, line, player, kSteps, random_);
        if (stones) Add(*stones);
      }
    }
  }

  // Draws and wins on the very last cell, each also with its last move taken back.
  void FullBoards() {
    constexpr int kWanted = 8;
    constexpr int kSteps = 2000;
    Add({});
    std::vector<Bits> lines;
    std::ranges::copy_if(rules_->lines(), std::back_inserter(lines), [&](const Bits& line) {
      return !rules_->gravity() || *line.begin() < spec_.cols;
    });
    for (const std::vector<Bits>& ends : {std::vector<Bits>(1), lines}) {
      for (int attempt = 0, found = 0; attempt < 4 * kAttempts && found < kWanted && !ends.empty();
           ++attempt) {
        const auto stones = CrowdedBoard(rules_, ends[random_.Below(ends.size())],
                                         MoverAt(spec_.cells() - 1), kSteps, random_);
        if (!stones) continue;
        ++found;
        Add(*stones);
        Add(Without(*stones, LastMoveOf(rules_, *stones)));
      }
    }
  }

  void RandomGame() {
    std::vector<int> cells(spec_.cells());
    std::iota(cells.begin(), cells.end(), 0);
    random_.Shuffle(std::span(cells));
    if (rules_->gravity()) {
      std::vector<int> heights(spec_.cols);
      for (int& cell : cells)
        cell = spec_.IndexOf({spec_.rows - ++heights[cell % spec_.cols], cell % spec_.cols});
    }
    Stones<Bits> stones;
    bool over = false;
    for (int ply = 0; ply < spec_.cells(); ++ply) {
      stones = stones.With(MoverAt(ply), cells[ply]);
      if (!over) {
        Give(stones, {Mark::kX, cells[ply]});
        over = rules_->CompletesLine(stones.of(MoverAt(ply)), cells[ply]);
      } else if (options_.domain == Domain::kAll) {
        Add(stones);
      }
    }
  }

 private:
  static constexpr int kAttempts = 32;

  void WholeAndWithGaps(const Bits& run) {
    for (const Mark player : {Mark::kX, Mark::kO}) {
      WithReplies(player, run, {}, run);
      for (const int gap : run) {
        WithReplies(player, run.Without(Bits::Of(gap)), {}, run);
        WithReplies(player, run.Without(Bits::Of(gap)), Bits::Of(gap), run);
      }
    }
  }

  // Gives the opponent random stones outside `keep_clear`, until `player` has just moved.
  void WithReplies(Mark player, const Bits& own, const Bits& others, const Bits& keep_clear) {
    Stones<Bits> bare;
    bare.of(player) = own;
    bare.of(Opponent(player)) = others;
    if (options_.domain == Domain::kAll) Add(bare);
    if (rules_->gravity()) {
      for (int attempt = 0; attempt < kAttempts; ++attempt) {
        if (const auto stones = PlayTowards(rules_, bare, keep_clear, random_)) return Add(*stones);
      }
      return;
    }
    const int wanted = own.count() - (player == Mark::kX ? 1 : 0);
    if (wanted - others.count() > spec_.cells() - keep_clear.count()) return;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      Stones<Bits> stones = bare;
      while (stones.of(Opponent(player)).count() < wanted) {
        const int cell = random_.Below(spec_.cells());
        if (!keep_clear.Has(cell)) stones.of(Opponent(player)).Add(cell);
      }
      if (IsReachable(rules_, stones)) return Add(stones);
    }
  }

  void Add(const Stones<Bits>& stones) {
    const History history = HistoryOf(rules_, stones, Starter::kX);
    if (history.reachable()) {
      Give(stones, history);
    } else if (options_.domain == Domain::kAll) {
      going_on_ &= out_.Add(stones, HistoryOf(rules_, stones, options_.first));
    }
  }

  void Give(const Stones<Bits>& stones, History history) {
    if (MayStart(options_.first, Mark::kX)) going_on_ &= out_.Add(stones, history);
    if (MayStart(options_.first, Mark::kO)) {
      going_on_ &= out_.Add(stones.Swapped(), {Mark::kO, history.last_move});
    }
  }

  RulesPtr rules_;
  BoardSpec spec_;
  const VerifyOptions& options_;
  Random random_;
  Collector& out_;
  bool going_on_ = true;
};

}  // namespace

// A task for each cell, one for the full boards, and one for each game.
Supply ChosenBoards(const Game& game, const VerifyOptions& options) {
  const auto cells = static_cast<size_t>(game.cells());
  const auto produce = [=](size_t task, Collector& out) {
    return WithRules(game, [&](auto rules) {
      Chooser chooser(rules, options, task, out);
      if (task < cells) {
        chooser.Runs(static_cast<int>(task));
        chooser.Sets(static_cast<int>(task), !RulesOf(game).on_rectangle());
      } else if (task == cells) {
        chooser.FullBoards();
      } else {
        chooser.RandomGame();
      }
      return chooser.going_on();
    });
  };
  return {cells + 1 + options.random_games, produce};
}

}  // namespace noughts::internal
