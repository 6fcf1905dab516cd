// A GoogleTest matcher for win checkers:
//
//   EXPECT_THAT(MyChecker, noughts::ObeysTheRules());
//   EXPECT_THAT(MyChecker, noughts::ObeysTheRules(*noughts::Game::Create(4, 4, 3)));
//
// The checker takes one of:
//   - a noughts::Board;
//   - two bitboards, X's and O's, in which bit row * cols + col is a cell;
//   - nested std::vectors of std::string ("X", "O", ""), char ('X', 'O', ' ') or int (1, -1, 0).
// It returns anything that prints, an enum, or a std::optional of either. Its answers are read as
// `noughts verify` reads them.
#ifndef NOUGHTS_TESTING_MATCHERS_H_
#define NOUGHTS_TESTING_MATCHERS_H_

#include <ostream>
#include <utility>

#include "noughts/engine/game.h"
#include "noughts/testing/callable.h"

namespace noughts {

class ObeysTheRules {
 public:
  using is_gtest_matcher = void;

  explicit ObeysTheRules(Game game = Game()) : game_(std::move(game)) {}

  // Demands that draws are reported, as --draws does.
  ObeysTheRules WithDraws() const {
    ObeysTheRules stricter = *this;
    stricter.draws_ = true;
    return stricter;
  }

  template <typename Checker>
  bool MatchAndExplain(const Checker& checker, std::ostream* explanation) const {
    const internal::CallableResult result = internal::VerifyFunction(checker, game_, draws_);
    if (explanation != nullptr) *explanation << "\n" << result.report;
    return result.passed;
  }

  void DescribeTo(std::ostream* out) const { *out << "obeys the rules of " << game_.ToString(); }
  void DescribeNegationTo(std::ostream* out) const {
    *out << "breaks the rules of " << game_.ToString();
  }

 private:
  Game game_;
  bool draws_ = false;
};

}  // namespace noughts

#endif  // NOUGHTS_TESTING_MATCHERS_H_
