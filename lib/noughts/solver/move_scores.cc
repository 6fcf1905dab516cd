#include "noughts/solver/move_scores.h"

#include <algorithm>
#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

// Calls attempt(index, watch) for each index until it has said true of all, or until `enough`.
void TakeTurns(size_t count, Watch& watch, absl::FunctionRef<bool(size_t, Watch&)> attempt,
               absl::FunctionRef<bool()> enough) {
  constexpr double kFirstTurnSeconds = 0.01;
  std::vector<bool> done(count);
  size_t open = count;
  for (double seconds = kFirstTurnSeconds; open > 0; seconds *= 3) {
    for (size_t i = 0; i < count; ++i) {
      if (done[i]) continue;
      if (enough() || !watch.Going()) return;
      Watch turn = open == 1 ? watch : watch.AtMost(seconds);
      done[i] = attempt(i, turn);
      open -= done[i] ? 1 : 0;
    }
  }
}

}  // namespace

MoveScores::MoveScores(Scored position, std::vector<Cell> moves)
    : own_(std::move(position)), moves_(std::move(moves)) {
  after_.reserve(moves_.size());
  for (const Cell cell : moves_) after_.emplace_back(*own_.position.Play(cell));
  Share();
}

void MoveScores::Share() {
  if (after_.empty()) return;
  ScoreRange best = {-kMaxCells, -kMaxCells};
  for (const Scored& next : after_)
    best = {std::max(best.least, -next.range.most), std::max(best.most, -next.range.least)};
  Intersect(own_.position, best, own_.range);
  for (Scored& next : after_) Intersect(next.position, {-own_.range.most, kMaxCells}, next.range);
}

absl::Status MoveScores::LookUp(ScoreFinder& finder) {
  std::vector<Scored*> all = PointersTo(after_);
  all.push_back(&own_);
  NOUGHTS_RETURN_IF_ERROR(finder.LookUp(all));
  Share();
  return absl::OkStatus();
}

void MoveScores::SearchValue(Search& search, Watch& watch) {
  search.Narrow(own_.position, false, watch, own_.range);
  Share();
}

void MoveScores::SearchMoves(bool distances, Search& search, Watch& watch) {
  const auto attempt = [&](size_t i, Watch& turn) {
    if (i == 0 && !distances) return true;
    Scored& each = i == 0 ? own_ : after_[i - 1];
    search.Narrow(each.position, distances, turn, each.range);
    Share();
    return distances ? each.range.exact() : each.range.has_value();
  };
  TakeTurns(after_.size() + 1, watch, attempt, [] { return false; });
}

// One that scores at least that much. If the position's score is exact, it is the first of them
// that the time allows, so that the choice does not depend on the machine.
std::optional<size_t> MoveScores::SearchMoveOf(int score, Search& search, Watch& watch) {
  const auto reaches = [&](const Scored& next) { return -next.range.most >= score; };
  const auto may_reach = [&](const Scored& next) { return -next.range.least >= score; };
  const auto attempt = [&](size_t i, Watch& turn) {
    search.Compare(after_[i].position, 1 - score, turn, after_[i].range);
    return reaches(after_[i]) || !may_reach(after_[i]);
  };
  TakeTurns(after_.size(), watch, attempt, [&] {
    if (!own_.range.exact()) return std::ranges::any_of(after_, reaches);
    const auto first = std::ranges::find_if(after_, may_reach);
    return first == after_.end() || reaches(*first);
  });
  const auto found = std::ranges::find_if(after_, reaches);
  if (found == after_.end()) return std::nullopt;
  return found - after_.begin();
}

std::optional<size_t> MoveScores::SearchBestMove(Search& search, Watch& watch) {
  if (!own_.range.has_value()) return std::nullopt;
  Watch for_score = watch.Share(0.5);
  search.Narrow(own_.position, true, for_score, own_.range);
  Share();
  if (!own_.range.exact() && own_.range.most < 0) return SearchSafeMove(search, watch);
  Watch for_best = watch.Share(0.7);
  if (const std::optional<size_t> best = SearchMoveOf(own_.range.least, search, for_best))
    return best;
  if (own_.range.most < 0) return SearchSafeMove(search, watch);
  return SearchMoveOf(std::min(own_.range.least, 1), search, watch);
}

size_t MoveScores::SearchSafeMove(Search& search, Watch& watch) {
  // Each move is first tried against a quick loss, and then the likeliest gets the time.
  constexpr int kQuickPlies = 6;
  for (int plies = 1; plies <= kQuickPlies; ++plies) {
    const int quick = own_.position.game().cells() - own_.position.ply() - plies;
    const auto holds = [&](Scored& next) {
      Watch turn = watch.Share(0.1);
      search.Compare(next.position, quick, turn, next.range);
      return next.range.least < quick;
    };
    if (quick < 1 || std::ranges::none_of(after_, holds)) break;
  }
  for (size_t i = 0; i < after_.size(); ++i) {
    Watch turn = watch.Share(0.5);
    search.Compare(after_[i].position, 1, turn, after_[i].range);
    if (after_[i].range.least < 1) return i;
  }
  Share();
  return std::ranges::min_element(after_, {}, [](const Scored& next) { return next.range.least; }) -
         after_.begin();
}

Analysis MoveScores::ToAnalysis(bool distances) const {
  const auto plies = [&](const Scored& each, int before) -> std::optional<int> {
    const std::optional<int> rest = PliesToEnd(each.position, each.range);
    return distances && rest ? std::optional(before + *rest) : std::nullopt;
  };
  Analysis analysis = {own_.value(), {}, plies(own_, 0)};
  for (size_t i = 0; i < after_.size(); ++i)
    analysis.moves.push_back({moves_[i], after_[i].value(), plies(after_[i], 1)});
  return analysis;
}

}  // namespace noughts::internal
