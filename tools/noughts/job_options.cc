#include "tools/noughts/job_options.h"

#include <algorithm>
#include <thread>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/describe_needs.h"

namespace noughts::cli {
namespace {

// By default, the ranks on one machine share it equally.
void ShareMachine(int ranks, Resources& resources) {
  if (ranks == 1) return;
  if (resources.memory_bytes == 0) resources.memory_bytes = internal::UsableMemory() / ranks + 1;
  if (resources.threads == 0) {
    const auto cores = static_cast<int>(std::thread::hardware_concurrency());
    resources.threads = std::clamp(cores / ranks, 1, internal::UsableCores());
  }
}

}  // namespace

std::vector<Option> WithJobOptions(std::vector<Option> own) {
  own.insert(own.end(), {{"--work-dir", "DIR",
                          "A folder for checkpoints, and for what does not fit in memory"},
                         {"--dry-run", "", "Only say what memory, disk and time the job needs"}});
  return WithCommonOptions(own);
}

absl::StatusOr<Exit> RunJob(
    internal::Task task, const std::vector<Method>& methods, const Arguments& arguments,
    Console& console, absl::FunctionRef<absl::StatusOr<internal::Document>(internal::Site&)> run) {
  internal::Cluster& cluster = console.cluster();
  internal::JobSpec spec = {.game = Game(),
                            .task = task,
                            .methods = methods,
                            .work_dir = arguments.Text("--work-dir"),
                            .ranks = cluster.size()};
  NOUGHTS_ASSIGN_OR_RETURN(spec.game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(spec.resources, ReadResources(arguments, console));
  if (spec.work_dir == "") return Arguments::Refuse("--work-dir", "", "expected a folder's name");
  ShareMachine(cluster.neighbours(), spec.resources);

  if (arguments.Has("--dry-run")) {
    NOUGHTS_ASSIGN_OR_RETURN(internal::Needs needs, NeedsOf(spec));
    needs.fit = cluster.Agree(needs.fit);
    console.Show(Describe(spec, needs), format);
    return Exit::kFine;
  }

  NOUGHTS_ASSIGN_OR_RETURN(
      const auto job,
      internal::Job::Start(spec, cluster, [&](const std::string& text) { console.Note(text); }));
  const absl::StatusOr<internal::Document> result = run(*job);
  if (absl::IsInternal(result.status())) {
    console.Note(std::string(result.status().message()));
    return Exit::kFoundFault;
  }
  NOUGHTS_RETURN_IF_ERROR(result.status());
  console.Show(*result, format);
  // If the result was lost on its way out, the checkpoint can give it again.
  if (!console.failed()) job->Finish();
  console.NoteTime();
  return Exit::kFine;
}

}  // namespace noughts::cli
