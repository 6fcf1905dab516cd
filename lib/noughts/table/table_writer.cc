#include "noughts/table/table_writer.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/base/zstd_codec.h"
#include "noughts/sweep/free_play/half.h"
#include "noughts/table/table_format.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<TableWriter>> TableWriter::Create(const std::string& path,
                                                                 SweepContext& context) {
  // The root has three words for each block and aim, and some for the rules.
  if (context.sizes().saved_blocks > kMostPieceWords / 7) {
    return absl::OutOfRangeError(absl::StrCat(
        context.game().ToString(),
        Advice(" has more blocks than a table can list; {up_to_ply} N saves fewer plies")));
  }
  std::unique_ptr<TableWriter> writer(new TableWriter(context));
  absl::Status status;
  if (context.cluster().rank() == 0) {
    absl::StatusOr<TableFile> file = TableFile::Create(path, context.table_draft());
    status = file.status();
    if (file.ok()) writer->file_.emplace(*std::move(file));
  }
  NOUGHTS_RETURN_IF_ERROR(context.cluster().Agree(status));
  return writer;
}

void TableWriter::SetPlies(int last, int last_counted) {
  const int last_stored = context_.sizes().last_saved_ply.value_or(last);
  last_ply_ = last;
  last_saved_ = std::min({last_counted, last - 1, last_stored});
  rest_is_searched_ = last_saved_ == last_stored && last_counted > last_stored;
}

absl::Status TableWriter::Start(const Sweeper& sweeper) {
  sweeper_ = &sweeper;
  return absl::OkStatus();
}

// The patterns are written with the first step.
absl::Status TableWriter::BeginStep(Aim aim) {
  if (aim.stage != Stage::kXAimsToWin || aim.ply != last_ply_) return absl::OkStatus();
  for (size_t i = 0; i < size_t{2} * ByClass<int>::kCount; ++i) {
    const int half = static_cast<int>(i % 2);
    const StoneCounts counts = ByClass<int>::CountsAt(i / 2);
    std::vector<uint64_t> words = sweeper_->Patterns(half, counts);
    if (words.empty()) continue;
    words.insert(words.begin(), PieceTag(PieceKind::kPatterns, half, 0, counts));
    WriteListed(words);
  }
  return cluster_.Agree(status_);
}

// Each row is stored as its difference from the one before. A bit that is not wanted repeats the
// one above it, and so costs next to nothing.
void TableWriter::Observe(Aim aim, const SolvedStrip& strip) {
  if (!Saves(aim)) return;
  const Block& block = strip.slice.block;
  const int side = TileSide(context_.sizes().planes);
  std::vector<uint64_t> words;
  std::string pieces(reinterpret_cast<const char*>(&strip.slice.index), sizeof(int));
  for (int first = 0; first < strip.rows; first += kRowsPerPiece) {
    const uint64_t number = strip.slice.index * PiecesPerStrip(strip.rows) + first / kRowsPerPiece;
    const int rows = std::min(kRowsPerPiece, strip.rows - first);
    words.resize(1 + rows * Row::kWords);
    words[0] = PieceTag(context_.game(), PieceKind::kBits, SideOf(aim.winner), block, number);
    Row above{};
    for (int row = first; row < first + rows; ++row) {
      const Row& bits = strip.tiles[row / side][row % side];
      const Row wanted = strip.wanted(row);
      for (int word = 0; word < Row::kWords; ++word) {
        const uint64_t change = (bits.words[word] ^ above.words[word]) & wanted.words[word];
        above.words[word] ^= change;
        words[1 + (row - first) * Row::kWords + word] = change;
      }
    }
    pieces += PackPiece(words);
  }
  pieces.shrink_to_fit();
  const std::lock_guard lock(mutex_);
  strips_[KeyOfStrip(block, strip.slice.index)] = std::move(pieces);
}

// Consecutive strips are on different ranks, so the first rank gathers one from each at a time.
absl::Status TableWriter::Finished(Aim aim, const Block& block, int first, int end) {
  if (!Saves(aim)) return absl::OkStatus();
  if (first == 0)
    index_ = {PieceTag(context_.game(), PieceKind::kIndex, SideOf(aim.winner), block)};
  for (int start = first; start < end; start += cluster_.size()) {
    std::string own;
    for (int strip = start; strip < std::min(end, start + cluster_.size()); ++strip) {
      if (auto found = strips_.extract(KeyOfStrip(block, strip))) own = std::move(found.mapped());
    }
    std::map<int, std::string_view> in_order;
    const std::vector<std::string> gathered = cluster_.Gather(std::move(own));
    for (const std::string_view bytes : gathered) {
      if (bytes.empty()) continue;
      int strip = 0;
      std::memcpy(&strip, bytes.data(), sizeof strip);
      in_order[strip] = bytes.substr(sizeof strip);
    }
    for (auto [strip, pieces] : in_order) {
      while (!pieces.empty()) {
        const size_t size = ZstdCodec::FrameSize(pieces).value_or(pieces.size());
        Write(pieces.substr(0, size), index_);
        pieces.remove_prefix(size);
      }
    }
  }
  if (end == block.strips) WriteListed(index_);
  return cluster_.Agree(status_);
}

void TableWriter::Report(Aim /*aim*/, StepResult& result) {
  result.push_back(file_ ? file_->size() : 0);
  result.insert(result.end(), unreported_.begin(), unreported_.end());
  unreported_.clear();
}

std::span<const uint64_t> TableWriter::Keep(Aim /*aim*/, std::span<const uint64_t> result) {
  if (!file_ || result.empty()) return {};
  file_->Adopt(result.front());
  directory_.insert(directory_.end(), result.begin() + 1, result.end());
  return {};
}

absl::Status TableWriter::Finish() {
  std::vector<uint64_t> contents = {0, 1};  // No half, and one plane.
  if (!context_.game().rules().gravity) {
    const Planes& planes = context_.layout().planes();
    contents = {planes.half_a, planes.images.size()};
    for (const Permutation& images : planes.images)
      contents.insert(contents.end(), images.begin(), images.end());
  }
  if (last_saved_ < last_ply_ - 1) AppendLastPly(last_saved_, rest_is_searched_, contents);
  contents.insert(contents.end(), directory_.begin(), directory_.end());
  if (file_ && status_.ok()) status_ = file_->Finish(context_.game(), contents);
  return cluster_.Agree(status_);
}

void TableWriter::Write(std::string_view piece, std::vector<uint64_t>& index) {
  if (file_ && status_.ok()) status_ = file_->Append(piece, index);
}

void TableWriter::WriteListed(const std::vector<uint64_t>& words) {
  if (!file_) return;
  unreported_.push_back(words.front());
  Write(PackPiece(words), unreported_);
}

}  // namespace noughts::internal
