#include "noughts/foreign/conventions/choose.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace noughts::internal {
namespace {

bool HaveSameMarks(const RatedConvention& a, const RatedConvention& b) {
  return std::ranges::equal(std::span(a.convention.symbols).first(2),
                            std::span(b.convention.symbols).first(2));
}

bool HasTextMarks(const RatedConvention& each) { return IsTextSymbol(each.convention.symbols[0]); }

// Whether the marks differ only as 'x' does from 'X', or '0' from 'O'.
bool HaveLikeMarks(const RatedConvention& a, const RatedConvention& b) {
  const auto key = [](const RatedConvention& each) {
    const CellSymbols& symbols = each.convention.symbols;
    return absl::StrReplaceAll(absl::AsciiStrToUpper(symbols[0] + symbols[1]), {{"0", "O"}});
  };
  return HasTextMarks(a) && key(a) == key(b);
}

// `3 - cell` swaps 1 and 2. Under 1 and -1 it would give 2 and 4, which could be learnt as words.
void KeepSwapsInSight(std::vector<RatedConvention>& rated) {
  const auto first = std::ranges::find_if(rated, [](auto& each) { return each.fit.sees_wins; });
  const auto swapping = std::ranges::find_if(
      rated, [](auto& each) { return each.fit.sees_wins && each.fit.swaps_symbols; });
  if (swapping == rated.end() ||
      (swapping->marks < first->marks && first->marks >= Support::kCompared))
    return;
  std::erase_if(rated, [shown = *swapping](auto& each) { return !HaveSameMarks(each, shown); });
}

// Of those that see wins and pass the test, the first that no other beats on every kind of board.
template <typename Test>
const RatedConvention* BestWhere(const std::vector<RatedConvention>& rated, const Test& test) {
  const RatedConvention* best = nullptr;
  for (const RatedConvention& each : rated) {
    if (each.fit.sees_wins && test(each) && (best == nullptr || each.fit.Beats(best->fit)))
      best = &each;
  }
  return best;
}

// The best supported under which it sees wins.
const RatedConvention* BestSupported(const std::vector<RatedConvention>& rated) {
  const RatedConvention* best = nullptr;
  const RatedConvention* lead = nullptr;  // The first with its marks.
  for (const RatedConvention& each : rated) {
    if (!each.fit.sees_wins || each.empty < Support::kUsual ||
        (lead != nullptr && HaveSameMarks(each, *lead)))
      continue;
    if (best != nullptr && (each.marks < best->marks || best->fit.share >= kGoodFit)) break;
    lead = &each;
    // Where the source says little of the empty cell, any that the checker is right on is its own.
    const RatedConvention* with_marks = BestWhere(rated, [&](const RatedConvention& other) {
      return HaveSameMarks(other, each) &&
             other.empty >= (each.empty >= Support::kCompared ? each.empty : Support::kUsual);
    });
    // Under other marks, a faulty checker may do a little better by chance.
    constexpr double kClearLead = 0.25;
    const Fit& fit = with_marks->fit;
    if (best == nullptr ||
        (fit.Beats(best->fit) && fit.share >= std::min(kGoodFit, best->fit.share + kClearLead)))
      best = with_marks;
  }
  return best != nullptr ? best
                         : BestWhere(rated, [](auto& each) { return each.fit.share >= kGoodFit; });
}

// Whether the source says so clearly for `chosen` that `other` is not how the file is used.
bool RulesOut(const RatedConvention& chosen, const RatedConvention& other) {
  if (other.empty == Support::kNone ||
      (other.empty == Support::kPossible && chosen.empty >= Support::kCompared))
    return true;
  if (other.marks < chosen.marks) {
    // The letters that it compares may be those of its own answers.
    const bool letters =
        HaveLikeMarks(chosen, other) || (HasTextMarks(chosen) && chosen.fit.share >= kGoodFit);
    return chosen.marks == Support::kWritten || (chosen.marks == Support::kCompared && letters);
  }
  return other.empty < chosen.empty && chosen.empty == Support::kWritten;
}

// Whether the file writes `other`'s symbols to its board, as well as or in place of those chosen.
bool IsWrittenToo(const RatedConvention& chosen, const RatedConvention& other) {
  if (HaveSameMarks(chosen, other))
    return other.empty == Support::kWritten && other.convention != chosen.convention;
  // Before the board is passed, it may be turned into numbers.
  const bool same_board = HasTextMarks(chosen) == HasTextMarks(other) ||
                          (!chosen.convention.Uses("board") && chosen.marks < Support::kWritten);
  return other.marks == Support::kWritten && same_board &&
         other.convention.symbols[2] == chosen.convention.symbols[2];
}

}  // namespace

Choice ChooseSymbols(std::vector<RatedConvention> rated) {
  KeepSwapsInSight(rated);
  const RatedConvention* chosen = BestSupported(rated);
  if (chosen == nullptr) return {};
  // A file that writes 'X' and tests for 'x' never sees a win.
  if (rated[0].marks == Support::kWritten && chosen->marks < Support::kWritten &&
      HaveLikeMarks(rated[0], *chosen)) {
    chosen = rated.data();
    rated[0].fit.sees_wins = true;
  }

  Choice choice = {*chosen};
  for (const RatedConvention& each : rated) {
    if (each.empty == Support::kNone && chosen->empty == Support::kWritten) continue;
    if (IsWrittenToo(*chosen, each) || (&each != chosen && each.fit.perfect()))
      choice.rivals.push_back({each.convention, !RulesOut(*chosen, each), each.fit.perfect()});
  }
  // Which of two numbers or words is X's is a guess, unless their names tell.
  const bool lettered = absl::AsciiStrToUpper(chosen->convention.TraitsFor("").symbols[0]) == "X";
  if (chosen->fit.swaps_players && !lettered && !chosen->named) {
    Convention mirrored = chosen->convention;
    std::swap(mirrored.symbols[0], mirrored.symbols[1]);
    choice.rivals.insert(choice.rivals.begin(), {mirrored, true, true});
  }
  return choice;
}

}  // namespace noughts::internal
