#include "noughts/jobs/job.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <random>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {
namespace {

std::string CommandOf(const Checkpoint& job) {
  return absl::StrCat(job.task == Task::kCensus ? "census " : "solve ",
                      absl::StrJoin(RulesOf(job.game).ToOptions("FILE"), " "),
                      job.task == Task::kSolveAndSave ? " --save FILE" : "",
                      job.up_to_ply ? absl::StrCat(" --up-to-ply ", *job.up_to_ply) : "",
                      job.sample > 0 ? absl::StrCat(" --sample ", job.sample) : "");
}

std::string NameOfStage(Stage stage) {
  return std::array{"the census", "the sweep for X's wins", "the sweep for O's wins",
                    "the sweeps for distances"}[static_cast<size_t>(stage)];
}

bool Exists(const std::string& path) { return access(path.c_str(), F_OK) == 0 || errno != ENOENT; }

std::optional<std::string> MissingFile(const WorkFolder& folder, const SavedPly& ply) {
  std::set<uint64_t> ranks;
  for (const SavedStrip& strip : ply.strips) ranks.insert(strip.rank);
  for (const uint64_t rank : ranks) {
    if (std::string path = folder.PlyPath(ply.id, rank); !Exists(path)) return path;
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Job>> Job::Start(const JobSpec& spec, Cluster& cluster,
                                                const Note& note) {
  std::unique_ptr<Job> job(new Job(spec, cluster));
  NOUGHTS_ASSIGN_OR_RETURN(const Needs needs, NeedsOf(spec, *job));
  NOUGHTS_RETURN_IF_ERROR(cluster.Agree(needs.fit));
  if (!spec.InRounds()) return job;

  job->plan_ = needs.rounds;
  job->plan_.batch = static_cast<int>(cluster.Least(job->plan_.batch));
  if (spec.work_dir) NOUGHTS_RETURN_IF_ERROR(job->OpenFolder(note));
  return job;
}

Job::~Job() {
  // What a failed step has written may be what has filled the disk.
  if (tidies_) folder_->Tidy(checkpoint_.steps.empty() ? nullptr : &checkpoint_);
}

absl::Status Job::OpenFolder(const Note& note) {
  // A smaller job is done again in less time than it would spend waiting for the disk.
  constexpr uint64_t kWorthSyncing = uint64_t{8} << 30;
  durable_ = std::max(sizes().forward_tiles, sizes().backward_tiles) * sizes().tile_bytes() >
             kWorthSyncing;
  folder_.emplace(*spec_.work_dir);
  coders_.emplace(sizes().tile_bytes(), sizes().longest_slice);
  disk_strips_.emplace(*folder_, cluster_.rank(), *coders_, durable_,
                       spec_.quick_bytes / spec_.ranks);

  std::random_device random;
  next_id_ = cluster_.Least(uint64_t{random()} << 32 | random());
  checkpoint_ = {.game = game(),
                 .task = spec_.task,
                 .table_id = next_id_++,
                 .steps = {},
                 .ply = {},
                 .up_to_ply = spec_.up_to_ply,
                 .sample = spec_.sample};
  NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(cluster_.rank() == 0 ? Recover(note) : absl::OkStatus()));
  NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(
      folder_->IsClaimed()
          ? absl::OkStatus()
          : absl::FailedPreconditionError(absl::StrCat(
                "'", *spec_.work_dir, "' must be one folder that all the ranks share"))));

  std::string bytes = checkpoint_.ToBytes();
  cluster_.Broadcast(bytes, 0);
  NOUGHTS_ASSIGN_OR_RETURN(checkpoint_, Checkpoint::FromBytes(bytes));
  return absl::OkStatus();
}

absl::Status Job::Recover(const Note& note) {
  NOUGHTS_RETURN_IF_ERROR(folder_->Claim());
  NOUGHTS_ASSIGN_OR_RETURN(std::optional<Checkpoint> found, folder_->Load());
  if (found && (found->game != game() || found->task != spec_.task ||
                found->up_to_ply != spec_.up_to_ply || found->sample != spec_.sample)) {
    return folder_->Unusable(absl::StrCat("it belongs to another job, '", CommandOf(*found), "'"));
  }
  if (found) checkpoint_ = *std::move(found);
  tidies_ = true;

  std::vector<Checkpoint::Step>& steps = checkpoint_.steps;
  const auto redo = [&](Stage from, const std::string& path) {
    if (steps.empty() || steps.back().stage < from || Exists(path)) return;
    note(absl::StrCat(path, " is missing, so ", NameOfStage(from), " starts again"));
    std::erase_if(steps, [&](const Checkpoint::Step& step) { return step.stage >= from; });
    checkpoint_.ply = {next_id_ - 1, {}};
    if (from == Stage::kCensus) checkpoint_.kept.clear();
  };
  const size_t before = steps.size();
  if (const auto draft = table_draft()) redo(Stage::kXAimsToWin, *draft);
  // The first ply that lacks a file decides, as starting its sweep again forgets the later ones.
  for (const SavedPly* ply : checkpoint_.Plies()) {
    const std::optional<std::string> missing = MissingFile(*folder_, *ply);
    if (!missing || steps.empty()) continue;
    redo(ply == &checkpoint_.ply ? steps.back().stage : Stage::kCensus, *missing);
    break;
  }
  folder_->Tidy(&checkpoint_);
  if (steps.size() < before) return folder_->Save(checkpoint_, durable_);
  if (!steps.empty()) {
    note(absl::StrCat(
        "going on from the checkpoint: ", NameOfStage(steps.back().stage), " is at ply ",
        checkpoint_.ply.strips.empty() ? 0 : PlyOfKey(checkpoint_.ply.strips.front().key)));
  }
  return absl::OkStatus();
}

absl::StatusOr<Store*> Job::store() {
  if (!spec_.InRounds()) return SweepContext::store();
  if (store_) return &*store_;
  NOUGHTS_ASSIGN_OR_RETURN(Pages pages, Pages::Reserve(plan_.pool_tiles * sizes().tile_bytes()));
  pool_.emplace(std::move(pages), sizes().planes, plan_.pool_tiles);
  RoundContext context = {cluster_,
                          *pool_,
                          thread_pool_.emplace(plan_.threads),
                          plan_.batch,
                          RoundTiles(sizes(), cluster_.size(), plan_.batch),
                          nullptr};
  if (!folder_) return &store_.emplace(std::move(context), memory_strips_);
  context.open_scratch = [this, id = next_id_]() mutable {
    ++id;
    return TileFile::Open(folder_->ScratchPath(id, cluster_.rank()), TileFile::Mode::kScratch, id,
                          *coders_);
  };
  return &store_.emplace(std::move(context), *disk_strips_);
}

void Job::Release() {
  SweepContext::Release();
  store_.reset();
  pool_.reset();
}

absl::StatusOr<StepResult> Job::Step(Stage stage, int ply, Maker make) {
  if (!folder_) return make();
  // A checkpoint may have the steps of a census that this solve has counted without a sweep.
  while (stage != Stage::kCensus && steps_taken_ < checkpoint_.steps.size() &&
         checkpoint_.steps[steps_taken_].stage == Stage::kCensus)
    ++steps_taken_;
  if (steps_taken_ < checkpoint_.steps.size()) {
    const Checkpoint::Step& step = checkpoint_.steps[steps_taken_++];
    if (step.stage != stage) return folder_->Unusable("its steps are out of order");
    return step.findings;
  }
  std::vector<const SavedPly*> sources = {&checkpoint_.ply};
  if (ply < std::ssize(checkpoint_.kept)) sources.push_back(&checkpoint_.kept[ply]);
  NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(disk_strips_->BeginPly(sources, next_id_++)));
  NOUGHTS_ASSIGN_OR_RETURN(StepResult findings, make());
  absl::StatusOr<SavedPly> own = disk_strips_->EndPly();
  NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(own.status()));
  NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(Commit({stage, findings}, *std::move(own))));
  ++steps_taken_;
  return findings;
}

absl::Status Job::Commit(Checkpoint::Step step, SavedPly own) {
  Checkpoint next = checkpoint_;
  next.steps.push_back(std::move(step));
  next.ply = std::move(own);
  std::vector<SavedStrip>& strips = next.ply.strips;
  const std::vector<std::string> all = cluster_.Gather(std::string(
      reinterpret_cast<const char*>(strips.data()), strips.size() * sizeof(SavedStrip)));
  for (size_t rank = 1; rank < all.size(); ++rank) {
    for (size_t at = 0; at < all[rank].size(); at += sizeof(SavedStrip))
      std::memcpy(&strips.emplace_back(), &all[rank][at], sizeof(SavedStrip));
  }
  if (next.steps.back().stage == Stage::kCensus && sizes().kept_tiles > 0)
    next.kept.push_back(next.ply);
  if (tidies_) NOUGHTS_RETURN_IF_ERROR(folder_->Save(next, durable_));
  checkpoint_ = std::move(next);
  if (tidies_) folder_->Tidy(&checkpoint_);
  return absl::OkStatus();
}

std::optional<std::string> Job::table_draft() const {
  if (!folder_ || spec_.task != Task::kSolveAndSave) return std::nullopt;
  return folder_->TablePath(checkpoint_.table_id);
}

void Job::Finish() {
  if (std::exchange(tidies_, false)) folder_->Tidy(nullptr);
}

}  // namespace noughts::internal
