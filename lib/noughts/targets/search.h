#ifndef NOUGHTS_TARGETS_SEARCH_H_
#define NOUGHTS_TARGETS_SEARCH_H_

#include <optional>

#include "noughts/exam/subject.h"
#include "noughts/targets/convention.h"
#include "noughts/targets/script.h"

namespace noughts::internal {

struct Choice {
  std::optional<Breakdown> breakdown;  // If no convention serves.
  Convention convention;

  // One that the source speaks against, or for which it does not speak, but under which the plain
  // boards go better.
  std::optional<Convention> rival;
};

// Chooses on the plain boards alone. The file's own empty board is kept if the checker sees wins on
// it. Numbered empty cells need the source's support, since no line of them is ever equal.
Choice ChooseConvention(Script& script, const SourceFacts& facts, const Pins& pins);

}  // namespace noughts::internal

#endif  // NOUGHTS_TARGETS_SEARCH_H_
