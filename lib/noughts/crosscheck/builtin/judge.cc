#include "noughts/crosscheck/builtin/judge.h"

#include <algorithm>
#include <utility>

#include "noughts/engine/dispatch.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {
namespace {

using Votes = std::array<uint64_t, 5>;  // By Outcome.

uint64_t& VotesFor(Votes& votes, Outcome outcome) { return votes[static_cast<size_t>(outcome)]; }

}  // namespace

Judge::Judge(const Game& game, std::span<const Checker> checkers,
             std::function<bool(size_t)> checked)
    : game_(game),
      checkers_(checkers),
      checked_(std::move(checked)),
      all_lines_(game),
      collector_(game, [this](const Cases&) { return CheckCases(); }),
      answers_(checkers.size()),
      scores_(checkers.size()) {}

bool Judge::CheckCases() {
  const size_t size = cases().size();
  std::array<uint8_t, Cases::kCapacity> reachable{};
  for (size_t i = 0; i < size; ++i) reachable[i] = cases().history(i).reachable() ? 1 : 0;
  const auto reachable_boards = static_cast<uint64_t>(std::ranges::count(reachable, 1));
  // The bits that any answer for a board has, and those that any lacks.
  std::array<uint8_t, Cases::kCapacity> set{};
  std::array<uint8_t, Cases::kCapacity> clear{};
  for (size_t c = 0; c < checkers_.size(); ++c) {
    const std::span<Outcome> answers = std::span(answers_[c]).first(size);
    checkers_[c].check(cases(), answers);
    const uint8_t always = checkers_[c].needs_moves ? 0 : 1;
    for (size_t i = 0; i < size; ++i) {
      const uint8_t counts = -(reachable[i] | always);
      set[i] |= static_cast<uint8_t>(answers[i]) & counts;
      clear[i] |= ~static_cast<uint8_t>(answers[i]) & counts;
    }
    const auto votes = [&](Outcome outcome) {
      uint16_t count = 0;
      for (size_t i = 0; i < size; ++i)
        count += static_cast<uint8_t>(answers[i] == outcome) & reachable[i];
      return count;
    };
    scores_[c].boards += checkers_[c].needs_moves ? reachable_boards : size;
    scores_[c].reachable += {votes(Outcome::kXWins), votes(Outcome::kOWins), votes(Outcome::kDraw),
                             votes(Outcome::kInProgress)};
  }
  for (size_t i = 0; i < size; ++i) {
    if ((set[i] & clear[i]) != 0) Arbitrate(i);
  }
  boards_ += size;
  return checked_(size);
}

void Judge::Arbitrate(size_t i) {
  const History history = cases().history(i);
  const bool both = all_lines_.Find(cases().grid(i), lines_) == Outcome::kBoth;
  // What a checker must say if `outcome` is the truth.
  const auto due = [&](size_t c, Outcome outcome) {
    const bool names_one = outcome == Outcome::kBoth && both && checkers_[c].one_verdict;
    return names_one ? WinFor(lines_.front().player) : outcome;
  };
  const auto takes_part = [&](size_t c) {
    return history.reachable() || !checkers_[c].needs_moves;
  };
  const auto vote = [&](size_t c) {
    return answers_[c][i] == due(c, Outcome::kBoth) ? Outcome::kBoth : answers_[c][i];
  };

  Votes votes{};
  for (size_t c = 0; c < checkers_.size(); ++c) VotesFor(votes, vote(c)) += takes_part(c) ? 1 : 0;
  const uint64_t most = std::ranges::max(votes);
  size_t spokesman = 0;
  while (!takes_part(spokesman) || VotesFor(votes, vote(spokesman)) < most) ++spokesman;

  bool disputed = false;
  for (size_t c = 0; c < checkers_.size(); ++c) {
    const Outcome expected = due(c, vote(spokesman));
    if (!takes_part(c) || answers_[c][i] == expected) continue;
    const AnyStones stones = WithWords(game_.cells(), [&](auto words) {
      return AnyStones::From(cases().stones<Bitboard<words>>(i));
    });
    Record({c, expected, answers_[c][i]}, {1, {stones.all().count(), stones, history.first}});
    disputed = true;
  }
  disagreements_ += disputed ? 1 : 0;
}

void Judge::Record(const Mistake& mistake, const Failures& failures) {
  Failures& known = failures_.try_emplace(mistake, Failures{0, failures.smallest}).first->second;
  known.count += failures.count;
  known.smallest = std::min(known.smallest, failures.smallest);
}

void Judge::Absorb(Judge& other) {
  other.collector_.Flush();
  boards_ += other.boards_;
  disagreements_ += other.disagreements_;
  for (size_t c = 0; c < scores_.size(); ++c) {
    scores_[c].boards += other.scores_[c].boards;
    scores_[c].reachable += other.scores_[c].reachable;
  }
  for (const auto& [mistake, failures] : other.failures_) Record(mistake, failures);
}

void Judge::Conclude(Verification& result) {
  collector_.Flush();
  result.boards = boards_;
  result.disagreements = disagreements_;
  for (size_t c = 0; c < checkers_.size(); ++c) {
    Tally reachable = scores_[c].reachable;
    reachable = WinnersOf(game_, reachable);
    result.checkers.push_back({checkers_[c].name, scores_[c].boards, 0, reachable});
  }

  std::vector<std::pair<Mistake, Failures>> ordered(failures_.begin(), failures_.end());
  std::ranges::stable_sort(ordered, {}, [](const auto& entry) { return entry.second.smallest; });
  for (const auto& [mistake, failures] : ordered) {
    const auto [c, expected, got] = mistake;
    const Example& example = failures.smallest;
    std::optional<std::vector<Cell>> moves;
    if (example.first != Mark::kEmpty) {
      moves = WithRules(game_, [&]<typename R>(R rules) {
        return MovesTo(rules, Stones<BitsOf<R>>::From(example.stones), example.first);
      });
    }
    result.checkers[c].disagreements += failures.count;
    result.findings.push_back({checkers_[c].name, failures.count, BoardOf(game_, example.stones),
                               std::move(moves), WinnerOf(game_, expected), WinnerOf(game_, got)});
  }
}

}  // namespace noughts::internal
