// A GoogleTest matcher for win checkers:
//
//   EXPECT_THAT(MyChecker, noughts::ObeysTheRules());
//   EXPECT_THAT(MyChecker, noughts::ObeysTheRules(*noughts::Game::Create(4, 4, 3)));
//
// The checker takes one of:
//   - a noughts::Board;
//   - two bitboards, X's and O's, in which bit row * cols + col is a cell, or just one player's;
//   - a string, or a flat or nested array, pointer, std::array, std::span or std::vector, whose
//     cells are characters, numbers, strings, an enum, or a std::optional of those.
// After a board it may take a player, of the cells' type. It returns anything that prints, an enum,
// or a std::optional of either. Its answers are read as `noughts verify` reads them.
//
// It is tried with the usual symbols for its type: 'X' and 'O' with ' ', '.', '-', '_' or 0; 1 and
// -1 or 2 with 0; an enum's X, O and Empty or None. Nested vectors of strings get "X", "O" and "".
#pragma once

#include <ostream>
#include <utility>

#include "noughts/engine/game.h"
#include "noughts/testing/callable.h"
#include "noughts/testing/engine.h"

namespace noughts {

class ObeysTheRules {
 public:
  using is_gtest_matcher = void;

  explicit ObeysTheRules(Game game = Game()) : game_(std::move(game)) {}

  // Demands that draws are reported, as --draws does.
  ObeysTheRules WithDraws() const {
    ObeysTheRules stricter = *this;
    stricter.options_.draws = true;
    return stricter;
  }

  // Says what the cells hold. With characters, each string of a board is a row.
  template <typename Cell>
  ObeysTheRules WithSymbols(Cell x, Cell o, Cell empty) const {
    ObeysTheRules told = *this;
    told.options_.symbols = {internal::Symbol::Of(x), internal::Symbol::Of(o),
                             internal::Symbol::Of(empty)};
    return told;
  }

  // Says that an empty cell holds its own number, from 1.
  ObeysTheRules WithNumberedCells() const {
    ObeysTheRules told = *this;
    told.options_.numbered = true;
    return told;
  }

  template <typename Checker>
  bool MatchAndExplain(const Checker& checker, std::ostream* explanation) const {
    const internal::CallableResult result = internal::VerifyFunction(checker, game_, options_);
    if (explanation != nullptr) *explanation << "\n" << result.report;
    return result.passed;
  }

  void DescribeTo(std::ostream* out) const { *out << "obeys the rules of " << game_.ToString(); }
  void DescribeNegationTo(std::ostream* out) const {
    *out << "breaks the rules of " << game_.ToString();
  }

 private:
  Game game_;
  internal::CallableOptions options_;
};

// EXPECT_THAT([] { return MyEngine(); }, noughts::PlaysByTheRules()); testing/engine.h has the
// form.
class PlaysByTheRules {
 public:
  using is_gtest_matcher = void;

  explicit PlaysByTheRules(Game game = Game()) : game_(std::move(game)) {}

  template <typename NewGame>
  bool MatchAndExplain(const NewGame& new_game, std::ostream* explanation) const {
    internal::CallableEngine<std::decay_t<NewGame>> engine(new_game);
    const auto [passed, report] = internal::ReportOnEngine(game_, engine);
    if (explanation != nullptr) *explanation << "\n" << report;
    return passed;
  }

  void DescribeTo(std::ostream* out) const { *out << "plays by the rules of " << game_.ToString(); }
  void DescribeNegationTo(std::ostream* out) const {
    *out << "breaks the rules of " << game_.ToString();
  }

 private:
  Game game_;
};

}  // namespace noughts
