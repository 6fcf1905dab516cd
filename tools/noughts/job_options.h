#pragma once

// What census and solve share: --work-dir, --dry-run, and running as a Job.

#include <vector>

#include "absl/functional/function_ref.h"
#include "noughts/document/document.h"
#include "noughts/jobs/job.h"
#include "noughts/jobs/plan.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

// The common options, with `own`, --work-dir and --dry-run.
std::vector<Option> WithJobOptions(std::vector<Option> own);

// It gets the methods that --method gives, resolved.
using JobWork = absl::FunctionRef<absl::StatusOr<internal::Document>(
    internal::SweepContext& context, const std::vector<Method>& methods)>;

// Shows what `run` gives, or with --dry-run what the job needs.
absl::StatusOr<Exit> RunJob(internal::Task task, const Arguments& arguments, Console& console,
                            JobWork run);

}  // namespace noughts::cli

namespace noughts::internal {

Document Describe(const JobSpec& spec, const Needs& needs);

}  // namespace noughts::internal
