#include "noughts/table/table_file.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/base/zstd_codec.h"
#include "noughts/rules/stored_rules.h"
#include "noughts/table/table_format.h"

namespace noughts::internal {
namespace {

constexpr uint64_t kTableHeaderBytes = kTableMagic.size() + sizeof(TableHeader);

// Passes a file's bytes from `first` to `end` to use(offset, bytes), which gives a status.
template <typename Use>
absl::Status ReadThrough(const File& file, uint64_t first, uint64_t end, const Use& use) {
  std::string buffer;
  for (uint64_t at = first; at < end; at += buffer.size()) {
    buffer.resize(std::min<uint64_t>(1 << 18, end - at));
    NOUGHTS_RETURN_IF_ERROR(file.ReadAt(at, buffer.data(), buffer.size()));
    NOUGHTS_RETURN_IF_ERROR(use(at, buffer));
  }
  return absl::OkStatus();
}

}  // namespace

std::string_view PackPiece(std::span<const uint64_t> words) {
  static thread_local ZstdCodec codec(1);
  return codec.PackWords(words);
}

absl::StatusOr<TableFile> TableFile::Create(const std::string& path,
                                            const std::optional<std::string>& draft) {
  absl::StatusOr<NewFile> target = NewFile::Create(path);
  if (!target.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "cannot write the table ", path.empty() ? "''" : path, ": ", target.status().message()));
  }
  TableFile table(path, *std::move(target));
  table.size_ = kTableHeaderBytes;
  table.draft_path_ = draft;
  if (draft) {
    absl::StatusOr<File> file = File::Open(*draft, O_CREAT | O_RDWR | O_NOFOLLOW);
    NOUGHTS_RETURN_IF_ERROR(table.Blame(file.status()));
    table.draft_ = *std::move(file);
  }
  return table;
}

void TableFile::Adopt(uint64_t size) {
  if (std::exchange(size_, size) != size) checked_ = false;
}

absl::Status TableFile::Append(std::string_view piece, std::vector<uint64_t>& index) {
  index.insert(index.end(), {size_, piece.size()});
  if (!std::exchange(checked_, true)) {
    if (const absl::Status status = CheckDraft(); !status.ok()) {
      return absl::DataLossError(
          absl::StrCat(*draft_path_, ": ", status.message(),
                       "; remove it, and the same command makes the table again"));
    }
  }
  return Blame(file().WriteAt(std::exchange(size_, size_ + piece.size()), piece));
}

// The pieces lie end to end, and each has a checksum.
absl::Status TableFile::CheckDraft() const {
  ZstdCodec codec(1);
  std::string unread;
  const auto check = [&](uint64_t, const std::string& bytes) {
    unread += bytes;
    std::string_view rest = unread;
    while (const std::optional<size_t> size = ZstdCodec::FrameSize(rest)) {
      NOUGHTS_RETURN_IF_ERROR(codec.UnpackWords(rest.substr(0, *size), kMostPieceWords).status());
      rest.remove_prefix(*size);
    }
    unread.erase(0, unread.size() - rest.size());
    return unread.size() / sizeof(uint64_t) <= kMostPieceWords
               ? absl::OkStatus()
               : absl::DataLossError("it is damaged");
  };
  NOUGHTS_RETURN_IF_ERROR(ReadThrough(draft_, kTableHeaderBytes, size_, check));
  return unread.empty() ? absl::OkStatus() : absl::DataLossError("it is damaged");
}

absl::Status TableFile::Finish(const Game& game, std::span<const uint64_t> contents) {
  std::vector<uint64_t> root = {PieceTag(PieceKind::kRoot)};
  const uint64_t version = AppendRules(game.rules(), root);
  root.insert(root.end(), contents.begin(), contents.end());
  std::vector<uint64_t> place;
  NOUGHTS_RETURN_IF_ERROR(Append(PackPiece(root), place));
  const TableHeader words = {version, size_, place[0], place[1]};
  const std::string header =
      std::string(kTableMagic).append(reinterpret_cast<const char*>(&words), sizeof words);
  NOUGHTS_RETURN_IF_ERROR(Blame(file().WriteAt(0, header)));
  return Blame(Publish());
}

absl::Status TableFile::Publish() {
  if (draft_path_) {
    NOUGHTS_RETURN_IF_ERROR(draft_.Resize(size_));
    NOUGHTS_RETURN_IF_ERROR(draft_.Sync());
    if (target_.CommitOther(draft_, *draft_path_)) return absl::OkStatus();
    NOUGHTS_RETURN_IF_ERROR(ReadThrough(
        draft_, 0, size_,
        [&](uint64_t at, const std::string& bytes) { return target_.file().WriteAt(at, bytes); }));
  }
  return target_.Commit();
}

absl::Status TableFile::Blame(const absl::Status& error) const {
  if (error.ok()) return error;
  return absl::DataLossError(absl::StrCat(
      "cannot write the table ", path_, ": ", error.message(), "; any older one is unharmed",
      draft_path_ ? ", and the same command goes on from the last finished ply" : ""));
}

}  // namespace noughts::internal
