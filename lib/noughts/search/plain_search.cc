#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"
#include "noughts/search/search.h"

namespace noughts::internal {
namespace {

class PlainSearch final : public Searcher {
 public:
  explicit PlainSearch(uint64_t most_bytes) : most_bytes_(most_bytes) {}

  std::optional<bool> AtLeast(const Position& position, int score, Watch& watch) override {
    ScoreRange range = ScoreRangeOf(position);
    if (score <= range.least || score > range.most) return score <= range.least;
    const std::pair key(Access::StonesOf<AnyBits>(position), position.to_move());
    if (const auto found = known_.find(key); found != known_.end()) range = found->second;
    if (score <= range.least || score > range.most) return score <= range.least;
    if (!watch.Going()) return std::nullopt;

    bool reached = false;
    for (const Cell cell : position.LegalMoves()) {
      Position next = position;
      TryMove(next, cell);
      const std::optional<bool> held = AtLeast(next, 1 - score, watch);
      if (!held) return std::nullopt;
      reached = !*held;
      if (reached) break;
    }
    // While the table doubles, it has up to four slots for each entry.
    if (4 * known_.size() * (sizeof key + sizeof range) > most_bytes_) known_.clear();
    known_[key] = reached ? ScoreRange{score, range.most} : ScoreRange{range.least, score - 1};
    return reached;
  }

  int NextQuestion(ScoreRange range) const override {
    return range.has_value() ? range.least + (range.most - range.least + 1) / 2 : 1;
  }

 private:
  const uint64_t most_bytes_;
  absl::flat_hash_map<std::pair<AnyStones, Mark>, ScoreRange> known_;
};

}  // namespace

std::unique_ptr<Searcher> NewPlainSearch(uint64_t most_bytes) {
  return std::make_unique<PlainSearch>(most_bytes);
}

}  // namespace noughts::internal
