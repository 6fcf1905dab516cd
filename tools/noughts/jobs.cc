// `census` and `solve`, which run as jobs.

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/machine.h"
#include "noughts/base/output_file.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/jobs/job.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "noughts/solve/methods.h"
#include "noughts/solver/sample.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<std::vector<Method>> ReadMethods(const Arguments& arguments, internal::Task task,
                                                const Game& game) {
  std::vector<Method> methods;
  for (const std::string& list : arguments.All("--method")) {
    for (const absl::string_view name : absl::StrSplit(list, ',')) {
      NOUGHTS_ASSIGN_OR_RETURN(
          const size_t index,
          Arguments::IndexIn({"sweep", "hash", "count"}, "--method", std::string(name)));
      methods.push_back(static_cast<Method>(index));
    }
  }

  return task == internal::Task::kCensus ? internal::ResolveMethods(game, methods)
                                         : internal::ResolveSolveMethods(game, methods);
}

// A file of the user's must not take the place of another, or of one of the job's.
absl::Status RequireOwnNames(const Arguments& arguments, const internal::JobSpec& spec) {
  std::vector<std::filesystem::path> taken;
  for (const char* option : {"--save", "--out"}) {
    const std::optional<std::string> name = arguments.Text(option);
    if (!name || name->empty()) continue;
    const std::filesystem::path path = internal::FollowLinks(*name);
    if (std::ranges::count(taken, path) > 0)
      return Arguments::Refuse(option, *name, "--save has that name; choose another");
    if (spec.work_dir && internal::WorkFolder(*spec.work_dir).Reserves(path))
      return Arguments::Refuse(option, *name, "the job needs that name; choose another");
    taken.push_back(path);
  }
  return absl::OkStatus();
}

// mpirun does not say whether our output arrived, so there a job keeps a copy in its folder.
std::optional<std::string> ResultPath(const Arguments& arguments, const internal::JobSpec& spec,
                                      const Console& console) {
  if (arguments.Text("--out").value_or("-") != "-") return arguments.Text("--out");
  if (!console.relayed() || !spec.work_dir || !spec.InRounds()) return std::nullopt;
  return internal::WorkFolder(*spec.work_dir).ResultPath();
}

std::vector<Option> WithJobOptions(std::vector<Option> own) {
  own.insert(own.end(), {{"--work-dir", "DIR",
                          "A folder for checkpoints, and for what does not fit in memory"},
                         {"--out", "FILE", "Write the result there, and not to standard output"},
                         {"--dry-run", "", "Only say what memory, disk and time the job needs"}});
  return WithCommonOptions(own);
}

// It gets the methods that --method gives, resolved.
using JobWork = absl::FunctionRef<absl::StatusOr<internal::Document>(
    internal::SweepContext& context, const std::vector<Method>& methods)>;

// Shows what `run` gives, or with --dry-run what the job needs.
absl::StatusOr<Exit> RunJob(internal::Task task, const Arguments& arguments, Console& console,
                            JobWork run) {
  internal::Cluster& cluster = console.cluster();
  internal::JobSpec spec = {.game = Game(),
                            .task = task,
                            .work_dir = arguments.Text("--work-dir"),
                            .ranks = cluster.size(),
                            .distances = arguments.Has("--distance")};
  NOUGHTS_ASSIGN_OR_RETURN(spec.game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(spec.methods, ReadMethods(arguments, task, spec.game));
  NOUGHTS_ASSIGN_OR_RETURN(spec.up_to_ply,
                           arguments.SmallNumber("--up-to-ply", 0, spec.game.cells()));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<int> sample,
                           arguments.SmallNumber("--sample", 1, internal::kMostSampled));
  spec.sample = sample.value_or(0);
  if (sample && !spec.Sweeps())
    return absl::InvalidArgumentError("--sample is for the method 'sweep'");
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(spec.resources, ReadResources(arguments, console));
  if (spec.work_dir == "") return Arguments::Refuse("--work-dir", "", "expected a folder's name");
  NOUGHTS_RETURN_IF_ERROR(
      cluster.Agree(cluster.rank() == 0 ? RequireOwnNames(arguments, spec) : absl::OkStatus()));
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
  const std::optional<std::string> path = ResultPath(arguments, spec, console);
  std::optional<absl::StatusOr<internal::OutputFile>> file;
  if (path && cluster.rank() == 0) file.emplace(internal::OutputFile::Open(*path, "the result"));
  NOUGHTS_RETURN_IF_ERROR(cluster.Agree(file ? file->status() : absl::OkStatus()));

  const absl::StatusOr<internal::Document> result = run(*job, spec.methods);
  if (absl::IsInternal(result.status())) {
    console.Note(std::string(result.status().message()));
    return Exit::kFoundFault;
  }
  NOUGHTS_RETURN_IF_ERROR(result.status());
  // If the result is lost on its way out, the checkpoint can give it again.
  NOUGHTS_RETURN_IF_ERROR(
      cluster.Agree(file ? (*file)->Write(Render(*result, format)) : absl::OkStatus()));
  if (!path || path != arguments.Text("--out")) console.Show(*result, format);
  if (path) console.Note(absl::StrCat("wrote ", *path));
  if (!console.failed()) job->Finish();
  console.NoteTime();
  return Exit::kFine;
}

absl::StatusOr<Exit> RunCensus(const Arguments& arguments, Console& console) {
  return RunJob(internal::Task::kCensus, arguments, console,
                [](internal::SweepContext& context,
                   const std::vector<Method>& methods) -> absl::StatusOr<internal::Document> {
                  NOUGHTS_ASSIGN_OR_RETURN(const Census census, TakeCensusAt(context, methods));
                  return internal::Describe(census);
                });
}

absl::StatusOr<Exit> RunSolve(const Arguments& arguments, Console& console) {
  const std::optional<std::string> table = arguments.Text("--save");
  return RunJob(table ? internal::Task::kSolveAndSave : internal::Task::kSolve, arguments, console,
                [&](internal::SweepContext& context,
                    const std::vector<Method>& methods) -> absl::StatusOr<internal::Document> {
                  NOUGHTS_ASSIGN_OR_RETURN(const Solution solution,
                                           SolveAt(context, methods, table));
                  NOUGHTS_RETURN_IF_ERROR(CheckSample(solution, context));
                  return internal::Describe(solution);
                });
}

}  // namespace

Command CensusCommand() {
  return {.name = "census",
          .summary = "Count and classify every reachable position",
          .example = "noughts census --size 4x5 -k 4 --method sweep,count --format json",
          .options = WithJobOptions({{"--method",
                                      "M,...",
                                      "sweep (default), hash or count; several must agree",
                                      {"sweep", "hash", "count"}}}),
          .run = RunCensus};
}

Command SolveCommand() {
  return {
      .name = "solve",
      .summary = "Find the value of every position under perfect play",
      .example = "noughts solve --size 5 -k 4 --save 5x5.table",
      .options = WithJobOptions(
          {{"--save", "FILE", "Keep every value in a table, for --table"},
           {"--up-to-ply", "N", "Count and save only plies 0 to N, as an opening book"},
           {"--distance", "", "Also find how long every won position takes to win"},
           {"--sample", "N", "Check the values of so many random positions by a search"},
           {"--method", "M,...", "sweep (default) or hash; both must agree", {"sweep", "hash"}}}),
      .run = RunSolve};
}

}  // namespace noughts::cli
