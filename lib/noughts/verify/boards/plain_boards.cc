#include "noughts/verify/boards/plain_boards.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/verify/boards/guided_games.h"

namespace noughts::internal {
namespace {

template <typename RulesPtr, typename Bits>
std::optional<Stones<Bits>> PlayToWin(RulesPtr rules, const Bits& line, Mark winner,
                                      Random& random) {
  constexpr int kAttempts = 32;
  Stones<Bits> wanted;
  wanted.of(winner) = line;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const auto stones = PlayTowards(rules, wanted, Bits(), random);
    if (stones && rules->HasLine(stones->of(winner))) return stones;
  }
  return std::nullopt;
}

template <typename RulesPtr>
class PlainMaker {
 public:
  using Bits = BitsOf<RulesPtr>;
  using Boards = std::vector<Stones<Bits>>;

  explicit PlainMaker(RulesPtr rules) : rules_(rules) {}

  // X's wins, O's wins, draws, crowded boards and sparse ones.
  std::array<Boards, 5> Make() {
    constexpr size_t kMostLines = 8;
    std::array<Boards, 5> kinds;
    const auto lines = rules_->lines();
    const size_t count = std::min(lines.size(), kMostLines);
    // The other's stones go to the top or the bottom, so that some wins lie beyond an empty line.
    for (const bool from_top : {true, false}) {
      for (size_t i = 0; i < count; ++i) {
        AddWin(lines[i * lines.size() / count], Mark::kX, from_top, kinds[0]);
        AddWin(lines[(count - 1 - i) * lines.size() / count], Mark::kO, from_top, kinds[1]);
      }
    }
    if (rules_->gravity()) {
      const int cells = rules_->cells();
      for (const int plies : {cells, cells, cells, cells - 2, cells - 2, cells - 2, 1, 0, 2}) {
        const auto stones = QuietGame<Bits>(rules_, std::clamp(plies, 0, cells), random_);
        if (stones) kinds[plies >= cells ? 2 : plies == cells - 2 ? 3 : 4].push_back(*stones);
      }
      return kinds;
    }
    for (uint64_t seed = 0; seed < 3; ++seed) {
      random_ = Random(seed);
      steps_ = 0;
      if (Stones<Bits> full; Fill(full, 0)) kinds[2].push_back(full);
    }
    for (Stones<Bits> stones : kinds[2]) {
      // One empty cell would be no plain case: some checkers call that a draw. Different cells are
      // emptied, so that no one false line is on them all.
      if (stones.o.empty()) continue;
      const int middle = rules_->cells() / 2;
      const int cell = kinds[3].size() == 1 && stones.x.Has(middle) ? middle
                       : kinds[3].size() == 2                       ? *stones.x.begin()
                                                                    : stones.x.highest();
      stones.x = stones.x.Without(Bits::Of(cell));
      stones.o = stones.o.Without(Bits::Of(*stones.o.begin()));
      kinds[3].push_back(stones);
    }
    const int last = rules_->cells() - 1;
    kinds[4] = {Stones<Bits>{Bits::Of(last / 2), {}}, {}};
    if (last > 1) kinds[4].push_back({Bits::Of(0), Bits::Of(last)});
    for (Boards& boards : kinds) {
      std::erase_if(boards,
                    [&](const Stones<Bits>& stones) { return !IsReachable(rules_, stones); });
    }
    return kinds;
  }

 private:
  void AddWin(const Bits& line, Mark winner, bool from_top, Boards& boards) {
    if (rules_->gravity()) {
      if (const auto won = PlayToWin(rules_, line, winner, random_)) boards.push_back(*won);
      return;
    }
    Stones<Bits> stones;
    stones.of(winner) = line;
    Bits& other = stones.of(Opponent(winner));
    const int wanted = line.count() - (winner == Mark::kX ? 1 : 0);
    for (int i = 0; i < rules_->cells() && other.count() < wanted; ++i) {
      const int cell = from_top ? i : rules_->cells() - 1 - i;
      Bits more = other;
      more.Add(cell);
      if (!line.Has(cell) && !rules_->CompletesLine(more, cell)) other = more;
    }
    boards.push_back(stones);
  }

  // A search for a draw, which gives up where they are rare.
  bool Fill(Stones<Bits>& stones, int cell) {
    constexpr int kMostSteps = 100'000;
    if (cell == rules_->cells()) return true;
    const int lead = Lead(stones, Mark::kX);
    Mark player = lead > 1 || (lead >= -1 && random_.Below(2) == 0) ? Mark::kO : Mark::kX;
    for (int tries = 0; tries < 2 && ++steps_ < kMostSteps; ++tries, player = Opponent(player)) {
      Stones<Bits> next = stones.With(player, cell);
      const int share = (rules_->cells() + (player == Mark::kX ? 1 : 0)) / 2;
      if (next.of(player).count() <= share && !rules_->CompletesLine(next.of(player), cell) &&
          Fill(next, cell + 1)) {
        stones = next;
        return true;
      }
    }
    return false;
  }

  RulesPtr rules_;
  Random random_{0};
  int steps_ = 0;
};

}  // namespace

Questions WithLastMoves(const Questions& questions) {
  Questions kept(questions.game());
  for (size_t i = 0; i < questions.size(); ++i) {
    if (questions.truth(i).last_move != kNoCell)
      kept.Add(questions.board(i).marks(), questions.truth(i));
  }
  return kept;
}

Questions PlainBoards(const Game& game) {
  Questions questions(game);
  WithRules(game, [&](auto rules) {
    const auto kinds = PlainMaker(rules).Make();
    for (size_t i = 0; i < std::max({kinds[0].size(), kinds[1].size(), size_t{3}}); ++i) {
      for (const auto& boards : kinds) {
        if (i < boards.size()) questions.Add(BoardOf(game, boards[i]), Starter::kX);
      }
    }
  });
  return questions;
}

}  // namespace noughts::internal
