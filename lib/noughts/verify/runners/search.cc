#include "noughts/verify/runners/search.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/verify/boards/plain_boards.h"
#include "noughts/verify/diagnose/answer_map.h"
#include "noughts/verify/runners/guesses.h"

namespace noughts::internal {
namespace {

struct Scored {
  Convention convention;
  double score = 0;  // Zero unless it sees wins.
  double win_score = 0;
  bool swaps_symbols = false;

  bool perfect() const { return score >= 1; }
};

constexpr double kPoorScore = 0.5;
constexpr double kGoodScore = 0.75;

// A string's cells are one character each.
bool IsPossible(const Convention& convention) {
  return (convention.shape != "string" && convention.shape != "rows") ||
         std::ranges::all_of(convention.symbols, [](const std::string& symbol) {
           return symbol.size() == 1 || (symbol.size() == 3 && symbol[0] == '\'') ||
                  symbol.size() > 6;
         });
}

bool IsBlank(const std::string& symbol) {
  return symbol.size() <= 3 && symbol.front() == '\'' &&
         symbol.find_first_not_of("' .-_") == std::string::npos;
}

// Under marks that it does not test for, a checker's faulty part may never run. So, for each call
// and shape, other marks than the first that serve must do far better, as by a player's worth of
// wins.
void HoldToFirstMarks(std::vector<Scored>& rated) {
  constexpr double kFarBetter = 0.3;
  const Scored* first = nullptr;
  double first_score = 0;
  for (Scored& each : rated) {
    Convention alike = each.convention;
    if (first != nullptr) alike.symbols = first->convention.symbols;
    if (first == nullptr || alike != first->convention) {
      first = each.score > 0 ? &each : nullptr;
      first_score = each.score;
    } else if (std::ranges::equal(std::span(alike.symbols).first(2),
                                  std::span(each.convention.symbols).first(2))) {
      first_score = std::max(first_score, each.score);
    } else if (first_score < 1 && each.win_score < first->win_score + kFarBetter) {
      each.score = std::min(each.score, first_score);
    }
  }
}

// `3 - cell` swaps 1 and 2. Under 1 and -1 it would give 2 and 4, which could be learnt as words.
void HoldToSwaps(std::vector<Scored>& rated) {
  for (const Scored& swapping : rated) {
    for (Scored& each : std::span(rated).first(swapping.swaps_symbols ? rated.size() : 0)) {
      Convention alike = each.convention;
      alike.symbols = swapping.convention.symbols;
      if (alike == swapping.convention && !each.swaps_symbols)
        each.score = std::min(each.score, swapping.score / 2);
    }
  }
}

class Search {
 public:
  Search(Script& script, const SourceFacts& facts, const GivenConvention& given)
      : script_(&script),
        facts_(&facts),
        given_(&given),
        plain_(WithLastMoves(PlainBoards(script.task().game))),
        few_(plain_.Slice(0, std::min(plain_.size(), kFewPlainBoards))),
        calls_(GuessCalls(facts, script.task().game, given)),
        shapes_(GuessShapes(facts, script.is_python())) {}

  Choice Run() {
    if (calls_.empty()) return {.failure = Explain(), .convention = {}, .rival = {}};
    const std::vector<std::string> answers = {"result", "output", "state"};
    for (const std::string& answer :
         given_->answer_in ? std::vector{*given_->answer_in} : answers) {
      for (Convention& call : calls_) call.answer_in = answer;
      Choice choice = Choose();
      if (stopped_) return {.failure = std::nullopt, .convention = *stopped_, .rival = {}};
      if (!choice.convention.call.empty()) return choice;
    }
    // If the user has left nothing open, or it reads nothing, its answers stand as they are.
    // So does an index that is always out of range on a rectangle.
    const Game& game = script_->task().game;
    const bool oblong = game.rows() != game.cols() && exception_.starts_with("IndexError");
    if ((given_->shape && given_->symbols) || facts_->trivial || oblong)
      return {.failure = std::nullopt, .convention = first_, .rival = {}};
    return {.failure = Explain(), .convention = {}, .rival = {}};
  }

 private:
  Choice Choose() {
    const auto plain_empty = [&](const ScriptSymbols& symbols) {
      return facts_->numbered || !IsNumbered(symbols);
    };
    const auto own_empty = [&](const ScriptSymbols& symbols) {
      return symbols[2] == facts_->own_empty;
    };
    // Only a blank that it tests for says much: it may compare a result with None, or a count with
    // 0.
    const bool tests_blank = std::ranges::any_of(facts_->compared, IsBlank);
    const auto tested_empty = [&](const ScriptSymbols& symbols) {
      return std::ranges::count(facts_->compared, symbols[2]) > 0;
    };
    Scored chosen;
    if (!facts_->own_shape.empty()) chosen = Best({facts_->own_shape}, own_empty);
    if (chosen.score == 0 && tests_blank) chosen = BestOfAnyShape(tested_empty);
    Scored open;
    if (!chosen.perfect()) open = BestOfAnyShape(plain_empty);
    // A file's own board may be for something else.
    if (chosen.score == 0 || (open.perfect() && chosen.score < kPoorScore)) chosen = open;
    if (!chosen.perfect() && !open.perfect() && !given_->symbols) {
      std::vector<ScriptSymbols> numbered = GuessSymbols(*facts_, true);
      std::erase_if(numbered, plain_empty);
      for (const std::vector<ScriptSymbols>& rest : {numbered, MirroredSymbols()}) {
        Convention like = chosen.convention;
        if (chosen.score == 0) like = Top(Rate(Combine(calls_, shapes_, rest), few_)).convention;
        if (!like.call.empty())
          open = Top({open, Top(Rate(Combine({like}, {like.shape}, rest), plain_))});
      }
      if (chosen.score == 0 && open.score >= kGoodScore) chosen = open;
    }
    // What it prints or sets may have nothing to do with the board, nor may what it reads from a
    // page.
    if (!chosen.perfect() && !given_->answer_in &&
        ((calls_[0].answer_in != "result" && chosen.score < kGoodScore) ||
         (chosen.score < kPoorScore && ReadsThePage())))
      return {};
    Choice choice = {.failure = std::nullopt, .convention = chosen.convention, .rival = {}};
    if (open.perfect() && !chosen.perfect()) choice.rival = open.convention;
    return choice;
  }

  template <typename Test>
  Scored BestOfAnyShape(const Test& allowed) {
    Scored usual = Best({shapes_[0], shapes_[1]}, allowed);
    if (usual.score >= kGoodScore) return usual;
    // Among so many shapes, one may give a few right answers by chance.
    const Scored other = Best({shapes_.begin() + 2, shapes_.end()}, allowed);
    return other.score < kPoorScore ? usual : Top({usual, other});
  }

  // First the call and the shape, with a few symbols on a few boards, and then the symbols.
  template <typename Test>
  Scored Best(const std::vector<std::string>& shapes, const Test& allowed) {
    constexpr size_t kFinalists = 4;
    const auto symbols = [&](bool all) {
      std::vector<ScriptSymbols> list = GuessSymbols(*facts_, all);
      std::erase_if(list, std::not_fn(allowed));
      return list;
    };
    std::vector<Scored> heats = Rate(Combine(calls_, shapes, symbols(false)), few_);
    if (Top(heats).score == 0) heats = Rate(Combine(calls_, shapes, symbols(true)), few_);
    std::ranges::stable_sort(heats, std::greater(), &Scored::score);
    std::vector<Convention> finalists;
    Scored best;
    for (const Scored& heat : heats) {
      Convention bare = heat.convention;
      bare.symbols = {};
      if (heat.score == 0 || finalists.size() == kFinalists || best.score > 1.0025) break;
      if (std::ranges::count(finalists, bare) > 0) continue;
      finalists.push_back(bare);
      // Nothing can do better than the full status, all right.
      best = Top({best, Top(Rate({heat.convention}, plain_))});
      if (best.score <= 1.0025)
        best = Top({Top(Rate(Combine({bare}, {bare.shape}, symbols(true)), plain_)), best},
                   finalists.size() > 1);
      if (best.perfect() && heat.convention.shape != "ten") break;
    }
    return best;
  }

  std::vector<Convention> Combine(const std::vector<Convention>& calls,
                                  const std::vector<std::string>& shapes,
                                  const std::vector<ScriptSymbols>& symbols) const {
    std::vector<Convention> all;
    for (Convention convention : calls) {
      for (const std::string& shape : given_->shape ? std::vector{*given_->shape} : shapes) {
        for (const ScriptSymbols& each :
             given_->symbols ? std::vector{*given_->symbols} : symbols) {
          convention.shape = shape;
          convention.symbols = each;
          if (IsPossible(convention) || given_->shape) all.push_back(convention);
        }
      }
    }
    return all;
  }

  // Of equals, the first, or else the last.
  static Scored Top(const std::vector<Scored>& all, bool last = false) {
    Scored top;
    for (const Scored& each : all) {
      if (each.score > top.score || (last && each.score == top.score && each.score > 0)) top = each;
    }
    return top;
  }

  std::vector<Scored> Rate(const std::vector<Convention>& conventions, const Questions& questions) {
    if (stopped_ || conventions.empty()) return {};
    if (first_.call.empty()) first_ = conventions.front();
    const Replies replies = script_->Try(conventions, questions);
    if (replies.failure) {
      // The full run will break down too, and find the board.
      stopped_ = conventions[*replies.failure->question];
      return {};
    }
    std::vector<Scored> rated;
    std::span<const AnswerTable::Id> rest = replies.answers;
    for (const Convention& convention : conventions) {
      const CheckerTraits traits = convention.TraitsFor(script_->task().name);
      const auto answers = rest.first(traits.calls() * questions.size());
      rest = rest.subspan(answers.size());
      const AnswerMap answer_map(questions, answers, script_->table(), traits);
      rated.push_back({convention, answer_map.sees_wins() ? answer_map.score() : 0,
                       answer_map.win_score(), answer_map.swaps_symbols()});
      for (const AnswerTable::Id id : answers) {
        const std::string& text = script_->table()[id];
        answered_ |= !text.starts_with(kRaised);
        if (exception_.empty() && text.starts_with(kRaised)) exception_ = text.substr(1);
      }
    }
    HoldToFirstMarks(rated);
    HoldToSwaps(rated);
    return rated;
  }

  bool ReadsThePage() const {
    SourceFacts now;
    return !script_->Describe(now) && now.in_page;
  }

  RunFailure Explain() const {
    std::string what =
        "it tells no win from a board without one, under any convention; if it is a win checker, "
        "say how it takes the board with --board-as, --symbols, --board-in or --call";
    if (calls_.empty()) {
      what = facts_->parameters.empty()
                 ? "it takes no board, and reads none that can be found: a board that lives only "
                   "in the page or in widgets, or in nine variables, cannot be set. Keep it in a "
                   "list, and name that with --board-in"
                 : "its parameters are not understood; say how to call it with --call, as in "
                   "--call 'check(board, player, 3)'";
    } else if (ReadsThePage()) {
      what =
          "its board lives only in the page, or in widgets; keep the board in a list, and pass "
          "that to the checker";
    } else if (!answered_) {
      what =
          absl::StrCat("every call raises an exception, such as ", exception_,
                       "; mend that, or say how to call it with --call, --board-as or --board-in");
    } else if (!exception_.empty()) {
      absl::StrAppend(&what, ". Some calls raise ", exception_);
    }
    if (!facts_->trouble.empty()) absl::StrAppend(&what, ". Also, ", facts_->trouble);
    return {RunFailure::Kind::kCannotStart, what};
  }

  Script* script_;
  const SourceFacts* facts_;
  const GivenConvention* given_;
  Questions plain_;
  Questions few_;
  std::vector<Convention> calls_;
  std::vector<std::string> shapes_;
  Convention first_;
  std::optional<Convention> stopped_;
  std::string exception_;
  bool answered_ = false;
};

}  // namespace

Choice ChooseConvention(Script& script, const SourceFacts& facts, const GivenConvention& given) {
  return Search(script, facts, given).Run();
}

}  // namespace noughts::internal
