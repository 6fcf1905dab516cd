#include "noughts/solver/move_scores.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "noughts/base/clock.h"
#include "noughts/base/status_macros.h"
#include "noughts/search/turns.h"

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
  // If the second player could win after some first move, the first could win without it.
  if (own_.range.most > 0 || MayWin(own_.position)[Opponent(own_.position.to_move())]) return;
  for (Scored& next : after_) Intersect(next.position, {-kMaxCells, 0}, next.range);
}

absl::Status MoveScores::LookUp(ScoreFinder& finder) {
  std::vector<Scored*> all = PointersTo(after_);
  all.push_back(&own_);
  NOUGHTS_RETURN_IF_ERROR(finder.LookUp(all));
  Share();
  return absl::OkStatus();
}

void MoveScores::RecallMove(const Search& search) {
  if (const std::optional<Search::KnownMove> known = search.MoveFor(own_.position)) {
    Scored& next = after_[std::ranges::find(moves_, known->cell) - moves_.begin()];
    Intersect(next.position, {-kMaxCells, -known->score}, next.range);
  }
  Share();
}

void MoveScores::SearchValue(Search& search, Watch& watch) {
  search.Narrow(own_.position, false, watch, own_.range);
  RecallMove(search);
}

int MoveScores::CountOpen(bool exact) const {
  const auto open = [&](const Scored& each) { return !each.Knows(exact); };
  return static_cast<int>(std::ranges::count_if(after_, open)) + (open(own_) ? 1 : 0);
}

void MoveScores::SearchMoves(bool distances, Search& search, Watch& watch) {
  constexpr double kFirstTurnSeconds = 0.001;
  constexpr double kShareForDistance = 0.125;
  // A round has a turn for each value, the position's own first, and then one for each distance.
  const size_t count = after_.size() + 1;
  for (int open = CountOpen(distances); open > 0; ++turn_, turn_used_ = 0) {
    const bool exact = turn_ / count % 2 == 1;
    Scored& each = turn_ % count == 0 ? own_ : after_[turn_ % count - 1];
    if ((exact && (!distances || !each.Knows(false))) || each.Knows(exact)) continue;
    // The position's own value gets as much time as all its moves together.
    const int values_open = CountOpen(false);
    const double share = exact            ? (values_open > 0 ? kShareForDistance : 1)
                         : &each == &own_ ? values_open
                                          : 1;
    const size_t round = turn_ / count / 2;
    const double seconds = share * kFirstTurnSeconds * std::pow(3, round);
    Watch turn = open == 1 ? watch : watch.AtMost(seconds - turn_used_);
    const auto start = std::chrono::steady_clock::now();
    search.Narrow(each.position, exact, turn, each.range);
    turn_used_ += SecondsSince(start);
    RecallMove(search);
    if (own_.range.least > 0 && !KeepingMove()) SearchKeepingMove(search, watch);
    if (!watch.Going()) return;
    open = CountOpen(distances);
  }
}

void MoveScores::SearchPlayed(std::span<const Cell> played, Search& search, Watch& watch) {
  // A move that wins, or a position that is lost, settles the other too.
  const auto attempt = [&](size_t i, Watch& turn) {
    Scored& each =
        i == played.size() ? own_ : after_[std::ranges::find(moves_, played[i]) - moves_.begin()];
    search.Narrow(each.position, false, turn, each.range);
    RecallMove(search);
    return each.range.has_value();
  };
  TakeTurns(played.size() + 1, watch, attempt, [] { return false; });
}

std::optional<size_t> MoveScores::KeepingMove() const {
  const auto found = std::ranges::find(after_, own_.value(), &Scored::value);
  return found == after_.end() ? std::nullopt : std::optional<size_t>(found - after_.begin());
}

std::optional<size_t> MoveScores::SearchKeepingMove(Search& search, Watch& watch) {
  RecallMove(search);
  const int score = std::min(own_.range.least, 1);
  const auto attempt = [&](size_t i, Watch& turn) {
    search.Compare(after_[i].position, 1 - score, turn, after_[i].range);
    return after_[i].range.least >= 1 - score || after_[i].range.most < 1 - score;
  };
  // The search that found the value has most likely kept the answer for one of them.
  for (size_t i = 0; i < after_.size() && !KeepingMove(); ++i) {
    Watch glance = watch.AtMost(0);
    attempt(i, glance);
  }
  TakeTurns(after_.size(), watch, attempt, [&] { return KeepingMove().has_value(); });
  return KeepingMove();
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
  // On a large board, a distance is found at once or not at all.
  constexpr double kSecondsForShortWin = 0.02;
  RecallMove(search);
  Watch for_score =
      search.relies_on_threats() ? watch.AtMost(kSecondsForShortWin) : watch.Share(0.5);
  search.Narrow(own_.position, true, for_score, own_.range);
  RecallMove(search);
  if (own_.range.exact() || (own_.range.most >= 0 && !search.relies_on_threats())) {
    Watch for_best =
        search.relies_on_threats() ? watch.AtMost(5 * kSecondsForShortWin) : watch.Share(0.7);
    if (const std::optional<size_t> best = SearchMoveOf(own_.range.least, search, for_best))
      return best;
  }
  if (own_.range.most < 0) return SearchSafeMove(search, watch);
  return SearchKeepingMove(search, watch);
}

size_t MoveScores::SearchSafeMove(Search& search, Watch& watch) {
  if (const std::optional<Cell> guided = search.GuidedMove(own_.position, watch))
    return std::ranges::find(moves_, *guided) - moves_.begin();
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
