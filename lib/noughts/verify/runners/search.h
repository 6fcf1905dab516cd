#ifndef NOUGHTS_VERIFY_RUNNERS_SEARCH_H_
#define NOUGHTS_VERIFY_RUNNERS_SEARCH_H_

#include <optional>

#include "noughts/verify/diagnose/checker_under_test.h"
#include "noughts/verify/runners/convention.h"
#include "noughts/verify/runners/script.h"

namespace noughts::internal {

struct Choice {
  std::optional<RunFailure> failure;  // If no convention serves.
  Convention convention;

  // One that the source speaks against, or for which it does not speak, but under which the plain
  // boards go better.
  std::optional<Convention> rival;
};

// Chooses on the plain boards alone. The file's own empty board is kept if the checker sees wins on
// it. Numbered empty cells need the source's support, since no line of them is ever equal.
Choice ChooseConvention(Script& script, const SourceFacts& facts, const GivenConvention& given);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_SEARCH_H_
