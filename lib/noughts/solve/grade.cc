#include "noughts/solve/grade.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/notation/column_names.h"

namespace noughts::internal {
namespace {

// "5", or "1,2" or "(1, 2)".
std::optional<WrittenMove> ParseMove(const std::string& text) {
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text, absl::ByAnyChar(" ,;[]()\"'"), absl::SkipEmpty());
  if (parts.empty() || parts.size() > 2 || !WholeNumber(parts.front()) ||
      !WholeNumber(parts.back()))
    return std::nullopt;
  return WrittenMove{*WholeNumber(parts[0]),
                     parts.size() == 2 ? WholeNumber(parts[1]) : std::nullopt};
}

// The position with whoever started as X. Which moves are best does not depend on their names.
absl::StatusOr<Position> PositionToGrade(Board board, const GradeOptions& options) {
  const auto lead =
      std::ranges::count(board.marks(), Mark::kX) - std::ranges::count(board.marks(), Mark::kO);
  bool o_started = options.first == Starter::kO ||
                   (options.first == Starter::kEither && !board.Defects().empty());
  if (options.to_move != Mark::kEmpty) o_started = (lead == 0) == (options.to_move == Mark::kO);
  const std::vector<Defect> defects = board.Defects(o_started ? Starter::kO : Starter::kX);
  if (!defects.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "no game reaches it: ", std::string(ToString(defects[0])), "; see --first and --to-move"));
  }
  for (Mark& mark : Access::MarksOf(board)) {
    if (o_started && mark != Mark::kEmpty) mark = Opponent(mark);
  }
  return Position::FromBoard(board);
}

MoveGrade GradeOf(Mark mover, Outcome before, Outcome after) {
  if (before == after) return MoveGrade::kOptimal;
  if (WorthTo(mover, before) == 1) return MoveGrade::kDrawToLoss;
  return after == Outcome::kDraw ? MoveGrade::kWinToDraw : MoveGrade::kWinToLoss;
}

struct Playable {
  size_t row;
  Position position;
  WrittenMove move;

  Cell CellFrom(int base) const {
    Reading reading;
    reading.size = {position.game().rows(), position.game().cols()};
    reading.base = reading.pair_base = base;
    return move.ToCell(reading);
  }

  std::optional<Foul> FoulFrom(int base) const {
    Position next = position;
    return TryMove(next, CellFrom(base));
  }
};

absl::Status ReadMoves(Reader& reader, const GradeOptions& options, Grading& grading,
                       std::vector<Playable>& playable) {
  const std::vector<std::string>& names = reader.reading().names;
  std::vector<size_t> columns;
  for (const std::string& wanted : options.move_columns) {
    NOUGHTS_ASSIGN_OR_RETURN(columns.emplace_back(),
                             RequireColumn("--move", names, wanted, reader.reading().width));
  }
  const std::optional<size_t> id = FindColumn(names, "id", 0);
  return reader.Read([&](const Entry& entry) {
    GradedRow& row = grading.rows.emplace_back();
    row.line = entry.row->line;
    if (id) row.id = std::string(Bare(entry.row->field(*id)));
    row.detail = entry.problem;
    if (row.detail.empty() && entry.board->game() != grading.game)
      row.detail = "its board is of another size";
    if (!row.detail.empty()) return true;
    row.board = entry.board->ToString();
    for (const size_t column : columns)
      absl::StrAppend(&row.move, row.move.empty() ? "" : ",",
                      absl::StripAsciiWhitespace(entry.row->field(column)));
    const absl::StatusOr<Position> position = PositionToGrade(*entry.board, options);
    const std::optional<WrittenMove> move = ParseMove(row.move);
    if (Classify(*entry.board) != Outcome::kInProgress) {
      row.grade = MoveGrade::kFinished;
    } else if (!position.ok()) {
      row.detail = std::string(position.status().message());
    } else if (!move) {
      row.detail = absl::StrCat("the move ", Excerpt(row.move), " is neither a cell nor row,col");
    } else {
      row.ply = position->ply();
      playable.push_back({grading.rows.size() - 1, *position, *move});
    }
    return true;
  });
}

}  // namespace

const char* ToString(MoveGrade grade) {
  constexpr std::array<const char*, kMoveGrades> kNames = {
      "optimal", "draw_to_loss", "win_to_draw", "win_to_loss", "illegal", "unreadable", "finished"};
  return kNames[static_cast<size_t>(grade)];
}

absl::StatusOr<Grading> GradeMoves(Reader& reader, const GradeOptions& options, Oracle& oracle) {
  constexpr size_t kBatch = 1 << 16;
  Grading grading;
  grading.game = reader.game();
  std::vector<Playable> playable;
  NOUGHTS_RETURN_IF_ERROR(ReadMoves(reader, options, grading, playable));
  const auto legal = [&](int base) {
    return std::ranges::count_if(playable,
                                 [&](const Playable& each) { return !each.FoulFrom(base); });
  };
  grading.base = options.base.value_or(legal(0) > legal(1) ? 0 : 1);
  grading.base_is_clear = options.base || playable.empty() || legal(0) != legal(1);

  for (std::span<const Playable> rest = playable; !rest.empty();
       rest = rest.subspan(std::min(rest.size(), kBatch))) {
    std::vector<Position> positions;
    for (const Playable& each : rest.first(std::min(rest.size(), kBatch)))
      positions.push_back(each.position);
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, oracle.Analyze(positions));
    for (size_t i = 0; i < analyses.size(); ++i) {
      const Analysis& analysis = analyses[i];
      GradedRow& row = grading.rows[rest[i].row];
      row.best_moves = analysis.BestMoves();
      row.random_share =
          static_cast<double>(row.best_moves.size()) / static_cast<double>(analysis.moves.size());
      if (const std::optional<Foul> foul = rest[i].FoulFrom(grading.base)) {
        row.grade = MoveGrade::kIllegal;
        row.detail = Explain(*foul);
        continue;
      }
      row.cell = rest[i].CellFrom(grading.base);
      row.grade = GradeOf(positions[i].to_move(), analysis.value,
                          std::ranges::find(analysis.moves, *row.cell, &MoveValue::cell)->value);
    }
  }
  return grading;
}

}  // namespace noughts::internal
