// A libFuzzer target for the readers of tables, checkpoints and proofs. tools/fuzz.sh runs it.
//
// A checksum would hide every changed byte from the readers. So here a zstd frame is its size and
// then its bytes as they are, and the first inputs are files that this program writes in that way.

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "noughts/base/output_file.h"
#include "noughts/jobs/checkpoint.h"
#include "noughts/noughts.h"
#include "noughts/table/table_format.h"
#include "noughts/table/table_reader.h"

// Where a real frame says that it has a checksum.
constexpr uint64_t kSummed = uint64_t{4} << 32;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

unsigned long long ZSTD_getFrameContentSize(const void* frame, size_t bytes) {  // NOLINT
  uint64_t size = ZSTD_CONTENTSIZE_ERROR;
  if (bytes >= sizeof size) std::memcpy(&size, frame, sizeof size);
  return size ^ kSummed;
}

size_t ZSTD_compress2(ZSTD_CCtx* /*context*/, void* frame, size_t /*room*/, const void* bytes,
                      size_t size) {
  const uint64_t head = size ^ kSummed;
  std::memcpy(frame, &head, sizeof head);
  std::memcpy(static_cast<char*>(frame) + sizeof size, bytes, size);
  return size + sizeof size;
}

size_t ZSTD_decompressDCtx(ZSTD_DCtx* /*context*/, void* bytes, size_t room, const void* frame,
                           size_t frame_bytes) {
  const uint64_t size = ZSTD_getFrameContentSize(frame, frame_bytes);
  if (size > room || size + sizeof size != frame_bytes) return SIZE_MAX;
  if (size > 0) std::memcpy(bytes, static_cast<const char*>(frame) + sizeof size, size);
  return size;
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

namespace noughts {
namespace {

void ReadTable(const std::string& bytes) {
  static const int descriptor = memfd_create("table", 0);
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) < 0)
    std::abort();
  const auto table = internal::TableReader::Open("/proc/self/fd/" + std::to_string(descriptor));
  if (!table.ok()) return;
  Random random(1);
  for (int game = 0; game < 4; ++game) {
    for (Position position((*table)->game());
         position.outcome() == Outcome::kInProgress && position.ply() <= (*table)->last_ply();) {
      if (!(*table)->Value(position).ok()) return;
      const std::vector<Cell> moves = position.LegalMoves();
      position = *position.Play(moves[random.Below(moves.size())]);
    }
  }
}

// What it accepts must be true.
void ReadProof(const std::string& text) {
  const absl::StatusOr<CheckedProof> checked = CheckProofText(text);
  if (!checked.ok() || checked->position.game().cells() - checked->position.ply() > 12) return;
  if (Prove(checked->position, {}, {.threads = 1, .memory_bytes = 1 << 26})->value !=
      checked->value)
    std::abort();
}

void WriteSeeds(const std::string& folder) {
  using Sets = std::vector<std::vector<int>>;
  for (int number = 0; const Rules& rules : std::vector<Rules>{
                           {},
                           {.rows = 2, .cols = 3, .k = 2, .misere = true},
                           {.rows = 1, .cols = 7, .k = 2, .exact = true},
                           {.rows = 3, .cols = 3, .gravity = true},
                           {.rows = 2, .cols = 3, .shape = "XX/X.", .gravity = true},
                           {.rows = 2, .cols = 2, .layers = 2, .k = 2, .wrap = true},
                           {.rows = 2, .cols = 3, .lines = Sets{{1, 2}, {2, 3, 4}, {5, 6}}}}) {
    const Game game = *Game::FromRules(rules);
    const std::string path = folder + "/" + std::to_string(++number);
    internal::Checkpoint checkpoint = {
        .game = game, .steps = {{{}, {1, 2, 3}}}, .ply = {1, {{1, 0, 0, 8}}}};
    checkpoint.kept = {checkpoint.ply};
    auto file = internal::OutputFile::Open(path + ".checkpoint", "a seed");
    if (!file.ok() || !file->Write(checkpoint.ToBytes()).ok() ||
        !Solve(game, {.save = path + ".table"}).ok() ||
        !Solve(game, {.save = path + ".book", .up_to_ply = 1}).ok() ||
        !Prove(Position(game), {.save = path + ".proof"}).ok())
      std::abort();
  }
  const Position threes = *ParseMoves(*Game::Create(9, 9, 5), "e5,a1,f5,a9,d4,i1,d3,i9");
  if (!Prove(threes, {.save = folder + "/margins.proof"}).ok()) std::abort();
}

}  // namespace
}  // namespace noughts

// The last argument is the folder of inputs.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  if (const std::string last = (*argv)[*argc - 1]; std::filesystem::is_directory(last))
    noughts::WriteSeeds(last);
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

// Tables and checkpoints are words, and most of what a table says of itself is in its last ones.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  noughts::Random random(seed);
  if (size < 8 || data[0] != 0x89 || random.Below(4) == 0)
    return LLVMFuzzerMutate(data, size, most);
  const size_t words = size / 8;
  uint8_t* const place = data + 8 * (words - 1 - random.Below(1 + random.Below(words)));
  uint64_t word = 0;
  std::memcpy(&word, place, sizeof word);
  word = std::array{word + 1, word - 1, word ^ uint64_t{1} << random.Below(64),
                    random.Below(uint64_t{32}), UINT64_MAX}[random.Below(5)];
  std::memcpy(place, &word, sizeof word);
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(data, data + size);
  if (bytes.starts_with(noughts::internal::kTableMagic)) {
    noughts::ReadTable(bytes);
  } else if (const auto checkpoint = noughts::internal::Checkpoint::FromBytes(bytes);
             !checkpoint.ok()) {
    noughts::ReadProof(bytes);
  } else if (!noughts::internal::Checkpoint::FromBytes(checkpoint->ToBytes()).ok()) {
    std::abort();
  }
  return 0;
}
