#include "noughts/table/table_reader.h"

#include <algorithm>
#include <bit>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/rules/stored_rules.h"
#include "noughts/table/endgame.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<TableReader>> TableReader::Open(const std::string& path) {
  std::unique_ptr<TableReader> reader(new TableReader(path));
  NOUGHTS_RETURN_IF_ERROR(reader->ReadRoot());
  return reader;
}

absl::StatusOr<TableHeader> TableReader::ReadHeader() {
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
  if (header.version > kStoredVersion) {
    return Refuse(absl::StrCat("it has the newer format version ", header.version,
                               ", and this Noughts reads up to ", kStoredVersion));
  }
  if (bytes_ < header.file_bytes) {
    return Refuse(absl::StrCat("it is cut short: it has ", Grouped(bytes_), " of ",
                               Counted(header.file_bytes, "byte")));
  }
  if (header.version == 0 || bytes_ != header.file_bytes) return Damaged();

  return header;
}

absl::Status TableReader::ReadRoot() {
  NOUGHTS_ASSIGN_OR_RETURN(const TableHeader header, ReadHeader());
  NOUGHTS_ASSIGN_OR_RETURN(const Words words, ReadPiece(PieceTag(PieceKind::kRoot),
                                                        header.root_offset, header.root_bytes));
  WordReader root(words);
  const absl::StatusOr<Game> game = Game::FromRules(ReadStoredRules(header.version, root));
  if (!game.ok()) return Damaged();
  game_ = *game;
  NOUGHTS_RETURN_IF_ERROR(ReadPlanes(root));
  while (!root.done()) {
    const uint64_t tag = root.Next();
    directory_[tag] = {root.Next(), root.Next()};
  }
  last_ply_ = last_stored_ply_ = game_.cells();
  if (const auto end = directory_.find(PieceTag(PieceKind::kLastPly)); end != directory_.end()) {
    const auto [ply, rest_is_searched] = end->second;
    last_stored_ply_ = static_cast<int>(std::min<uint64_t>(game_.cells(), ply));
    if (rest_is_searched == 0) last_ply_ = last_stored_ply_;
    const bool searchable =
        CanSearchEndgames(game_) && game_.cells() - last_stored_ply_ <= kMostSearchedCells + 1;
    if (rest_is_searched != 0 && !searchable) return Damaged();
  }
  return root.sound() ? absl::OkStatus() : Damaged();
}

absl::Status TableReader::ReadPlanes(WordReader& root) {
  Planes planes;
  planes.half_a = static_cast<uint32_t>(root.Next(UINT32_MAX));
  const uint64_t count = root.Next();
  if (count == 0) return game_.cells() <= 64 ? absl::OkStatus() : Damaged();
  const bool gravity = game_.rules().gravity;
  if (!CanSweep(game_) || (gravity ? count != 1 : count != 4 && count != 8)) return Damaged();
  if (gravity) {
    locator_ = NewGravityLocator(game_);
    return absl::OkStatus();
  }
  planes.images.assign(count, Permutation(game_.cells()));
  for (Permutation& images : planes.images) {
    for (int& image : images) image = root.NextInt(game_.cells() - 1);
  }
  locator_ =
      NewFreePlayLocator(planes, [this](int half, StoneCounts counts) -> absl::StatusOr<Words> {
        NOUGHTS_ASSIGN_OR_RETURN(const Words* patterns,
                                 Listed(PieceTag(PieceKind::kPatterns, half, 0, counts)));
        return *patterns;
      });
  return absl::OkStatus();
}

absl::StatusOr<TableReader::Words> TableReader::ReadPiece(uint64_t tag, uint64_t offset,
                                                          uint64_t bytes) {
  if (bytes / sizeof(uint64_t) > kMostPieceWords || offset > bytes_) return Damaged();
  std::string frame(bytes, '\0');
  file_.clear();
  if (!file_.seekg(static_cast<std::streamoff>(offset)).read(frame.data(), std::ssize(frame)))
    return Damaged();
  absl::StatusOr<Words> words = codec_.UnpackWords(frame, kMostPieceWords);
  if (!words.ok() || words->empty() || words->front() != tag) return Damaged();
  words->erase(words->begin());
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

absl::StatusOr<const TableReader::Words*> TableReader::Cached(uint64_t tag, uint64_t offset,
                                                              uint64_t bytes,
                                                              void (*undo)(Words&)) {
  constexpr size_t kMostPiecesKept = 1024;
  if (const auto found = cached_.find(tag); found != cached_.end()) return &found->second;
  NOUGHTS_ASSIGN_OR_RETURN(Words words, ReadPiece(tag, offset, bytes));
  undo(words);
  if (cached_.size() == kMostPiecesKept) cached_.clear();
  return &(cached_[tag] = std::move(words));
}

absl::StatusOr<bool> TableReader::Bit(int side, const Place& place) {
  const uint64_t number = place.strip * PiecesPerStrip(place.rows) + place.row / kRowsPerPiece;
  NOUGHTS_ASSIGN_OR_RETURN(const Words* index,
                           Listed(PieceTag(game_, PieceKind::kIndex, side, place.block)));
  if (2 * number + 1 >= index->size()) return Damaged();
  const auto undo = [](Words& words) {
    for (size_t i = Row::kWords; i < words.size(); ++i) words[i] ^= words[i - Row::kWords];
  };
  NOUGHTS_ASSIGN_OR_RETURN(const Words* words,
                           Cached(PieceTag(game_, PieceKind::kBits, side, place.block, number),
                                  (*index)[2 * number], (*index)[2 * number + 1], undo));
  const size_t word = place.row % kRowsPerPiece * Row::kWords + place.word;
  if (word >= words->size()) return Damaged();
  return ((*words)[word] >> place.bit & 1) != 0;
}

absl::StatusOr<Outcome> TableReader::ValueInList(const Position& position) {
  const SmallStones stones = Access::StonesOf<Bitboard<1>>(position.Canonical());
  // The last of so many rising pairs of words that is not above the stones; or that many, if none.
  const auto find = [&](size_t count, const uint64_t* x, const uint64_t* o, size_t stride) {
    size_t end = 0;
    for (size_t step = std::bit_floor(count); step > 0; step /= 2) {
      const size_t at = (end + step - 1) * stride;
      if (end + step <= count && SmallStones{{{x[at]}}, {{o[at]}}} <= stones) end += step;
    }
    return end == 0 ? count : end - 1;
  };
  constexpr size_t kEntryWords = 4;
  NOUGHTS_ASSIGN_OR_RETURN(const Words* index,
                           Listed(PieceTag(PieceKind::kListIndex, 0, position.ply())));
  const size_t pieces = index->size() / kEntryWords;
  if (pieces == 0) return Damaged();
  const size_t number = find(pieces, index->data(), index->data() + 1, kEntryWords);
  if (number == pieces) return Damaged();
  const auto undo = [](Words& words) {
    const size_t count = PositionsInList(words.size());
    for (size_t i = 1; i < count; ++i) {
      words[i] ^= words[i - 1];
      words[count + i] ^= words[count + i - 1];
    }
  };
  const uint64_t* entry = &(*index)[number * kEntryWords];
  NOUGHTS_ASSIGN_OR_RETURN(
      const Words* list,
      Cached(PieceTag(PieceKind::kList, 0, position.ply(), {}, number), entry[2], entry[3], undo));
  const Words& words = *list;
  const size_t count = PositionsInList(words.size());
  const size_t i = find(count, words.data(), words.data() + count, 1);
  if (i == count || words[i] != stones.x.words[0] || words[count + i] != stones.o.words[0])
    return Damaged();
  const uint64_t code = words[2 * count + i / 32] >> 2 * (i % 32) & 3;
  if (code == 3) return Damaged();
  return ValueOfCode(code);
}

absl::StatusOr<Outcome> TableReader::Value(const Position& position) {
  if (position.ply() > last_stored_ply_) return ValueOfEndgame(position);
  const std::lock_guard lock(mutex_);
  if (!locator_) return ValueInList(position);
  const absl::StatusOr<std::optional<Place>> found = locator_->Find(position);
  if (!found.ok()) return Damaged();
  const std::optional<Place>& place = *found;
  if (!place) return WinFor(position.to_move());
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
