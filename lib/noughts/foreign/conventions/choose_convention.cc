#include "noughts/foreign/conventions/choose.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "noughts/foreign/conventions/guess.h"
#include "noughts/foreign/conventions/shapes.h"

namespace noughts::internal {
namespace {

// A call with a shape: all of a convention but its symbols.
struct ShapedCall {
  const CallGuess* call;
  const std::vector<SymbolGuess>* symbols;
  Convention convention;
  bool own;  // The file's own board has this shape.

  // Its conventions, with every guess at the symbols or with a few that suit most checkers.
  std::vector<RatedConvention> WithSymbols(bool few) const {
    constexpr int kFewEmpties = 2;
    constexpr size_t kFew = 12;
    const bool letters_only = convention.shape == "string" || convention.shape == "rows";
    std::vector<RatedConvention> all;
    for (const SymbolGuess& guess : *symbols) {
      const auto is_letter = [](const std::string& symbol) {
        return IsTextSymbol(symbol) && (symbol.size() == 3 || IsNumbered(symbol));
      };
      const auto same_marks = [&](const RatedConvention& each) {
        return each.convention.symbols[0] == guess.symbols[0] &&
               each.convention.symbols[1] == guess.symbols[1];
      };
      if (letters_only && symbols->size() > 1 && !std::ranges::all_of(guess.symbols, is_letter))
        continue;
      if (few && (all.size() == kFew || std::ranges::count_if(all, same_marks) == kFewEmpties))
        continue;
      all.push_back({convention, guess.marks, guess.empty, guess.named});
      all.back().convention.symbols = guess.symbols;
    }
    return all;
  }
};

class ConventionChooser {
 public:
  ConventionChooser(CallTarget& target, const CheckerSource& source, bool draws)
      : source_(&source), trials_(target, source, draws), calls_(GuessCalls(source)) {
    for (const auto* calls : {&calls_.usual, &calls_.rare, &calls_.stones}) {
      for (const CallGuess& call : *calls) {
        const std::string key = call.board.name + " " + call.convention.board_in;
        if (!symbols_.contains(key)) symbols_[key] = GuessSymbols(source, call);
      }
    }
  }

  ConventionSearch Run() {
    const std::optional<std::string>& given = source_->given.answer_in;
    std::optional<Choice> by_exit;
    for (const std::string& answer_in :
         given ? Names{*given} : Names{"result", "output", "state"}) {
      Search(answer_in);
      // What it prints or sets may have nothing to do with the board.
      if (best_ && !given && answer_in != "result" && best_->chosen.fit.share < kGoodFit)
        best_.reset();
      if (best_ && best_->doubtful && best_->chosen.fit.share < kPoorFit) best_.reset();
      // A convention may keep clear of what is missing, and be wrong for that.

      if (best_ && !trials_.lack().empty() &&
          (trials_.lacks_module() && !best_->own ? !settled() : best_->chosen.fit.share < kGoodFit))
        best_.reset();
      // That it exits says only that the game is over, and what it prints first may be wrong.
      if (best_ && !given && answer_in == "result" && best_->chosen.fit.stops)
        std::swap(best_, by_exit);
      if (best_) return {best_, std::nullopt, ""};
    }
    if (by_exit) return {by_exit, std::nullopt, ""};
    if (trials_.stop()) return {std::nullopt, trials_.stop(), ""};
    if (blind_ && trials_.lack().empty()) return {blind_, std::nullopt, ""};
    return {std::nullopt, std::nullopt, Refusal(), !trials_.lack().empty()};
  }

 private:
  bool settled() const { return best_ && best_->chosen.fit.perfect(); }

  // From the likeliest conventions to the rarest, until one fits every plain board.
  void Search(const std::string& answer_in) {
    constexpr size_t kUsualShapes = 2;
    constexpr size_t kAllShapes = 100;
    own_.reset();
    const auto stage = [&](const std::vector<CallGuess>& calls, size_t first, size_t last) {
      std::vector<ShapedCall> shaped;
      for (const CallGuess& call : settled() ? std::span<const CallGuess>() : calls) {
        const Names own = OwnShapes(*source_, call);
        const Names other = OtherShapes(*source_, call);
        for (const std::string& shape : first == 0 ? own : Names())
          shaped.push_back(Shape(call, shape, answer_in, true));
        for (size_t i = first; i < std::min(last, other.size()); ++i)
          shaped.push_back(Shape(call, other[i], answer_in, false));
      }
      std::ranges::stable_partition(shaped, &ShapedCall::own);
      // Among many rare conventions, one may fit a faulty checker a little better by chance.
      Try(shaped, best_ && &calls == &calls_.rare ? kGoodFit : first == 0 ? 0 : kPoorFit);
    };
    stage(calls_.usual, 0, kUsualShapes);
    stage(calls_.rare, 0, kUsualShapes);
    stage(calls_.usual, kUsualShapes, kAllShapes);
    if (!best_ || best_->chosen.fit.share < kPoorFit) SearchStones(answer_in);
  }

  // A checker that is blind to O would pass on one player's stones, so these come last.
  void SearchStones(const std::string& answer_in) {
    static const std::vector<SymbolGuess> unused = {{{"'X'", "'O'", "' '"}}};
    std::vector<ShapedCall> shaped;
    for (const CallGuess& call : calls_.stones) {
      Names shapes = {"bits", "flags", "cells", "cells-1"};
      if (call.board.kind == "int") shapes.resize(1);
      if (call.board.kind == "grid") shapes.erase(shapes.begin());
      if (call.convention.Uses("stones")) std::erase(shapes, "flags");
      if (source_->language == Language::kNative && call.board.kind == "grid") shapes = {"flags"};
      for (const std::string& shape :
           source_->given.shape ? Names{*source_->given.shape} : shapes) {
        if (!HoldsOnePlayer(shape) || (best_ && call.convention.Uses("stones"))) continue;
        shaped.push_back(Shape(call, shape, answer_in, false));
        if (!source_->given.symbols) shaped.back().symbols = &unused;
      }
    }
    Try(shaped, source_->given.shape ? 0 : kGoodFit);
  }

  ShapedCall Shape(const CallGuess& call, const std::string& shape, const std::string& answer_in,
                   bool own) const {
    Convention convention = call.convention;
    convention.shape = shape;
    convention.answer_in = answer_in;
    convention.true_in_play = source_->true_in_play;
    if (shape == "dict-own") convention.keys = OwnKeys(*source_, call);
    return {&call, &symbols_.at(call.board.name + " " + call.convention.board_in), convention, own};
  }

  // Each gets a few symbols on a few boards, and the most promising get them all.
  void Try(const std::vector<ShapedCall>& shaped, double least_fit) {
    constexpr size_t kFinalists = 4;
    std::vector<RatedConvention> heats;
    for (const ShapedCall& each : shaped)
      std::ranges::move(each.WithSymbols(true), std::back_inserter(heats));
    trials_.Rate(heats, true);
    std::vector<std::pair<RatedConvention, const ShapedCall*>> finalists;
    for (const ShapedCall& each : shaped) {
      std::optional<RatedConvention> top;
      for (const RatedConvention& heat : heats) {
        Convention bare = heat.convention;
        bare.symbols = {};
        if (bare != each.convention) continue;
        if (each.own && !own_ && !source_->given.shape) own_ = heat.convention;
        NoteBlind(heat, each);
        // On so few boards, a faulty checker may miss every win, so the likeliest goes on anyway.
        const bool promising = heat.fit.sees_wins || &each == shaped.data();
        if (promising && (!top || heat.fit.IsBetterThan(top->fit))) top = heat;
      }
      if (top) finalists.emplace_back(*top, &each);
    }
    std::ranges::stable_sort(
        finalists, [](auto& a, auto& b) { return a.first.fit.IsBetterThan(b.first.fit); });
    finalists.resize(std::min(finalists.size(), kFinalists));
    for (const auto& [heat, each] : finalists) {
      if (settled() && !heat.fit.IsBetterThan(best_->chosen.fit)) break;
      std::vector<RatedConvention> rated = each->WithSymbols(false);
      trials_.Rate(rated, false);
      // NOLINTNEXTLINE(clang-analyzer-cplusplus.Move): each turn of the loop has its own `rated`.
      Choice choice = trials_.stop() ? Choice{heat} : ChooseSymbols(std::move(rated));
      NoteDoubts(*each, choice);
      // A checker that mixes up height and width may seem to want its board by column.
      const bool turned = !each->own && each->convention.shape.ends_with("columns");
      if (choice.chosen.fit.sees_wins && choice.chosen.fit.share >= (turned ? kGoodFit : least_fit))
        Offer(std::move(choice), each->own);
    }
  }

  void NoteDoubts(const ShapedCall& shaped, Choice& choice) const {
    const CallGuess& call = *shaped.call;
    const RatedConvention& chosen = choice.chosen;
    // Numbers are written to arrays for many reasons.
    const auto is_unusual = [](const std::string& mark) {
      int number = 0;
      return absl::SimpleAtoi(mark, &number) && (number < -1 || number > 2);
    };
    const auto marks = std::span(chosen.convention.symbols).first(2);
    const bool stones = HoldsOnePlayer(chosen.convention.shape) && !source_->given.shape;
    choice.own = shaped.own;
    choice.weak = call.weak || stones || (!chosen.named && std::ranges::any_of(marks, is_unusual));
    const bool other_empty =
        chosen.empty < Support::kWritten &&
        std::ranges::count(*shaped.symbols, Support::kWritten, &SymbolGuess::empty) > 0;
    choice.doubtful =
        call.doubtful || other_empty || stones || (choice.weak && chosen.fit.share < kGoodFit);
  }

  // Takes the better of the choice and the best so far. A fault must not pass for another shape.
  void Offer(Choice choice, bool own) {
    const RatedConvention offered = choice.chosen;
    const bool same_shape = best_ && best_->chosen.convention.shape == offered.convention.shape;
    const bool slip = !own && own_ && AreAlike(own_->shape, offered.convention.shape);
    const bool understood = best_ && !same_shape && !own && best_->chosen.fit.share >= kGoodFit;
    const bool adds = choice.doubtful ? !best_ || offered.fit.share > best_->chosen.fit.share
                                      : !best_ || offered.fit.IsBetterThan(best_->chosen.fit);
    if (!adds || (understood && !settled()) || (slip && best_)) {
      // Turned on its side or padded, a board may keep clear of the faulty part.
      const std::string& shape = offered.convention.shape;
      const bool turned =
          best_ && !best_->chosen.fit.raises &&
          (shape.ends_with("columns") || (shape == "padded" && best_->chosen.fit.wins == 1));
      const bool ruled_out = understood && (slip || turned);
      if (offered.fit.perfect()) best_->rivals.push_back({offered.convention, !ruled_out, true});
      return;
    }
    if (slip) choice.rivals.push_back({*own_, true, false});
    best_ = std::move(choice);
  }

  // A checker that tells no win from a board without one is wrong, if the convention is sure.
  void NoteBlind(const RatedConvention& heat, const ShapedCall& shaped) {
    const GivenConvention& given = source_->given;
    const Game& game = source_->game;
    const bool passed = heat.convention.Uses("board") && !shaped.call->doubtful;
    const bool says_won = heat.fit.says_won && (heat.fit.says_not_won || passed) &&
                          !heat.fit.raises && heat.convention.answer_in == "result" &&
                          !heat.convention.TraitsFor(source_->title).may_invert;
    // An index that is always out of range on a rectangle.
    const bool oblong = game.rows() != game.cols() &&
                        trials_.exception().starts_with("IndexError") &&
                        heat.convention.shape == "nested";
    if (blind_ || !((given.shape && given.symbols) || source_->IsTrivial() || oblong || says_won))
      return;
    blind_ = {heat};
    NoteDoubts(shaped, *blind_);
  }

  std::string Refusal() const {
    if (!trials_.lack().empty()) return trials_.lack();
    if (calls_.usual.empty() && calls_.rare.empty() && !trials_.answered()) {
      return source_->facts.parameters.empty()
                 ? "it takes no board, and reads none that can be found; name the variable that "
                   "holds it with --board-in"
                 : "its parameters are not understood, or none of them is the board; say how to "
                   "call it with --call and --board-in, as in --call 'check(board, player, 3)'";
    }
    if (!trials_.answered()) {
      return absl::StrCat(
          "every call raises an exception, such as ", trials_.exception(),
          "; mend that, or say how to call it with --call, --board-as or --board-in");
    }
    return absl::StrCat(
        "it tells no win from a board without one, under any convention; if it is a win checker, "
        "say how it takes the board with --board-as, --symbols, --board-in or --call",
        trials_.exception().empty() ? "" : ". Some calls raise " + trials_.exception());
  }

  const CheckerSource* source_;
  ConventionTrials trials_;
  CallGuesses calls_;
  std::map<std::string, std::vector<SymbolGuess>> symbols_;  // By where the board goes.
  std::optional<Choice> best_;
  std::optional<Convention> own_;  // The likeliest in the shape of the file's own board.
  std::optional<Choice> blind_;
};

}  // namespace

ConventionSearch ChooseConvention(CallTarget& target, const CheckerSource& source, bool draws) {
  return ConventionChooser(target, source, draws).Run();
}

}  // namespace noughts::internal
