#include "noughts/solve/table_writer.h"

#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/solve/table_format.h"

namespace noughts::internal {
namespace {

std::string Compressed(const std::vector<uint64_t>& words) {
  thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                ZSTD_freeCCtx);
  thread_local std::string buffer;
  const size_t bytes = words.size() * sizeof(uint64_t);
  buffer.resize(std::max(buffer.size(), ZSTD_compressBound(bytes)));
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  const size_t size =
      ZSTD_compress2(context.get(), buffer.data(), buffer.size(), words.data(), bytes);
  // With room for the worst case, only memory can be lacking.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return buffer.substr(0, size);
}

}  // namespace

absl::StatusOr<std::unique_ptr<TableWriter>> TableWriter::Create(const std::string& path) {
  std::error_code ignored;
  const std::filesystem::file_status old = std::filesystem::status(path, ignored);
  if (path.empty() || (std::filesystem::exists(old) && !std::filesystem::is_regular_file(old))) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot write the table '", path, "': that is not a file's name"));
  }
  std::string temporary = absl::StrCat(path, ".", getpid(), ".part");
  std::FILE* file = std::fopen(temporary.c_str(), "wbe");
  if (file == nullptr) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot write the table ", path, ": ", std::strerror(errno)));
  }
  std::unique_ptr<TableWriter> writer(new TableWriter(path, std::move(temporary), file));
  std::vector<uint64_t> unused;
  writer->Write(std::string(kTableMagic.size() + sizeof(TableHeader), '\0'), unused);
  return writer;
}

TableWriter::~TableWriter() {
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void TableWriter::AddPatterns(int half, StoneCounts counts,
                              const std::vector<PackedStones>& patterns) {
  std::vector<uint64_t> words = {PieceTag(PieceKind::kPatterns, half, 0, counts)};
  words.insert(words.end(), patterns.begin(), patterns.end());
  directory_.push_back(words[0]);
  Write(Compressed(words), directory_);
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
    std::string piece = Compressed(words);
    const std::lock_guard lock(mutex_);
    blocks_[PieceTag(PieceKind::kIndex, SideOf(winner), block.ply, block.a)][number] =
        std::move(piece);
  }
}

absl::Status TableWriter::Flush() {
  for (const auto& [tag, pieces] : std::exchange(blocks_, {})) {
    std::vector<uint64_t> index = {tag};
    for (const auto& [number, piece] : pieces) Write(piece, index);
    directory_.push_back(tag);
    Write(Compressed(index), directory_);
  }
  return Failure();
}

absl::Status TableWriter::Finish(const Game& game, const Geometry& geometry) {
  NOUGHTS_RETURN_IF_ERROR(Flush());
  std::vector<uint64_t> root = {PieceTag(PieceKind::kRoot)};
  for (const int number : {game.rows(), game.cols(), game.k(), game.misere() ? 1 : 0})
    root.push_back(number);
  root.insert(root.end(), {geometry.half_a, geometry.images.size()});
  for (const std::vector<uint8_t>& images : geometry.images)
    root.insert(root.end(), images.begin(), images.end());
  root.insert(root.end(), directory_.begin(), directory_.end());
  std::vector<uint64_t> place;
  Write(Compressed(root), place);

  const TableHeader header = {kTableVersion, offset_, place[0], place[1]};
  const bool written = error_ == 0 && std::fseek(file_, 0, SEEK_SET) == 0 &&
                       std::fwrite(kTableMagic.data(), kTableMagic.size(), 1, file_) == 1 &&
                       std::fwrite(&header, sizeof header, 1, file_) == 1 &&
                       std::fflush(file_) == 0 && fsync(fileno(file_)) == 0 &&
                       std::fclose(std::exchange(file_, nullptr)) == 0 &&
                       std::rename(temporary_.c_str(), path_.c_str()) == 0;
  if (written) temporary_.clear();
  if (!written && error_ == 0) error_ = errno;
  return Failure();
}

void TableWriter::Write(const std::string& piece, std::vector<uint64_t>& index) {
  if (error_ == 0 && std::fwrite(piece.data(), piece.size(), 1, file_) != 1) error_ = errno;
  index.insert(index.end(), {offset_, piece.size()});
  offset_ += piece.size();
}

absl::Status TableWriter::Failure() const {
  if (error_ == 0) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("cannot write the table ", path_, ": ",
                                          std::strerror(error_), "; any older one is unharmed"));
}

}  // namespace noughts::internal
