// Works out how a checker is called, from its source and its answers on the plain boards.
#ifndef NOUGHTS_VERIFY_CONVENTIONS_CHOOSE_CONVENTION_H_
#define NOUGHTS_VERIFY_CONVENTIONS_CHOOSE_CONVENTION_H_

#include <optional>
#include <string>

#include "noughts/verify/conventions/choose_symbols.h"
#include "noughts/verify/conventions/source.h"
#include "noughts/verify/conventions/trials.h"

namespace noughts::internal {

struct ConventionSearch {
  std::optional<Choice> choice;
  std::optional<ConventionTrials::Stop>
      stop;             // If it hung or crashed before any convention served.
  std::string refusal;  // Otherwise why none serves, and which options would help.
};

// `draws` is whether they are demanded.
ConventionSearch ChooseConvention(CallTarget& target, const CheckerSource& source, bool draws);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_CONVENTIONS_CHOOSE_CONVENTION_H_
