#include "noughts/solver/proof_job.h"

#include <fcntl.h>
#include <sys/file.h>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/clock.h"
#include "noughts/base/machine.h"
#include "noughts/base/new_file.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/proof/proof.h"
#include "noughts/search/part_text.h"
#include "noughts/search/proof_search.h"
#include "noughts/search/search.h"
#include "noughts/sweep/cluster.h"

namespace noughts::internal {
namespace {

constexpr const char* kJournalName = "noughts.parts";

std::string JournalPath(const std::string& work_dir) {
  return (std::filesystem::path(work_dir) / kJournalName).string();
}

absl::StatusOr<File> OpenInFolder(const std::string& work_dir) {
  std::error_code error;
  std::filesystem::create_directories(work_dir, error);
  if (error) return absl::FailedPreconditionError(error.message());
  NOUGHTS_ASSIGN_OR_RETURN(File file, File::Open(JournalPath(work_dir), O_RDWR | O_CREAT));
  if (flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0)
    return absl::FailedPreconditionError("another proof is at work there");
  return file;
}

class ProofJob {
 public:
  ProofJob(const Position& position, const ProveOptions& options, const Resources& resources)
      : position_(position),
        options_(options),
        resources_(resources),
        cluster_(options.cluster == nullptr ? alone_ : *options.cluster) {}

  absl::StatusOr<Proved> Run(std::optional<double> seconds) {
    NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(Open()));
    NOUGHTS_ASSIGN_OR_RETURN(const std::optional<ProofSearch::Found> found, Search(seconds));
    search_.reset();  // The checker may need its memory.
    if (!found || cluster_.rank() != 0) return Proved();
    Proved proved = {.value = found->value};
    if (found->move != kNoCell) proved.best_move = SpecOf(position_.game()).CellAt(found->move);
    if (output_) {
      NOUGHTS_ASSIGN_OR_RETURN(proved.steps, Save(*found));
    }
    return proved;
  }

 private:
  void Say(const std::string& text) const {
    if (options_.note && cluster_.rank() == 0) options_.note(text);
  }

  absl::Status InJournal(const absl::Status& status) const {
    if (options_.work_dir)
      return Blame(absl::StrCat("cannot work with '", JournalPath(*options_.work_dir), "'"),
                   status);
    return options_.save ? InOutput(status) : Blame("cannot keep the parts of the proof", status);
  }

  absl::Status InOutput(const absl::Status& status) const {
    if (status.ok()) return status;
    return absl::InvalidArgumentError(
        absl::StrCat("cannot write the proof '", *options_.save, "': ", status.message()));
  }

  // Without a folder to work in, the parts go to a file that never gets its name.
  absl::StatusOr<File> OpenJournal() {
    if (options_.work_dir) return OpenInFolder(*options_.work_dir);
    std::error_code error;
    NOUGHTS_ASSIGN_OR_RETURN(
        NewFile scratch,
        NewFile::Create(
            options_.save ? *options_.save
                          : (std::filesystem::temp_directory_path(error) / kJournalName).string()));
    return File::Share(scratch.file().descriptor());
  }

  absl::Status Open() {
    const bool first = cluster_.rank() == 0;
    if (options_.work_dir == "")
      return absl::InvalidArgumentError(Advice("{work_dir} needs a folder's name"));
    if (options_.save && options_.work_dir &&
        FollowLinks(*options_.save) == FollowLinks(JournalPath(*options_.work_dir)))
      return InOutput(absl::InvalidArgumentError("the search needs that name; choose another"));
    absl::StatusOr<File> file = first ? OpenJournal() : File();
    if (!file.ok()) return InJournal(file.status());
    if (first && options_.save) {
      absl::StatusOr<NewFile> output = NewFile::Create(*options_.save);
      if (!output.ok()) return InOutput(output.status());
      output_.emplace(*std::move(output));
    }
    journal_.emplace(*std::move(file), Journal::Options{{cluster_.rank(), cluster_.size()},
                                                        options_.work_dir.has_value()});
    NOUGHTS_ASSIGN_OR_RETURN(search_, ProofSearch::Create(position_, ThreadLimit(resources_),
                                                          SearchBytes(resources_), *journal_));
    if (!first) return absl::OkStatus();

    const absl::StatusOr<uint64_t> dropped = journal_->Load(
        RulesText(position_.game()), [&](const Note& note) { search_->Learn(note); });
    if (!dropped.ok()) return InJournal(dropped.status());
    if (*dropped > 0)
      Say(absl::StrCat("the last ", ByteSize(*dropped),
                       " of the parts were cut or damaged, and will be found again"));
    if (journal_->parts() > 0)
      Say(absl::StrCat("going on from ", Counted(journal_->parts(), "part")));
    return absl::OkStatus();
  }

  // Every rank hears what each other has found.
  void Exchange() {
    const std::string own = journal_->TakeFrames();
    for (int from = 0; cluster_.size() > 1 && from < cluster_.size(); ++from) {
      std::string frames = from == cluster_.rank() ? own : "";
      cluster_.Broadcast(frames, from);
      if (from != cluster_.rank())
        journal_->Receive(frames, [&](const Note& note) { search_->Learn(note); });
    }
  }

  absl::StatusOr<std::optional<ProofSearch::Found>> Search(std::optional<double> seconds) {
    constexpr double kSecondsBetweenNotes = 60;
    Progress progress(resources_, "search", 0);
    Watch watch(progress, seconds);
    const auto start = std::chrono::steady_clock::now();
    std::optional<ProofSearch::Found> found;
    for (double gone = 0, noted = 0;; gone = SecondsSince(start)) {
      // Ranks work blind between two exchanges, so those are frequent beside the time so far.
      Watch turn = watch.AtMost(cluster_.size() > 1 ? std::clamp(gone / 100, 0.02, 1.0) : 5);
      if (!found) found = search_->Run(turn);
      Exchange();
      NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(InJournal(journal_->status())));
      NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(watch.status()));
      if (cluster_.Least(cluster_.rank() == 0 && (found || !watch.Going()) ? 0 : 1) == 0) break;
      if (!options_.work_dir || gone < noted + kSecondsBetweenNotes) continue;
      noted = gone;
      const auto [done, open] = search_->answered();
      Say(absl::StrCat(Counted(journal_->parts(), "part"), " after ", TimeSpan(gone),
                       open == 0 ? ""
                                 : absl::StrCat("; ", done, " of the first ",
                                                Counted(done + open, "defence"), " answered")));
    }
    NOUGHTS_RETURN_IF_ERROR(cluster_.Agree(watch.status()));
    return found;
  }

  // It gives the number of steps. The checker reads back what was written, before it gets its name.
  absl::StatusOr<uint64_t> Save(const ProofSearch::Found& found) {
    constexpr size_t kPiece = 1 << 20;
    const File& file = output_->file();
    std::string text = found.head;
    uint64_t size = 0;
    const auto flush = [&] {
      size += text.size();
      const absl::Status written = file.WriteAt(size - text.size(), text);
      text.clear();
      return InOutput(written);
    };
    NOUGHTS_RETURN_IF_ERROR(journal_->WriteParts(found.roots, [&](std::string_view part) {
      text += part;
      return text.size() < kPiece ? absl::OkStatus() : flush();
    }));
    text += "done\n";
    NOUGHTS_RETURN_IF_ERROR(flush());

    uint64_t read = 0;
    const auto read_more = [&](std::string& more) -> absl::StatusOr<double> {
      const size_t count = std::min<uint64_t>(kPiece, size - read);
      more.resize(more.size() + count);
      NOUGHTS_RETURN_IF_ERROR(
          InOutput(file.ReadAt(read, more.data() + more.size() - count, count)));
      read += count;
      return static_cast<double>(read) / static_cast<double>(size);
    };
    const absl::StatusOr<CheckedProof> checked = CheckPieces(read_more, resources_);
    if (absl::IsDataLoss(checked.status())) {
      return absl::InternalError(
          absl::StrCat("the search made a proof that does not hold, which is a fault in Noughts: ",
                       checked.status().message()));
    }
    NOUGHTS_RETURN_IF_ERROR(checked.status());
    NOUGHTS_RETURN_IF_ERROR(InOutput(output_->Commit()));
    return checked->steps;
  }

  const Position& position_;
  const ProveOptions& options_;
  const Resources& resources_;
  Cluster alone_;
  Cluster& cluster_;
  std::optional<NewFile> output_;
  std::optional<Journal> journal_;
  std::unique_ptr<ProofSearch> search_;
};

}  // namespace

absl::StatusOr<Proved> RunProofJob(const Position& position, const ProveOptions& options,
                                   std::optional<double> seconds, const Resources& resources) {
  return ProofJob(position, options, resources).Run(seconds);
}

}  // namespace noughts::internal
