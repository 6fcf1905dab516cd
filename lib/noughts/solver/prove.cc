#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/output_file.h"
#include "noughts/base/status_macros.h"
#include "noughts/proof/proof.h"
#include "noughts/solver/score_finder.h"
#include "noughts/solver/solver.h"

namespace noughts {
namespace {

// If time runs out, nothing is written.
absl::StatusOr<Proved> SaveProof(const Position& position, const std::string& path,
                                 std::optional<double> seconds, const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(auto file, internal::OutputFile::Open(path, "the proof"));
  internal::Progress progress(resources, "search", 0);
  internal::Watch watch(progress, seconds);
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<std::string> proof,
                           FindProof(position, internal::ThreadLimit(resources),
                                     internal::SearchBytes(resources), watch));
  NOUGHTS_RETURN_IF_ERROR(watch.status());
  if (!proof) return Proved();
  const absl::StatusOr<CheckedProof> checked = CheckProofText(*proof, resources);
  if (absl::IsDataLoss(checked.status())) {
    return absl::InternalError(
        absl::StrCat("the search made a proof that does not hold, which is a fault in Noughts: ",
                     checked.status().message()));
  }
  NOUGHTS_RETURN_IF_ERROR(checked.status());
  NOUGHTS_RETURN_IF_ERROR(file.Write(*proof));
  return Proved{.value = checked->value, .steps = checked->steps};
}

}  // namespace

absl::StatusOr<Proved> Solver::Prove(const Position& position, const ProveOptions& options) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn({&position, 1}));
  const std::optional<double> seconds = options.seconds ? options.seconds : seconds_;
  internal::Scored scored(position);
  Proved proved;
  if (options.save) {
    NOUGHTS_ASSIGN_OR_RETURN(proved,
                             SaveProof(position, *options.save, seconds, finder_->resources()));
    if (proved.value == Outcome::kInProgress) return proved;
    scored.Learn(proved.value);
  }
  NOUGHTS_RETURN_IF_ERROR(
      finder_->Find(internal::PointersTo({&scored, 1}), options.distance, seconds, std::nullopt));
  proved.value = scored.value();
  if (options.distance) proved.plies_to_end = PliesToEnd(position, scored.range);
  return proved;
}

absl::StatusOr<Proved> Prove(const Position& position, const ProveOptions& options,
                             const Resources& resources) {
  return Solver(position.game(), resources).Prove(position, options);
}

}  // namespace noughts
