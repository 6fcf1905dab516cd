// Tries conventions on the plain boards, and says how well each fits.
#ifndef NOUGHTS_VERIFY_CONVENTIONS_TRIALS_H_
#define NOUGHTS_VERIFY_CONVENTIONS_TRIALS_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "noughts/verify/conventions/convention.h"
#include "noughts/verify/conventions/guess.h"
#include "noughts/verify/diagnose/answer_map.h"

namespace noughts::internal {

struct RatedConvention {
  Convention convention;
  Support marks = Support::kUsual;
  Support empty = Support::kUsual;
  bool named = false;
  Fit fit = {};
};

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
  bool answered_ = false;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_CONVENTIONS_TRIALS_H_
