#pragma once

// Working out how an input is written: readings are tried on a sample, and one is chosen.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "noughts/input/detect/column_mapping.h"
#include "noughts/input/formats/file_format.h"
#include "noughts/notation/source.h"

namespace noughts::internal {

struct Trial {
  ColumnMapping mapping;
  size_t readable = 0;
  size_t unreadable = 0;
  size_t reachable = 0;
  size_t x_ahead = 0;  // Boards with more of X's stones than of O's.
  size_t with_o = 0;
  size_t floating = 0;
  size_t resting = 0;   // Boards of four or more stones, none of which floats.
  size_t lines = 0;     // Covered by the readable rows.
  uint64_t digest = 0;  // Of their boards.
  int name_rank = 0;
  bool usual = false;            // Letters with 0 as O, or 1, -1 and 0.
  bool may_be_relative = false;  // The stones written 1 may be the mover's in every row.
  size_t spare_cells = 0;        // Unnamed columns beside the window that could be cells too.
};

// Every window and alphabet under which the sample has a board.
std::vector<Trial> TryMappings(const Sample& sample, const ReadOptions& options, GameCache& games);

// One or two faults are reported, and not explained away by another reading.
inline constexpr size_t kLeastLead = 3;

inline constexpr size_t kMostTitleLines = 20;

// More than slips would explain: over a fifth, and more than two.
constexpr bool IsMany(size_t count, size_t all) { return count > 2 && count * 5 > all; }

// The same, where a few misfits cast doubt on the rest: over a twentieth, and more than two.
constexpr bool IsSeveral(size_t count, size_t all) { return IsMany(count, all / 4); }

// Whether a guessed reading is good enough to be taken. Letters, --symbols and --board always are,
// unless many stones float; --layout is even then.
bool Fits(const Trial& trial, const ReadOptions& options);

absl::Status RefusePoorFit(const Trial& trial);

absl::Status RefuseUnknownMover(const Alphabet& alphabet);

// An error if the header numbers the cells in another order than that of their columns.
absl::Status RequireCellsInOrder(const ColumnMapping& mapping);

// An error that names the form, if it is one that is not read.
absl::Status RequireKnownFormat(Head head);

// The form that explains the most lines, and in it the columns and the alphabet under which clearly
// the most boards are reachable. NotFound if there is no board; FailedPrecondition, with the option
// that decides, if two readings do about as well and give different boards.
absl::StatusOr<Trial> ChooseBoardTrial(Head head, const ReadOptions& options, GameCache& games);

// The same. Where the options have no layout and the stones clearly need one, it sets that.
absl::StatusOr<ColumnMapping> ChooseBoardMapping(Head head, ReadOptions& options, GameCache& games);

// The form and columns that give the most moves. NotFound if there are none.
absl::StatusOr<ColumnMapping> ChooseGameMapping(Head head, const ReadOptions& options,
                                                GameCache& games);

// What stands between the moves, if most of its rows show that their numbers come in pairs.
std::optional<std::string> GapBetweenPairs(const Sample& sample, const ColumnMapping& mapping);

// Sets whether its moves are pairs, and from what they count. It refuses games that do not fit.
absl::StatusOr<ColumnMapping> ChooseNumbering(const Sample& sample, ColumnMapping mapping,
                                              const ReadOptions& options, const Game& game);

}  // namespace noughts::internal
