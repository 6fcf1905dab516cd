// Reading what a row of a file claims: a move, scores, a value, or a whole game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/agents/grade.h"
#include "noughts/input/reader.h"
#include "noughts/notation/written_scores.h"

namespace noughts::internal {

// Sets the columns that hold no board; or if there are none, that JSON's boards are keys.
void Reserve(const GradeOptions& options, ReadOptions& reading);

// A row of the output, and the question that is still to be put to the solver for it.
struct GradedRow {
  uint64_t line = 0;
  std::string id;
  std::string board;
  std::string move;                // As it was written.
  std::optional<MoveGrade> grade;  // Nothing for a row that has only a value.
  std::string detail;              // Why it is illegal or unreadable.
  int ply = 0;
  std::optional<Cell> cell;
  std::optional<std::vector<Cell>> best_moves = std::vector<Cell>();  // Nothing if not settled.
  Stakes stakes;

  std::optional<Outcome> claimed;
  std::optional<Outcome> claimed_otherwise;  // Under the other --value-for.
  std::optional<Outcome> value;  // The true one, where one is claimed and that is settled.

  bool ends_game = false;
  bool thrown_away = false;  // It is a game's last mistake, and so has decided it.

  // With whoever started as X. Which moves are best does not depend on the players' names.
  std::optional<Position> position;
  Mark named_mover = Mark::kEmpty;
  bool swapped = false;
  bool unreachable = false;
  std::vector<Cell> chosen;         // The legal moves to grade.
  std::vector<MoveChance> chances;  // If the meaning of its scores has been said.
  size_t legal = 0;                 // Of the moves that the row names.

  std::optional<bool> value_right() const {
    return claimed && value ? std::optional(claimed == value) : std::nullopt;
  }
};

class GradedRowReader {
 public:
  static absl::StatusOr<GradedRowReader> Open(const Reader& reader, GradeOptions options);

  const GradeOptions& options() const { return options_; }
  bool has_moves() const { return has_moves_; }
  bool has_scores() const { return has_moves_ && move_columns_.empty() && !games_ && !one_hot_; }
  bool is_one_hot() const { return one_hot_.has_value(); }
  bool value_for_mover() const { return value_for_mover_; }

  // Appends one row, or for a game one for each move. `base` is the number of the first cell.
  void Read(const Entry& entry, int base, std::vector<GradedRow>& rows) const;

  // Whether the row's move names a stone of the side that has just moved.
  bool NamesLastStone(const Entry& entry, int base) const;

  // The player that a field names, in the spelling of the board or as X or O.
  std::optional<Mark> PlayerIn(const Entry& entry, size_t column) const;

 private:
  GradedRowReader(const Reader& reader, GradeOptions options);

  std::optional<Cell> StoneOf(const WrittenMove& move, const Board& board, int base) const;
  std::string MoveText(const Entry& entry) const;
  absl::Status FindScores();
  WrittenScores ScoresOf(const Entry& entry) const;

  bool SetPosition(Board board, Mark to_move, GradedRow& row) const;
  void ReadBoardAfter(const Board& board, const WrittenMove& move, int base, GradedRow& row) const;
  void ReadMove(const Entry& entry, int base, GradedRow& row) const;
  void ReadScores(const Entry& entry, int base, GradedRow& row) const;
  void ReadValue(const Entry& entry, GradedRow& row) const;
  void ReadGame(const Entry& entry, std::vector<GradedRow>& rows) const;

  const Reader* reader_;
  GradeOptions options_;
  Observer observer_;
  Pairs pairs_;
  bool games_;
  bool value_for_mover_;
  bool has_moves_ = true;
  std::vector<size_t> move_columns_;
  std::vector<size_t> score_columns_;
  // In JSON, a key that goes on with a move has its score.
  std::optional<std::string> score_prefix_;
  std::optional<size_t> value_column_;
  std::optional<size_t> id_column_;
  std::optional<size_t> mover_column_;
  Mark mover_ = Mark::kEmpty;
  std::optional<Window> one_hot_;
};

}  // namespace noughts::internal
