#include "noughts/crosscheck/engines/verify_engine.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "noughts/base/machine.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

class EngineVerifier {
 public:
  EngineVerifier(const Game& game, EngineUnderTest& engine, const Resources& resources)
      : engine_(engine), resources_(resources), progress_(resources, "verify", 0), verdict_{game} {}

  absl::StatusOr<EngineVerdict> Run(const EngineOptions& options) {
    NOUGHTS_RETURN_IF_ERROR(AskByLength(options.exhaustive));
    // An engine's state may depend on the order of the moves, so other orders follow even a whole
    // pass.
    if (!IsShortest()) {
      const Game& game = verdict_.game;
      NOUGHTS_RETURN_IF_ERROR(Ask(GamesOfEachLine(game, options.seed)));
      NOUGHTS_RETURN_IF_ERROR(
          AskEachStage(RandomMoveLists(game, options.random_games, options.seed)));
      NOUGHTS_RETURN_IF_ERROR(
          AskEachStage(LongMoveLists(game, options.random_games / 10, options.seed)));
      NOUGHTS_RETURN_IF_ERROR(Shrink());
    }
    return verdict_;
  }

 private:
  size_t FoundLength() const {
    return verdict_.finding ? verdict_.finding->moves.size() : SIZE_MAX;
  }
  bool IsShortest() const { return std::cmp_less_equal(FoundLength(), verdict_.whole_length + 1); }

  // Past the first limit it asks only about the games that are over, which are few.
  absl::Status AskByLength(bool exhaustive) {
    constexpr uint64_t kMostAsked = 200'000;
    constexpr uint64_t kMostListed = 4'000'000;
    const uint64_t bytes_each = 100 + 2 * static_cast<uint64_t>(verdict_.game.cells());
    NOUGHTS_RETURN_IF_ERROR(Ask({{}}));
    GamesByLength games(verdict_.game);
    bool whole = true;
    for (int length = 0; !verdict_.finding; ++length) {
      if (whole) verdict_.whole_length = length;
      const uint64_t count = games.NextCount();
      verdict_.exhaustive = whole && count == 0;
      if (exhaustive)
        NOUGHTS_RETURN_IF_ERROR(
            RequireMemory(resources_, count * bytes_each, "an exhaustive test"));
      whole = whole && (exhaustive || count <= kMostAsked);
      if (count == 0 ||
          (!whole && (count > kMostListed || count * bytes_each > MemoryLimit(resources_))))
        break;
      NOUGHTS_RETURN_IF_ERROR(Ask(games.Next(!whole)));
    }
    return absl::OkStatus();
  }

  // Each game after each of its moves.
  absl::Status AskEachStage(const std::vector<MoveList>& games) {
    std::vector<MoveList> stages;
    for (const MoveList& moves : games) {
      for (size_t length = 1; length <= moves.size(); ++length)
        stages.emplace_back(moves.begin(), moves.begin() + length);
      if (stages.size() >= kAtOnce) NOUGHTS_RETURN_IF_ERROR(Ask(std::exchange(stages, {})));
    }
    return Ask(std::move(stages));
  }

  // Leaves out one or two moves, for as long as it still goes wrong.
  absl::Status Shrink() {
    for (size_t before = SIZE_MAX; verdict_.finding && FoundLength() < before && !IsShortest();) {
      const MoveList moves = verdict_.finding->moves;
      before = moves.size();
      std::vector<MoveList> shorter;
      for (size_t last = 0; last < moves.size(); ++last) {
        for (size_t first = 0; first <= last; ++first) {
          MoveList rest = moves;
          rest.erase(rest.begin() + last);
          if (first < last) rest.erase(rest.begin() + first);
          if (PositionAfter(verdict_.game, rest)) shorter.push_back(std::move(rest));
        }
      }
      NOUGHTS_RETURN_IF_ERROR(Ask(std::move(shorter)));
    }
    return absl::OkStatus();
  }

  // It asks about those that are shorter than any finding so far, the shortest first.
  absl::Status Ask(std::vector<MoveList> games) {
    std::erase_if(games, [&](const MoveList& moves) { return moves.size() >= FoundLength(); });
    std::ranges::stable_sort(games, {}, &MoveList::size);
    for (size_t at = 0; at < games.size(); at += kAtOnce) {
      const auto some = std::span(games).subspan(at, std::min(kAtOnce, games.size() - at));
      NOUGHTS_ASSIGN_OR_RETURN(std::vector<EngineAnswer> got, engine_.Ask(some));
      NOUGHTS_ASSIGN_OR_RETURN(const std::vector<EngineAnswer> expected, ours_->Ask(some));
      if (!progress_.Advance(1)) return progress_.status();
      for (size_t i = 0; i < some.size(); ++i) {
        if (i == got.size()) return absl::InternalError("the engine gives too few answers");
        ++verdict_.games;
        std::ranges::sort(got[i].moves);
        if (got[i].problem.empty() && got[i].status == expected[i].status &&
            got[i].moves == expected[i].moves)
          continue;
        verdict_.finding = {some[i], expected[i], got[i]};
        return absl::OkStatus();
      }
    }
    return absl::OkStatus();
  }

  static constexpr size_t kAtOnce = 1 << 15;

  EngineUnderTest& engine_;
  const Resources& resources_;
  Progress progress_;
  EngineVerdict verdict_;
  const std::shared_ptr<EngineUnderTest> ours_ = OurEngine(verdict_.game);
};

}  // namespace

absl::StatusOr<EngineVerdict> VerifyEngine(const Game& game, EngineUnderTest& engine,
                                           const EngineOptions& options,
                                           const Resources& resources) {
  return EngineVerifier(game, engine, resources).Run(options);
}

}  // namespace noughts::internal
