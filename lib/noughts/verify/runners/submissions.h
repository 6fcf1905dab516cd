// `noughts verify FOLDER`: each file or folder in it is one submission.
#ifndef NOUGHTS_VERIFY_RUNNERS_SUBMISSIONS_H_
#define NOUGHTS_VERIFY_RUNNERS_SUBMISSIONS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/verify/runners/target.h"

namespace noughts::internal {

struct Submissions {
  std::vector<Target> targets;
  Names skipped;  // The entries that are no code, such as README.md.
};

// In the order of their names. Each gets the folder's `name`. It is an error if there are none.
absl::StatusOr<Submissions> ListSubmissions(const Target& folder);

// For a submission that is a folder: the checker among all its source files.
absl::StatusOr<Verdict> VerifySubmission(const Game& game, const Target& folder,
                                         const TargetOptions& options, const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_SUBMISSIONS_H_
