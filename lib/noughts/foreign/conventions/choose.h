#pragma once

// Chooses how a checker is called, from its source and its answers on the plain boards.

#include <optional>
#include <string>
#include <vector>

#include <span>
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/diagnose/answer_map.h"
#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/foreign/conventions/convention.h"
#include "noughts/foreign/conventions/guess.h"

namespace noughts::internal {

struct RatedConvention {
  Convention convention;
  Support marks = Support::kUsual;
  Support empty = Support::kUsual;
  bool named = false;
  Fit fit = {};
};

// Tries conventions on the plain boards, and says how well each fits.
class ConventionTrials {
 public:
  ConventionTrials(CallTarget& target, const CheckerSource& source, bool draws);

  // Gives each its fit, on all the plain boards or on a few. After a hang or a crash, it drops
  // those that were not tried, and tries no more.
  void Rate(std::vector<RatedConvention>& conventions, bool few);

  // The hang or the crash, with the convention and the board that met it.
  struct Stop {
    RunFailure failure;
    Convention convention;
    Questions board;
  };
  const std::optional<Stop>& stop() const { return stop_; }

  // The first exception from the checker's own code, or else from a call of ours; or nothing.
  std::string exception() const { return exception_.empty() ? our_failure_ : exception_; }

  // A module or a value that some call needed, and that was not loaded; or nothing.
  const std::string& lack() const { return lack_; }
  bool lacks_module() const { return lacks_module_; }

  // Whether any call has ended without an exception.
  bool answered() const { return answered_; }

 private:
  void RateOn(const Questions& questions, std::span<RatedConvention* const> conventions);
  void NoteAnswer(const std::string& text);

  CallTarget* target_;
  const CheckerSource* source_;
  bool draws_;
  std::array<Questions, 2> plain_;  // By whether the checker needs moves.
  std::optional<Stop> stop_;
  std::string exception_;
  std::string our_failure_;
  std::string lack_;
  bool lacks_module_ = false;
  bool answered_ = false;
};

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

struct ConventionSearch {
  std::optional<Choice> choice;
  std::optional<ConventionTrials::Stop> stop;  // A hang or a crash before any served.
  std::string refusal;      // Otherwise why none serves, and which options would help.
  bool names_lack = false;  // That is something which was not loaded.
};

// `draws` is whether they are demanded.
ConventionSearch ChooseConvention(CallTarget& target, const CheckerSource& source, bool draws);

// Verifies a function under its chosen convention, and withholds a verdict that rests on a guess.
absl::StatusOr<Verdict> VerifyUnder(const ConventionSearch& search, CallTarget& target,
                                    const CheckerSource& source, const CheckerOptions& options,
                                    const Resources& resources);

// Lists the statements that were given up. A failure that they could explain is withdrawn.
void WeighGivenUp(const CheckerSource& source, const Convention& convention, Verdict& verdict);

}  // namespace noughts::internal
