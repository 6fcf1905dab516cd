#include "noughts/crosscheck/diagnose/answer_map.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace noughts::internal {
namespace {

// The kinds of call that the plain boards make. In the last two, it was asked about the loser.
enum Occasion : uint8_t { kSparse, kCrowded, kDrawn, kXWon, kOWon, kOLost, kXLost, kOccasions };

using Occasions = std::array<int, kOccasions>;

Mark AskedAbout(const CheckerTraits& traits, const Questions& questions, size_t i, size_t call) {
  if (!traits.per_player) return Mark::kEmpty;
  if (!traits.needs_moves) return call == 0 ? Mark::kX : Mark::kO;
  const int last = questions.truth(i).last_move;
  return last != kNoCell && questions.cells(i)[last] == 'O' ? Mark::kO : Mark::kX;
}

Occasion OccasionOf(const Questions& questions, size_t i, Mark asked) {
  switch (ExpectedOf(questions, i)) {
    case Outcome::kXWins:
      return asked == Mark::kO ? kOLost : kXWon;
    case Outcome::kOWins:
      return asked == Mark::kX ? kXLost : kOWon;
    case Outcome::kDraw:
      return kDrawn;
    default:
      return std::ranges::count(questions.cells(i), '.') <= 2 ? kCrowded : kSparse;
  }
}

// What a word means, given how often it came on each occasion. Sparse boards count for least, as a
// checker that takes an empty line for a win goes wrong on them.
Said Infer(Said alone, const Occasions& seen, const Occasions& all, bool may_invert) {
  std::array<double, kOccasions> share{};
  for (int i = 0; i < kOccasions; ++i) share[i] = all[i] == 0 ? 0 : 1.0 * seen[i] / all[i];
  if (all[kCrowded] == 0) share[kCrowded] = share[kSparse];
  const double top = *std::max_element(share.begin() + kCrowded, share.end());
  const auto on = [&](Occasion occasion) { return top > 0 && share[occasion] * 2 >= top; };
  const bool only_draws = on(kDrawn) && seen[kDrawn] == all[kDrawn] && !on(kXWon) && !on(kOWon) &&
                          seen[kCrowded] + seen[kSparse] == 0;
  if (only_draws) return Said::kDraw;
  if (alone == Said::kSomeone) return may_invert && on(kCrowded) ? Said::kNothing : alone;
  if (alone == Said::kNothing)
    return may_invert && !on(kCrowded) && on(kXWon) ? Said::kSomeone : alone;
  if (top == 0 || on(kCrowded) || (seen[kSparse] > 0 && (top < 0.6 || share[kSparse] > top)))
    return Said::kNothing;
  if (on(kXWon) && on(kOWon)) return Said::kSomeone;
  if (on(kXWon) || on(kOWon)) return on(kXWon) ? Said::kX : Said::kO;
  if (on(kXLost) || on(kOLost)) return Said::kOther;
  return Said::kDraw;
}

bool IsNumeral(absl::string_view text) {
  double number = 0;
  return absl::SimpleAtod(text, &number);
}

// Whether it is an exception that a board of another shape or with other symbols cannot explain.
bool IsMistakeInCode(absl::string_view answer) {
  return absl::ConsumePrefix(&answer, absl::string_view(&kRaised, 1)) &&
         std::ranges::any_of(std::array{"ReferenceError", "NameError", "UnboundLocalError",
                                        "TypeError: Assignment to const"},
                             [&](const char* kind) { return absl::StartsWith(answer, kind); });
}

bool IsWin(Outcome outcome) { return outcome == Outcome::kXWins || outcome == Outcome::kOWins; }

Said SaidFor(Outcome win) { return win == Outcome::kXWins ? Said::kX : Said::kO; }

}  // namespace

AnswerMap::AnswerMap(const Questions& plain, std::span<const AnswerTable::Id> answers,
                     const AnswerTable& table, CheckerTraits traits)
    : table_(&table), traits_(std::move(traits)) {
  LearnWords(plain, answers);
  KeepSwaps(answers);
  LearnClaim(plain, answers);
}

Said AnswerMap::FirstReading(AnswerTable::Id id) const {
  const std::string& text = (*table_)[id];
  const Said said = ReadAnswer(text);
  if (said != Said::kUnknown || IsNumeral(text)) return said;
  const auto names = [&](size_t player) {
    return HasPhrase(SpacedWords(text), traits_.colours[player].c_str());
  };
  if (names(0) != names(1))
    return names(0) != HasPhrase(SpacedWords(text), "lose,loses,lost") ? Said::kX : Said::kO;
  // Symbols of its own, alone or in a sentence.
  for (const absl::string_view word : absl::StrSplit(text, absl::ByAnyChar(" |=!:"))) {
    if (IsNumeral(word) && (word != "0" || traits_.symbols[0] != "X")) continue;
    if (word == traits_.symbols[0]) return Said::kX;
    if (word == traits_.symbols[1]) return Said::kO;
  }
  return said;
}

void AnswerMap::LearnWords(const Questions& plain, std::span<const AnswerTable::Id> answers) {
  std::map<AnswerTable::Id, Occasions> seen;
  Occasions all{};
  for (size_t at = 0; at < answers.size(); ++at) {
    const size_t i = at / traits_.calls();
    const Occasion occasion =
        OccasionOf(plain, i, AskedAbout(traits_, plain, i, at % traits_.calls()));
    ++seen[answers[at]][occasion];
    ++all[occasion];
  }
  for (const auto& [id, occasions] : seen) {
    const Said alone = Meaning(id);
    const std::string& text = (*table_)[id];
    const bool open = alone == Said::kUnknown ? traits_.own_words || IsNumeral(text)
                                              : alone == Said::kNothing || alone == Said::kSomeone;
    if (open) meanings_[id] = Infer(alone, occasions, all, traits_.may_invert);
    if (meanings_[id] != alone) learnt_.push_back(id);
  }
}

// To answer with the other player's number is to swap the players, and is no way of speaking.
void AnswerMap::KeepSwaps(std::span<const AnswerTable::Id> answers) {
  std::array<std::set<AnswerTable::Id>, 2> crossed;
  for (const AnswerTable::Id id : answers) {
    const std::vector<absl::string_view> words =
        absl::StrSplit((*table_)[id], absl::ByAnyChar(" |=!:."));
    const auto names = [&](size_t player) {
      return std::ranges::count(words, traits_.symbols[player]) > 0;
    };
    if (names(0) != names(1) && Meaning(id) == (names(0) ? Said::kO : Said::kX) &&
        ReadAnswer((*table_)[id]) == Said::kUnknown)
      crossed[names(0) ? 0 : 1].insert(id);
  }
  swaps_symbols_ = !crossed[0].empty() && !crossed[1].empty();
  for (size_t player = 0; player < 2 && swaps_symbols_; ++player) {
    for (const AnswerTable::Id id : crossed[player])
      meanings_[id] = player == 0 ? Said::kX : Said::kO;
  }
}

void AnswerMap::LearnClaim(const Questions& plain, std::span<const AnswerTable::Id> answers) {
  int named = 0;
  int unnamed = 0;
  int draws_over = 0;
  int draws = 0;
  bool tells_crowded = false;
  bool tells_other = false;
  bool has_crowded = false;
  for (size_t i = 0; i < plain.size(); ++i) {
    const Said said = Read(plain, answers, i);
    const Outcome expected = ExpectedOf(plain, i);
    const bool over = said == Said::kSomeone || said == Said::kBoth;
    named += IsWin(expected) && (said == Said::kX || said == Said::kO) ? 1 : 0;
    unnamed += IsWin(expected) && over ? 1 : 0;
    // Height used for width often raises an exception wherever no win comes first.
    const bool oblong = plain.game().rows() != plain.game().cols() && said == Said::kException;
    const bool crowded = OccasionOf(plain, i, Mark::kEmpty) == kCrowded;
    has_crowded |= crowded;
    const bool mistake =
        std::ranges::any_of(answers.subspan(i * traits_.calls(), traits_.calls()),
                            [&](AnswerTable::Id id) { return IsMistakeInCode((*table_)[id]); });
    (crowded ? tells_crowded : tells_other) |=
        !IsWin(expected) && (said == Said::kNothing || said == Said::kDraw || oblong || mistake);
    if (expected != Outcome::kDraw) continue;
    ++draws;
    draws_over += over ? 1 : 0;
    draws_ |= said == Said::kDraw;
  }
  names_winner_ = named >= unnamed;
  over_when_full_ = draws > 0 && draws_over == draws && (!names_winner_ || traits_.per_player);
  draws_ |= over_when_full_;
  sees_wins_ = named + unnamed > 0 && (has_crowded ? tells_crowded : tells_other);
  // Answers that differ from board to board can be learnt by heart, and mean nothing.
  constexpr int kMostWordsForNoWin = 4;
  sees_wins_ &= std::ranges::count_if(learnt_, [&](AnswerTable::Id id) {
                  return Meaning(id) == Said::kNothing;
                }) <= kMostWordsForNoWin;
}

Fit AnswerMap::FitOn(const Questions& plain, std::span<const AnswerTable::Id> answers) {
  Fit fit = {.tried = true,
             .sees_wins = sees_wins_,
             .claims = (names_winner_ ? 1 : 0) + (draws_ ? 2 : 0),
             .swaps_symbols = swaps_symbols_};
  for (const AnswerTable::Id id : answers) {
    const Said said = FirstReading(id);
    fit.raises |= said == Said::kException;
    fit.says_won |= said == Said::kSomeone || said == Said::kX || said == Said::kO;
    fit.says_not_won |= said == Said::kNothing;
    fit.stops |= (*table_)[id] == "stops";
  }
  ByPlayer<int> swapped;
  std::array<int, 2> boards{};  // Without a winner, and with one.
  std::array<int, 2> accepted{};
  for (size_t i = 0; i < plain.size(); ++i) {
    const Said said = Read(plain, answers, i);
    const Outcome expected = ExpectedOf(plain, i);
    if (IsWin(expected) && said == SaidFor(WithPlayersSwapped(expected)))
      ++swapped[said == Said::kX ? Mark::kX : Mark::kO];
    fit.wins_seen +=
        IsWin(expected) && (said == Said::kX || said == Said::kO || said == Said::kSomeone) ? 1 : 0;
    ++boards[IsWin(expected) ? 1 : 0];
    accepted[IsWin(expected) ? 1 : 0] += Accepts(plain, i, said) ? 1 : 0;
  }
  const int swaps = 2 * std::min(swapped[Mark::kX], swapped[Mark::kO]);
  fit.swaps_players = swaps > 0;
  fit.right = accepted == boards;
  fit.wins = boards[1] == 0 ? 1 : 1.0 * (accepted[1] + swaps) / boards[1];
  // One that takes an empty line for a win has still understood the board.
  fit.others = boards[0] == 0 ? 1 : 1.0 * accepted[0] / boards[0];
  fit.share = fit.wins * (1 + fit.others) / 2;
  return fit;
}

Said AnswerMap::ReadByPlayer(const Questions& questions, std::span<const AnswerTable::Id> answers,
                             size_t i) {
  ByPlayer<bool> won;
  bool draw = false;
  for (size_t call = 0; call < traits_.calls(); ++call) {
    const Mark asked = AskedAbout(traits_, questions, i, call);
    const Said said = Meaning(answers[i * traits_.calls() + call]);
    if (said >= Said::kInvalid || said == Said::kBoth) return said;
    if (said == Said::kX || said == Said::kO) won[said == Said::kX ? Mark::kX : Mark::kO] = true;
    if (said == Said::kSomeone) won[asked] = true;
    if (said == Said::kOther) won[Opponent(asked)] = true;
    draw |= said == Said::kDraw;
  }
  // If it says so of both, it is not looking at the player.
  if (won[Mark::kX] && won[Mark::kO]) return Said::kSomeone;
  if (won[Mark::kX] || won[Mark::kO]) return won[Mark::kX] ? Said::kX : Said::kO;
  return draw ? Said::kDraw : Said::kNothing;
}

bool AnswerMap::Accepts(const Questions& questions, size_t i, Said said) const {
  const Outcome expected = ExpectedOf(questions, i);
  if (said == Said::kInvalid || said == Said::kException) return !questions.truth(i).reachable();
  if (expected == Outcome::kInProgress) return said == Said::kNothing;
  const bool over = said == Said::kSomeone || said == Said::kBoth;
  if (expected == Outcome::kBoth) return over || said == Said::kX || said == Said::kO;
  if (over && over_when_full_ && IsFull(questions.cells(i))) return true;
  if (expected == Outcome::kDraw) return said == Said::kDraw || (said == Said::kNothing && !draws_);
  return said == SaidFor(expected) || (over && !names_winner_);
}

std::string AnswerMap::Checked() const {
  if (over_when_full_) return "game over";
  if (!names_winner_) return "someone won";
  return draws_ ? "status" : "winner";
}

std::string AnswerMap::Explain(Said said, bool full) const {
  constexpr std::array<const char*, 10> kNames = {
      "in progress",          "X wins",  "O wins",       "both",          "draw", "someone won",
      "the other player won", "invalid", "an exception", "not understood"};
  if (said == Said::kNothing && full && !draws_) return "no winner";
  if (said == Said::kSomeone && over_when_full_) return "game over";
  return kNames[static_cast<size_t>(said)];
}

std::string AnswerMap::LearntWords() {
  constexpr size_t kMostShown = 8;
  std::vector<std::string> parts;
  for (const AnswerTable::Id id : std::span(learnt_).first(std::min(learnt_.size(), kMostShown))) {
    const Said said = Meaning(id);
    parts.push_back(absl::StrCat("'", (*table_)[id], "' is ", Explain(said, true)));
  }
  return absl::StrJoin(parts, "; ");
}

}  // namespace noughts::internal
