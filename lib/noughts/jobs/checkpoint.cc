#include "noughts/jobs/checkpoint.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "noughts/base/word_reader.h"
#include "noughts/base/zstd_codec.h"
#include "noughts/rules/stored_rules.h"

namespace noughts::internal {
namespace {

static_assert(std::endian::native == std::endian::little, "checkpoints are little-endian words");

constexpr std::string_view kCheckpointMagic = "\x89NOUGHTC";
constexpr uint64_t kCheckpointVersion = 2;

// After the magic.
struct CheckpointHeader {
  uint64_t version;
  uint64_t words;
};

}  // namespace

std::string Checkpoint::ToBytes() const {
  std::vector<uint64_t> words;
  AppendRules(game.rules(), words);
  words.insert(words.end(), {static_cast<uint64_t>(task), table_id, steps.size()});
  for (const auto& [stage, findings] : steps) {
    words.insert(words.end(), {static_cast<uint64_t>(stage), findings.size()});
    words.insert(words.end(), findings.begin(), findings.end());
  }
  words.insert(words.end(), {ply.id, ply.strips.size()});
  for (const SavedStrip& strip : ply.strips)
    words.insert(words.end(), {strip.key, strip.rank, strip.offset, strip.bytes});

  const CheckpointHeader header = {kCheckpointVersion, words.size()};
  return std::string(kCheckpointMagic)
      .append(reinterpret_cast<const char*>(&header), sizeof header)
      .append(ZstdCodec(1).Pack(
          {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint64_t)}));
}

absl::StatusOr<Checkpoint> Checkpoint::FromBytes(std::string_view bytes) {
  CheckpointHeader header{};
  if (!kCheckpointMagic.starts_with(bytes.substr(0, kCheckpointMagic.size())))
    return absl::DataLossError("it is not a Noughts checkpoint");
  if (bytes.size() < kCheckpointMagic.size() + sizeof header)
    return absl::DataLossError("it is cut short");
  std::memcpy(&header, bytes.data() + kCheckpointMagic.size(), sizeof header);
  if (header.version > kCheckpointVersion) {
    return absl::DataLossError(absl::StrCat("it has the newer format version ", header.version,
                                            ", and this Noughts reads up to ", kCheckpointVersion));
  }
  constexpr uint64_t kMostWords = uint64_t{1} << 23;
  std::vector<uint64_t> words(std::min(header.words, kMostWords));
  const size_t size = words.size() * sizeof(uint64_t);
  bytes.remove_prefix(kCheckpointMagic.size() + sizeof header);
  if (header.version == 0 || ZstdCodec(1).Unpack(bytes, words.data(), size).value_or(1) != size)
    return absl::DataLossError("it is damaged");

  WordReader reader(words);
  const absl::StatusOr<Game> game = Game::FromRules(ReadStoredRules(header.version, reader));
  Checkpoint checkpoint;
  checkpoint.task = static_cast<Task>(reader.Next(static_cast<uint64_t>(Task::kSolveAndSave)));
  checkpoint.table_id = reader.Next();
  checkpoint.steps.resize(reader.NextCount());
  for (auto& [stage, findings] : checkpoint.steps) {
    stage = static_cast<Stage>(reader.Next(static_cast<uint64_t>(Stage::kOAimsToWin)));
    findings.resize(reader.NextCount());
    for (uint64_t& word : findings) word = reader.Next();
  }
  checkpoint.ply.id = reader.Next();
  checkpoint.ply.strips.resize(reader.NextCount());
  for (SavedStrip& strip : checkpoint.ply.strips)
    strip = {reader.Next(), reader.Next(), reader.Next(), reader.Next()};
  if (!game.ok() || !reader.sound() || !reader.done()) return absl::DataLossError("it is damaged");
  checkpoint.game = *game;
  return checkpoint;
}

}  // namespace noughts::internal
