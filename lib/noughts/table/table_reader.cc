#include "noughts/table/table_reader.h"

#include <zstd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/table/table_format.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<TableReader>> TableReader::Open(const std::string& path) {
  std::unique_ptr<TableReader> reader(new TableReader(path));
  NOUGHTS_RETURN_IF_ERROR(reader->ReadRoot());
  return reader;
}

absl::Status TableReader::ReadRoot() {
  std::error_code error;
  bytes_ = std::filesystem::file_size(path_, error);
  if (error || !file_)
    return Refuse("cannot open it: " + (error ? error.message() : "Permission denied"));
  std::string magic(kTableMagic.size(), '\0');
  TableHeader header{};
  if (!file_.read(magic.data(), std::ssize(magic)) || magic != kTableMagic) {
    return Refuse("it is not a Noughts table; 'noughts solve --save' makes one");
  }
  if (!file_.read(reinterpret_cast<char*>(&header), sizeof header))
    return Refuse("it is cut short, in its header");
  if (header.version > kTableVersion) {
    return Refuse(absl::StrCat("it has the newer format version ", header.version,
                               ", and this Noughts reads up to ", kTableVersion));
  }
  if (bytes_ < header.file_bytes) {
    return Refuse(absl::StrCat("it is cut short: it has ", Grouped(bytes_), " of ",
                               Counted(header.file_bytes, "byte")));
  }
  if (header.version == 0 || bytes_ != header.file_bytes) return Damaged();

  NOUGHTS_ASSIGN_OR_RETURN(const Words root, ReadPiece(PieceTag(PieceKind::kRoot),
                                                       header.root_offset, header.root_bytes));
  constexpr size_t kFixedWords = 6;
  if (root.size() < kFixedWords || std::max({root[0], root[1], root[2]}) > Game::kMaxSide ||
      (root[5] != 4 && root[5] != 8))
    return Damaged();
  const auto game = Game::Create(static_cast<int>(root[0]), static_cast<int>(root[1]),
                                 static_cast<int>(root[2]), root[3] != 0);
  if (!game.ok() || game->cells() > kMaxSweepCells ||
      root.size() < kFixedWords + root[5] * game->cells())
    return Damaged();
  game_ = *game;
  TableLayout table_layout = {static_cast<uint32_t>(root[4]),
                              std::vector<std::vector<uint8_t>>(root[5])};
  size_t at = kFixedWords;
  for (std::vector<uint8_t>& images : table_layout.images) {
    for (int cell = 0; cell < game_.cells(); ++cell) {
      if (std::cmp_greater_equal(root[at], game_.cells())) return Damaged();
      images.push_back(root[at++]);
    }
  }
  for (; at + 3 <= root.size(); at += 3) directory_[root[at]] = {root[at + 1], root[at + 2]};
  locator_.emplace(table_layout, [this](int half, StoneCounts counts) -> absl::StatusOr<Words> {
    NOUGHTS_ASSIGN_OR_RETURN(const Words* patterns,
                             Listed(PieceTag(PieceKind::kPatterns, half, 0, counts)));
    return *patterns;
  });
  return absl::OkStatus();
}

absl::StatusOr<TableReader::Words> TableReader::ReadPiece(uint64_t tag, uint64_t offset,
                                                          uint64_t bytes) {
  constexpr uint64_t kLargestPiece = 1 << 26;
  if (bytes > kLargestPiece || offset > bytes_) return Damaged();
  std::string frame(bytes, '\0');
  file_.clear();
  if (!file_.seekg(static_cast<std::streamoff>(offset)).read(frame.data(), std::ssize(frame)))
    return Damaged();
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > kLargestPiece || size == 0 || size % sizeof(uint64_t) != 0) return Damaged();
  Words words(size / sizeof(uint64_t));
  if (ZSTD_decompress(words.data(), size, frame.data(), frame.size()) != size || words[0] != tag)
    return Damaged();
  words.erase(words.begin());
  return words;
}

absl::StatusOr<const TableReader::Words*> TableReader::Listed(uint64_t tag) {
  if (!listed_.contains(tag)) {
    const auto entry = directory_.find(tag);
    if (entry == directory_.end()) return Damaged();
    NOUGHTS_ASSIGN_OR_RETURN(Words words,
                             ReadPiece(tag, entry->second.first, entry->second.second));
    listed_[tag] = std::move(words);
  }
  return &listed_[tag];
}

absl::StatusOr<bool> TableReader::Bit(int side, const Place& place) {
  constexpr size_t kMostPiecesKept = 1024;
  NOUGHTS_ASSIGN_OR_RETURN(const Words* rows,
                           Listed(PieceTag(PieceKind::kPatterns, 0, 0, place.a)));
  const uint64_t number =
      place.strip * PiecesPerStrip(static_cast<int>(rows->size())) + place.row / kRowsPerPiece;
  const uint64_t tag = PieceTag(PieceKind::kBits, side, place.ply, place.a, number);
  if (!bits_.contains(tag)) {
    NOUGHTS_ASSIGN_OR_RETURN(const Words* index,
                             Listed(PieceTag(PieceKind::kIndex, side, place.ply, place.a)));
    if (2 * number + 1 >= index->size()) return Damaged();
    NOUGHTS_ASSIGN_OR_RETURN(Words words,
                             ReadPiece(tag, (*index)[2 * number], (*index)[2 * number + 1]));
    for (size_t i = Row::kWords; i < words.size(); ++i) words[i] ^= words[i - Row::kWords];
    if (bits_.size() == kMostPiecesKept) bits_.clear();
    bits_[tag] = std::move(words);
  }
  const Words& words = bits_[tag];
  const size_t word = place.row % kRowsPerPiece * Row::kWords + place.word;
  if (word >= words.size()) return Damaged();
  return (words[word] >> place.bit & 1) != 0;
}

absl::StatusOr<Outcome> TableReader::Value(const Position& position) {
  const absl::StatusOr<Place> place = locator_->Find(position);
  if (!place.ok()) return Damaged();
  NOUGHTS_ASSIGN_OR_RETURN(const bool x, Bit(0, *place));
  NOUGHTS_ASSIGN_OR_RETURN(const bool o, Bit(1, *place));
  return ValueOfBits(position.ply(), x, o);
}

absl::Status TableReader::Refuse(const std::string& reason) const {
  return absl::DataLossError(absl::StrCat(path_, ": ", reason));
}

absl::Status TableReader::Damaged() const {
  return Refuse("the table is damaged; copy it again, or make it anew with 'noughts solve --save'");
}

}  // namespace noughts::internal
