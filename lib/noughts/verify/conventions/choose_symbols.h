// The choice among the symbols for one way of calling a checker.
#ifndef NOUGHTS_VERIFY_CONVENTIONS_CHOOSE_SYMBOLS_H_
#define NOUGHTS_VERIFY_CONVENTIONS_CHOOSE_SYMBOLS_H_

#include <vector>

#include "noughts/verify/conventions/trials.h"

namespace noughts::internal {

// Below the first, a fit may be chance. From the second, the checker has understood the board.
inline constexpr double kPoorFit = 0.4;
inline constexpr double kGoodFit = 0.65;

// A convention that may give another verdict than the chosen one.
struct Rival {
  Convention convention;
  bool plausible;  // The source does not rule it out, so another verdict under it leaves none.
  bool perfect;    // On the plain boards.
};

struct Choice {
  RatedConvention chosen;
  std::vector<Rival> rivals = {};
  bool doubtful = false;  // As CallGuess::doubtful.
  bool weak = false;
  bool own = false;  // The shape is that of the file's own board, or the user's choice.
};

// `rated` differ only in their symbols, and are in the order of their support. What the source says
// comes before how well the checker does, since under other symbols a faulty part may never run.
// The choice does not see wins if none does.
Choice ChooseSymbols(std::vector<RatedConvention> rated);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_CONVENTIONS_CHOOSE_SYMBOLS_H_
