#include "noughts/jobs/checkpoint.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "noughts/base/word_reader.h"
#include "noughts/base/zstd_codec.h"
#include "noughts/rules/board_spec.h"
#include "noughts/rules/stored_rules.h"

namespace noughts::internal {
namespace {

static_assert(std::endian::native == std::endian::little, "checkpoints are little-endian words");

constexpr std::string_view kCheckpointMagic = "\x89NOUGHTC";

// After the magic.
struct CheckpointHeader {
  uint64_t version;
  uint64_t words;
};

void AppendPly(const SavedPly& ply, std::vector<uint64_t>& words) {
  words.insert(words.end(), {ply.id, ply.strips.size()});
  for (const SavedStrip& strip : ply.strips)
    words.insert(words.end(), {strip.key, strip.rank, strip.offset, strip.bytes});
}

SavedPly ReadPly(WordReader& reader) {
  SavedPly ply;
  ply.id = reader.Next();
  ply.strips.resize(reader.NextCount());
  for (SavedStrip& strip : ply.strips)
    strip = {reader.Next(), reader.Next(), reader.Next(), reader.Next()};
  return ply;
}

}  // namespace

std::vector<const SavedPly*> Checkpoint::Plies() const {
  std::vector<const SavedPly*> plies;
  plies.reserve(kept.size() + 1);
  for (const SavedPly& each : kept) plies.push_back(&each);
  plies.push_back(&ply);
  return plies;
}

std::string Checkpoint::ToBytes() const {
  std::vector<uint64_t> words;
  const uint64_t version = AppendRules(game.rules(), words, sample > 0);
  words.insert(words.end(), {static_cast<uint64_t>(task), table_id, steps.size()});
  for (const auto& [stage, findings] : steps) {
    words.insert(words.end(), {static_cast<uint64_t>(stage), findings.size()});
    words.insert(words.end(), findings.begin(), findings.end());
  }
  AppendPly(ply, words);
  if (up_to_ply || !kept.empty() || sample > 0) {
    words.insert(words.end(), {static_cast<uint64_t>(up_to_ply.value_or(-1) + 1), kept.size()});
    for (const SavedPly& each : kept) AppendPly(each, words);
  }
  if (sample > 0) words.push_back(sample);

  const CheckpointHeader header = {version, words.size()};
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
  if (header.version > kStoredVersion) {
    return absl::DataLossError(absl::StrCat("it has the newer format version ", header.version,
                                            ", and this Noughts reads up to ", kStoredVersion));
  }
  bytes.remove_prefix(kCheckpointMagic.size() + sizeof header);
  // Places in files do not compress by anything like this much.
  constexpr size_t kMostWordsPerByte = 64;
  const absl::StatusOr<std::vector<uint64_t>> words =
      ZstdCodec(1).UnpackWords(bytes, std::max<size_t>(kMostWordsPerByte * bytes.size(), 1 << 23));
  if (header.version == 0 || !words.ok() || words->size() != header.words)
    return absl::DataLossError("it is damaged");

  WordReader reader(*words);
  const absl::StatusOr<Game> game = Game::FromRules(ReadStoredRules(header.version, reader));
  Checkpoint checkpoint;
  checkpoint.task = static_cast<Task>(reader.Next(static_cast<uint64_t>(Task::kSolveAndSave)));
  checkpoint.table_id = reader.Next();
  checkpoint.steps.resize(reader.NextCount());
  for (auto& [stage, findings] : checkpoint.steps) {
    stage = static_cast<Stage>(reader.Next(static_cast<uint64_t>(Stage::kHorizons)));
    findings.resize(reader.NextCount());
    for (uint64_t& word : findings) word = reader.Next();
  }
  checkpoint.ply = ReadPly(reader);
  if (!reader.done()) {
    if (const int end = reader.NextInt(kMaxCells + 1); end > 0) checkpoint.up_to_ply = end - 1;
    checkpoint.kept.resize(reader.NextCount());
    for (SavedPly& each : checkpoint.kept) each = ReadPly(reader);
  }
  if (header.version >= 3 && !reader.done()) checkpoint.sample = reader.NextInt(kMostSampled);
  if (!game.ok() || !reader.sound() || !reader.done()) return absl::DataLossError("it is damaged");
  checkpoint.game = *game;
  return checkpoint;
}

}  // namespace noughts::internal
