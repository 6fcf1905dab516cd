// Verifies a function under its chosen convention, and withholds a verdict that rests on a guess.
#ifndef NOUGHTS_VERIFY_CONVENTIONS_VERIFY_FUNCTION_H_
#define NOUGHTS_VERIFY_CONVENTIONS_VERIFY_FUNCTION_H_

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/verify/conventions/choose_convention.h"
#include "noughts/verify/diagnose/verdict.h"

namespace noughts::internal {

absl::StatusOr<Verdict> VerifyUnder(const ConventionSearch& search, CallTarget& target,
                                    const CheckerSource& source, const CheckerOptions& options,
                                    const Resources& resources);

// Lists the statements that were given up. A failure that they could explain is withdrawn.
void WeighGivenUp(const CheckerSource& source, const Convention& convention, Verdict& verdict);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_CONVENTIONS_VERIFY_FUNCTION_H_
