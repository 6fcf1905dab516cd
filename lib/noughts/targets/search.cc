#include "noughts/targets/search.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/exam/glossary.h"
#include "noughts/exam/plain_boards.h"
#include "noughts/targets/guesses.h"

namespace noughts::internal {
namespace {

struct Scored {
  Convention convention;
  double score = 0;  // Zero unless it sees wins.

  bool perfect() const { return score >= 1; }
};

class Search {
 public:
  Search(Script& script, const SourceFacts& facts, const Pins& pins)
      : script_(&script),
        facts_(&facts),
        pins_(&pins),
        plain_(WithLastMoves(PlainBoards(script.task().game))),
        few_(plain_.Slice(0, std::min(plain_.size(), kFewPlainBoards))),
        calls_(GuessCalls(facts, script.task().game, pins)) {}

  Choice Run() {
    if (calls_.empty()) return {.breakdown = Explain(), .convention = {}, .rival = {}};
    const std::vector<std::string> answers = {"result", "output", "state"};
    for (const std::string& answer : pins_->answer_in ? std::vector{*pins_->answer_in} : answers) {
      for (Convention& call : calls_) call.answer_in = answer;
      Choice choice = Choose();
      if (stopped_) return {.breakdown = std::nullopt, .convention = *stopped_, .rival = {}};
      if (!choice.convention.call.empty()) return choice;
    }
    // If the user has left nothing open, or it reads nothing, its answers stand as they are.
    if ((pins_->shape && pins_->symbols) || facts_->trivial)
      return {.breakdown = std::nullopt, .convention = first_, .rival = {}};
    return {.breakdown = Explain(), .convention = {}, .rival = {}};
  }

 private:
  Choice Choose() {
    const auto plain_empty = [&](const ScriptSymbols& symbols) {
      return facts_->numbered || !Convention{"", symbols, "", "", "", ""}.numbered();
    };
    const auto own_empty = [&](const ScriptSymbols& symbols) {
      return symbols[2] == facts_->own_empty;
    };
    const std::vector<std::string> shapes = GuessShapes(*facts_, script_->is_python());
    Scored chosen;
    if (!facts_->own_shape.empty()) chosen = Best({facts_->own_shape}, own_empty);
    Scored open;
    if (!chosen.perfect()) open = Best({shapes[0], shapes[1]}, plain_empty);
    if (!chosen.perfect() && !open.perfect()) open = Best(shapes, plain_empty);
    if (chosen.score == 0) chosen = open;
    if (!chosen.perfect() && !open.perfect() && !pins_->symbols) {
      std::vector<ScriptSymbols> rest = MirroredSymbols();
      std::ranges::copy_if(GuessSymbols(*facts_, true), std::back_inserter(rest),
                           std::not_fn(plain_empty));
      const Scored unlikely = Top(Rate(Combine(calls_, shapes, rest), few_));
      if (unlikely.score > 0)
        open = Top(
            {open,
             Top(Rate(Combine({unlikely.convention}, {unlikely.convention.shape}, rest), plain_))});
      if (chosen.score == 0) chosen = open;
    }
    Choice choice = {.breakdown = std::nullopt, .convention = chosen.convention, .rival = {}};
    if (open.perfect() && !chosen.perfect()) choice.rival = open.convention;
    return choice;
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
      for (const std::string& shape : pins_->shape ? std::vector{*pins_->shape} : shapes) {
        for (const ScriptSymbols& each : pins_->symbols ? std::vector{*pins_->symbols} : symbols) {
          convention.shape = shape;
          convention.symbols = each;
          all.push_back(convention);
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
    if (replies.breakdown) {
      // The full run will break down too, and find the board.
      stopped_ = conventions[*replies.breakdown->question];
      return {};
    }
    std::vector<Scored> rated;
    std::span<const AnswerTable::Id> rest = replies.answers;
    for (const Convention& convention : conventions) {
      const Manner manner = convention.MannerFor(script_->task().name);
      const auto answers = rest.first(manner.calls() * questions.size());
      rest = rest.subspan(answers.size());
      const Glossary glossary(questions, answers, script_->table(), manner);
      rated.push_back({convention, glossary.sees_wins() ? glossary.score() : 0});
      for (const AnswerTable::Id id : answers) {
        const std::string& text = script_->table()[id];
        answered_ |= !text.starts_with(kRaised);
        if (exception_.empty() && text.starts_with(kRaised)) exception_ = text.substr(1);
      }
    }
    return rated;
  }

  Breakdown Explain() const {
    SourceFacts now;
    script_->Describe(now);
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
    } else if (now.in_page) {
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
    return {Breakdown::Kind::kCannotStart, what};
  }

  Script* script_;
  const SourceFacts* facts_;
  const Pins* pins_;
  Questions plain_;
  Questions few_;
  std::vector<Convention> calls_;
  Convention first_;
  std::optional<Convention> stopped_;
  std::string exception_;
  bool answered_ = false;
};

}  // namespace

Choice ChooseConvention(Script& script, const SourceFacts& facts, const Pins& pins) {
  return Search(script, facts, pins).Run();
}

}  // namespace noughts::internal
