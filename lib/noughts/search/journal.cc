#include "noughts/search/journal.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/base/word_reader.h"
#include "noughts/base/zstd_codec.h"
#include "noughts/search/locked_table.h"

namespace noughts::internal {
namespace {

constexpr uint64_t kJournalMagic = 0x73747261705f4f58;  // "XO_parts".
constexpr uint64_t kJournalVersion = 1;
constexpr size_t kMostRecordWords = size_t{1} << 31;

struct JournalEntry {
  Note note;
  std::vector<uint64_t> cited;
  std::string text;
};

ZstdCodec& CodecOfThread() {
  thread_local ZstdCodec codec(1);
  return codec;
}

void AppendList(std::span<const uint64_t> list, std::vector<uint64_t>& words) {
  words.push_back(list.size());
  words.insert(words.end(), list.begin(), list.end());
}

void AppendText(std::string_view text, std::vector<uint64_t>& words) {
  words.push_back(text.size());
  const size_t first = words.size();
  words.resize(first + (text.size() + 7) / 8);
  std::ranges::copy(text, reinterpret_cast<char*>(words.data() + first));
}

std::optional<JournalEntry> RecordOf(std::string_view frame) {
  const auto words = CodecOfThread().UnpackWords(frame, kMostRecordWords);
  if (!words.ok()) return std::nullopt;
  WordReader reader(*words);
  JournalEntry record;
  record.note.part = reader.Next();
  for (std::vector<uint64_t>* list : {&record.cited, &record.note.words}) {
    list->resize(reader.NextCount());
    for (uint64_t& word : *list) word = reader.Next();
  }
  const uint64_t bytes = reader.Next(8 * words->size());
  const size_t first = 4 + record.cited.size() + record.note.words.size();
  if (!reader.sound() || first + (bytes + 7) / 8 != words->size()) return std::nullopt;
  record.text.assign(reinterpret_cast<const char*>(words->data() + first), bytes);
  return record;
}

}  // namespace

std::string Citation::ToString() const {
  return symmetry == 0 ? absl::StrCat(part) : absl::StrCat(part, "/", symmetry);
}

absl::StatusOr<uint64_t> Journal::Load(const std::string& rules,
                                       absl::FunctionRef<void(const Note&)> learn) {
  std::vector<uint64_t> header = {kJournalMagic, kJournalVersion};
  AppendText(rules, header);
  NOUGHTS_ASSIGN_OR_RETURN(const uint64_t size, file_.Size());
  if (size == 0) {
    Keep(0, CodecOfThread().PackWords(header));
    NOUGHTS_RETURN_IF_ERROR(status_);
    return 0;
  }

  std::string bytes;
  std::string_view rest;
  while (end_ < size) {
    const std::optional<size_t> frame_bytes = ZstdCodec::FrameSize(rest);
    if (!frame_bytes) {
      // No frame of ours comes near this size.
      constexpr size_t kMostFrameBytes = 1 << 28;
      if (end_ + rest.size() == size || rest.size() > kMostFrameBytes) break;
      bytes.resize(std::min<uint64_t>(size - end_, std::max<size_t>(1 << 20, 2 * rest.size())));
      NOUGHTS_RETURN_IF_ERROR(file_.ReadAt(end_, bytes.data(), bytes.size()));
      rest = bytes;
      continue;
    }
    const std::string_view frame =
        std::exchange(rest, rest.substr(*frame_bytes)).substr(0, *frame_bytes);
    if (end_ == 0) {
      const auto words = CodecOfThread().UnpackWords(frame, 1 << 20);
      if (!words.ok() || words->size() < 2 || words->front() != kJournalMagic) break;
      if ((*words)[1] > kJournalVersion)
        return absl::UnimplementedError("it was written by a later version of Noughts");
      if (*words != header) return absl::FailedPreconditionError("it is for another game");
    } else {
      const std::optional<JournalEntry> record = RecordOf(frame);
      if (!record) break;
      if (record->note.part != 0) places_.emplace(record->note.part, Place{end_, frame.size()});
      if (options_.rank.count > 1) {
        std::vector<uint64_t> words = {record->note.part, 0};
        AppendList(record->note.words, words);
        AppendText("", words);
        unsent_ += CodecOfThread().PackWords(words);
      }
      learn(record->note);
    }
    end_ += frame.size();
  }
  if (end_ == 0) return absl::DataLossError("it is damaged, or is not a file of ours");
  NOUGHTS_RETURN_IF_ERROR(file_.Resize(end_));
  return size - end_;
}

uint64_t Journal::AddPart(std::string_view text, std::span<const uint64_t> cited,
                          std::span<const uint64_t> note) {
  // The number comes from the text, so that processes need not agree on it. Two parts that met by
  // chance would make the check fail.
  std::vector<uint64_t> words;
  AppendText(text, words);
  uint64_t hash = 0;
  for (const uint64_t word : words) hash = MixIntoHash(hash, word);
  const uint64_t part = std::max<uint64_t>(hash >> 1, 1);
  Add(part, text, cited, wants_notes() ? note : note.first(0));
  return part;
}

void Journal::Add(uint64_t part, std::string_view text, std::span<const uint64_t> cited,
                  std::span<const uint64_t> note) {
  std::vector<uint64_t> words = {part};
  AppendList(cited, words);
  AppendList(note, words);
  AppendText(text, words);
  const std::string_view frame = CodecOfThread().PackWords(words);
  const std::lock_guard lock(mutex_);
  if (options_.rank.count > 1) unsent_ += frame;
  Keep(part, frame);
}

void Journal::Keep(uint64_t part, std::string_view frame) {
  if (options_.rank.number != 0 || !status_.ok() || places_.contains(part)) return;
  status_ = file_.WriteAt(end_, frame);
  if (part != 0) places_.emplace(part, Place{end_, frame.size()});
  end_ += frame.size();
}

std::string Journal::TakeFrames() {
  const std::lock_guard lock(mutex_);
  return std::exchange(unsent_, "");
}

void Journal::Receive(std::string_view frames, absl::FunctionRef<void(const Note&)> learn) {
  while (const std::optional<size_t> bytes = ZstdCodec::FrameSize(frames)) {
    const std::string_view frame = std::exchange(frames, frames.substr(*bytes)).substr(0, *bytes);
    const std::optional<JournalEntry> record = RecordOf(frame);
    if (!record) continue;
    learn(record->note);
    const std::lock_guard lock(mutex_);
    Keep(record->note.part, frame);
  }
}

absl::Status Journal::WriteParts(std::span<const Citation> roots,
                                 absl::FunctionRef<absl::Status(std::string_view)> write) const {
  const std::lock_guard lock(mutex_);
  NOUGHTS_RETURN_IF_ERROR(status_);
  absl::flat_hash_set<uint64_t> written;
  const auto visit = [&](const auto& self, uint64_t part) -> absl::Status {
    if (!written.insert(part).second) return absl::OkStatus();
    const auto place = places_.find(part);
    std::optional<JournalEntry> record;
    if (place != places_.end()) {
      std::string frame(place->second.bytes, '\0');
      NOUGHTS_RETURN_IF_ERROR(file_.ReadAt(place->second.offset, frame.data(), frame.size()));
      record = RecordOf(frame);
    }
    if (!record) return absl::DataLossError("a part of the proof has been lost from the disk");
    for (const uint64_t cited : record->cited) NOUGHTS_RETURN_IF_ERROR(self(self, cited));
    NOUGHTS_RETURN_IF_ERROR(write(absl::StrCat("part ", part)));
    return write(record->text);
  };
  for (const Citation& root : roots) NOUGHTS_RETURN_IF_ERROR(visit(visit, root.part));
  return absl::OkStatus();
}

absl::Status Journal::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

uint64_t Journal::parts() const {
  const std::lock_guard lock(mutex_);
  return places_.size();
}

// With room for the index to double.
uint64_t Journal::memory_bytes() const {
  const std::lock_guard lock(mutex_);
  return 3 * places_.capacity() * (sizeof(uint64_t) + sizeof(Place) + 1);
}

}  // namespace noughts::internal
