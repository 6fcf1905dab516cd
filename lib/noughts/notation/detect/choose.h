// Working out how an input is written.
#ifndef NOUGHTS_NOTATION_DETECT_CHOOSE_H_
#define NOUGHTS_NOTATION_DETECT_CHOOSE_H_

#include <optional>
#include <string>
#include "absl/status/statusor.h"
#include "noughts/notation/detect/column_mapping.h"
#include "noughts/notation/detect/trial.h"
#include "noughts/notation/formats/cursor.h"

namespace noughts::internal {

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

#endif  // NOUGHTS_NOTATION_DETECT_CHOOSE_H_
