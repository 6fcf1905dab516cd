// What a job has done so far. docs/checkpoint-format.md specifies its bytes.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/game.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

inline constexpr int kMostSampled = 1'000'000;

enum class Task : uint8_t { kCensus, kSolve, kSolveAndSave };

struct SavedStrip {
  uint64_t key;
  uint64_t rank;  // Whose file holds it.
  uint64_t offset;
  uint64_t bytes;
};

struct SavedPly {
  uint64_t id = 0;
  std::vector<SavedStrip> strips;
};

struct Checkpoint {
  struct Step {
    Stage stage;
    StepResult findings;
  };

  Game game;
  Task task = Task::kCensus;
  uint64_t table_id = 0;
  std::vector<Step> steps;
  SavedPly ply;  // That the last step made.
  std::optional<int> up_to_ply = std::nullopt;
  std::vector<SavedPly> kept = {};  // By ply, the census that a solve under gravity counts with.
  int sample = 0;

  // The kept plies, and then the last one.
  std::vector<const SavedPly*> Plies() const;

  std::string ToBytes() const;

  // The error says what the bytes are: foreign, newer, cut short or damaged.
  static absl::StatusOr<Checkpoint> FromBytes(std::string_view bytes);
};

}  // namespace noughts::internal
