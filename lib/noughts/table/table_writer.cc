#include "noughts/table/table_writer.h"

#include <fcntl.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/base/zstd_codec.h"
#include "noughts/table/table_format.h"

namespace noughts::internal {
namespace {

std::string Compressed(const std::vector<uint64_t>& words) {
  thread_local ZstdCodec codec(1);
  return std::string(
      codec.Pack({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint64_t)}));
}

}  // namespace

absl::StatusOr<std::unique_ptr<TableWriter>> TableWriter::Create(const std::string& path,
                                                                 SweepContext& context) {
  std::unique_ptr<TableWriter> writer(new TableWriter(context.cluster()));
  absl::Status status;
  if (context.cluster().rank() == 0) {
    absl::StatusOr<TableFile> file = TableFile::Create(path, context.table_draft());
    status = file.status();
    if (file.ok()) writer->file_.emplace(*std::move(file));
  }
  NOUGHTS_RETURN_IF_ERROR(context.cluster().Agree(status));
  return writer;
}

absl::Status TableWriter::AddPatterns(int half, StoneCounts counts,
                                      const std::vector<PackedStones>& patterns) {
  std::vector<uint64_t> words = {PieceTag(PieceKind::kPatterns, half, 0, counts)};
  words.insert(words.end(), patterns.begin(), patterns.end());
  WriteListed(words);
  return cluster_.Agree(status_);
}

// Each row is stored as its difference from the one before. A bit that means nothing repeats the
// one above it, and so costs next to nothing.
void TableWriter::AddStrip(Mark winner, int symmetries, const SolvedStrip& strip) {
  const Block& block = strip.slice.block;
  const int side = TileSide(symmetries);
  Row columns{};
  for (int word = 0; word < Row::kWords; ++word) {
    const int count = std::clamp(strip.columns - word / symmetries * 64, 0, 64);
    columns.words[word] = count == 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
  }
  std::vector<uint64_t> words;
  std::string pieces;
  for (int first = 0; first < strip.rows; first += kRowsPerPiece) {
    const uint64_t number = strip.slice.index * PiecesPerStrip(strip.rows) + first / kRowsPerPiece;
    const int rows = std::min(kRowsPerPiece, strip.rows - first);
    words.resize(1 + rows * Row::kWords);
    words[0] = PieceTag(PieceKind::kBits, SideOf(winner), block.ply, block.a, number);
    Row above{};
    for (int row = first; row < first + rows; ++row) {
      const Row& bits = strip.tiles[row / side][row % side];
      const Row& x = strip.lines[Mark::kX][strip.slot_of_row[Mark::kX][row]];
      const Row& o = strip.lines[Mark::kO][strip.slot_of_row[Mark::kO][row]];
      for (int word = 0; word < Row::kWords; ++word) {
        const uint64_t change = (bits.words[word] ^ above.words[word]) & columns.words[word] &
                                ~(x.words[word] | o.words[word]);
        above.words[word] ^= change;
        words[1 + (row - first) * Row::kWords + word] = change;
      }
    }
    pieces += Compressed(words);
  }
  pieces.shrink_to_fit();
  const std::lock_guard lock(mutex_);
  strips_[KeyOfStrip(block, strip.slice.index)] = std::move(pieces);
}

// Consecutive strips are on different ranks, so the first rank gathers one from each at a time.
absl::Status TableWriter::WriteStrips(Mark winner, const Block& block, int first, int end) {
  if (first == 0) index_ = {PieceTag(PieceKind::kIndex, SideOf(winner), block.ply, block.a)};
  for (int start = first; start < end; start += cluster_.size()) {
    std::string own;
    for (int strip = start; strip < std::min(end, start + cluster_.size()); ++strip) {
      if (auto found = strips_.extract(KeyOfStrip(block, strip))) {
        own.assign(reinterpret_cast<const char*>(&strip), sizeof strip).append(found.mapped());
      }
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
        const size_t size = ZSTD_findFrameCompressedSize(pieces.data(), pieces.size());
        Write(pieces.substr(0, size), index_);
        pieces.remove_prefix(size);
      }
    }
  }
  if (end == block.strips) WriteListed(index_);
  return cluster_.Agree(status_);
}

void TableWriter::Report(StepResult& findings) {
  findings.push_back(file_ ? file_->size() : 0);
  findings.insert(findings.end(), unreported_.begin(), unreported_.end());
  unreported_.clear();
}

void TableWriter::Keep(std::span<const uint64_t> report) {
  if (!file_ || report.empty()) return;
  file_->Adopt(report.front());
  directory_.insert(directory_.end(), report.begin() + 1, report.end());
}

absl::Status TableWriter::Finish(const Game& game, const TableLayout& table_layout) {
  if (!file_) return cluster_.Agree(absl::OkStatus());
  std::vector<uint64_t> root = {PieceTag(PieceKind::kRoot)};
  for (const int number : {game.rows(), game.cols(), game.k(), game.misere() ? 1 : 0})
    root.push_back(number);
  root.insert(root.end(), {table_layout.half_a, table_layout.images.size()});
  for (const std::vector<uint8_t>& images : table_layout.images)
    root.insert(root.end(), images.begin(), images.end());
  root.insert(root.end(), directory_.begin(), directory_.end());
  std::vector<uint64_t> place;
  Write(Compressed(root), place);

  const TableHeader header = {kTableVersion, file_->size(), place[0], place[1]};
  if (status_.ok()) {
    status_ = file_->Finish(
        std::string(kTableMagic).append(reinterpret_cast<const char*>(&header), sizeof header));
  }
  return cluster_.Agree(status_);
}

void TableWriter::Write(std::string_view piece, std::vector<uint64_t>& index) {
  index.insert(index.end(), {file_->size(), piece.size()});
  if (status_.ok()) status_ = file_->Append(piece);
}

void TableWriter::WriteListed(const std::vector<uint64_t>& words) {
  if (!file_) return;
  unreported_.push_back(words.front());
  Write(Compressed(words), unreported_);
}

}  // namespace noughts::internal
