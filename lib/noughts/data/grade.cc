#include "noughts/data/grade.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/notation/detect/fit.h"
#include "noughts/notation/formats/column_names.h"
#include "noughts/solve/methods.h"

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
  if (!defects.empty() && defects[0] != Defect::kUndecided) {
    return absl::InvalidArgumentError(absl::StrCat(
        "no game reaches it: ", std::string(ToString(defects[0])), "; see --first and --to-move"));
  }
  if (o_started) SwapPlayers(board);
  return Position::FromBoard(board);
}

MoveGrade GradeOf(Mark mover, Outcome before, Outcome after) {
  if (before == Outcome::kInProgress || after == Outcome::kInProgress) return MoveGrade::kUnsettled;
  if (before == after) return MoveGrade::kOptimal;
  if (WorthTo(mover, before) == 1) return MoveGrade::kDrawToLoss;
  return after == Outcome::kDraw ? MoveGrade::kWinToDraw : MoveGrade::kWinToLoss;
}

uint64_t RowsPerBatch(const Game& game, const Resources& resources) {
  constexpr int kMostCellsOfQuickSolve = 16;
  constexpr uint64_t kLeastBatch = 256;
  if (game.cells() <= kMostCellsOfQuickSolve) return kLeastBatch;
  // Rows that are searched gain nothing from a batch. One that may cost a solve is made large.
  if (!SolvableBytes(game, resources).ok()) return 1;
  return std::clamp<uint64_t>(MemoryLimit(resources) >> 15, kLeastBatch, 1 << 16);
}

}  // namespace

struct Grader::Playable {
  Position position;
  WrittenMove move;
  size_t row = 0;

  Cell CellFrom(int base) const { return move.ToCell(position, base, base); }

  std::optional<Foul> FoulFrom(int base) const {
    Position next = position;
    return TryMove(next, CellFrom(base));
  }
};

const char* ToString(MoveGrade grade) {
  constexpr std::array<const char*, kMoveGrades> kNames = {
      "optimal", "draw_to_loss", "win_to_draw", "win_to_loss",
      "illegal", "unreadable",   "finished",    "unsettled"};
  return kNames[static_cast<size_t>(grade)];
}

absl::StatusOr<Grader> Grader::Open(Reader& reader, GradeOptions options) {
  Grader grader(reader, std::move(options));
  const ColumnMapping& mapping = reader.mapping();
  for (const std::string& wanted : grader.options_.move_columns) {
    NOUGHTS_ASSIGN_OR_RETURN(grader.move_columns_.emplace_back(),
                             RequireColumn("--move", mapping.names, wanted, mapping.width));
  }
  grader.id_column_ = FindColumn(mapping.names, "id", 0);
  NOUGHTS_RETURN_IF_ERROR(grader.ChooseBase());
  return grader;
}

std::optional<Grader::Playable> Grader::ReadRow(const Entry& entry, GradedRow& row) const {
  row.line = entry.row->line;
  if (id_column_) row.id = std::string(Bare(entry.row->field(*id_column_)));
  row.detail = entry.problem;
  if (row.detail.empty() && entry.board->game() != reader_->game())
    row.detail = "its board is of another size";
  if (!row.detail.empty()) return std::nullopt;
  row.board = entry.board->ToString();
  for (const size_t column : move_columns_)
    absl::StrAppend(&row.move, row.move.empty() ? "" : ",",
                    absl::StripAsciiWhitespace(entry.row->field(column)));
  const absl::StatusOr<Position> position = PositionToGrade(*entry.board, options_);
  const std::optional<WrittenMove> move = ParseMove(row.move);
  if (Classify(*entry.board) != Outcome::kInProgress) {
    row.grade = MoveGrade::kFinished;
  } else if (!position.ok()) {
    row.detail = std::string(position.status().message());
  } else if (!move) {
    row.detail = absl::StrCat("the move ", Excerpt(row.move), " is neither a cell nor row,col");
  } else {
    row.ply = position->ply();
    return Playable{*position, *move};
  }
  return std::nullopt;
}

absl::Status Grader::ChooseBase() {
  size_t moves = 0;
  size_t level = 0;  // Boards on which each side has as many stones, and some.
  std::array<size_t, 2> legal{};
  std::array<size_t, 2> just_played{};
  reader_->Preview([&](const Entry& entry) {
    GradedRow row;
    const std::optional<Playable> each = ReadRow(entry, row);
    if (!each) return true;
    ++moves;
    level += row.ply > 0 && row.ply % 2 == 0 ? 1 : 0;
    const Board board = each->position.ToBoard();
    for (const int base : {0, 1}) {
      legal[base] += each->FoulFrom(base) ? 0 : 1;
      // Under gravity, the stone that was just played is below the cell that its column names.
      Cell cell = each->CellFrom(base);
      const Game& game = board.game();
      if (game.rules().gravity && !each->move.col && each->FoulFrom(base) != Foul::kColumnFull)
        ++cell.row;
      if (game.Contains(cell) &&
          board.marks()[SpecOf(game).IndexOf(cell)] == Opponent(each->position.to_move()))
        ++just_played[base];
    }
    return true;
  });
  base_ = options_.base.value_or(legal[0] > legal[1] ? 0 : 1);
  base_is_clear_ = options_.base || moves == 0 || legal[0] != legal[1];

  const Alphabet& alphabet = reader_->mapping().alphabet;
  if (alphabet.o == 1 && level > 0 && !options_.symbols_given) {
    return absl::FailedPreconditionError(absl::StrFormat(
        "the stones written 1 are never the more, so either 1 is O (--symbols %s), or the mover's "
        "stones are always 1 (--symbols 1,%d,%d --to-move x); give one of those",
        alphabet.ToString(), alphabet.x, alphabet.empty));
  }
  if (options_.base) return absl::OkStatus();
  const size_t illegal = moves - legal[base_];
  const size_t after = std::ranges::max(just_played);
  if (after > 2 && after * 10 >= moves * 9) {
    return absl::FailedPreconditionError(
        absl::StrCat("its boards seem to have been saved after the move: ", Grouped(after), " of ",
                     Counted(moves, "move"),
                     " name a stone of the side that has just moved. Give each board as "
                     "it was before the move, or give --base to grade the rows as they stand"));
  }
  if (!IsMany(illegal, moves)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      Grouped(illegal), " of ", Counted(moves, "move"),
      " are illegal, so there is no score. Perhaps they number the cells in another order, or "
      "belong to other boards (--board). If they are as they were played, give --base"));
}

absl::Status Grader::GradeAll(const std::vector<Playable>& playable, const Solver& solver,
                              std::vector<GradedRow>& rows) const {
  if (playable.empty()) return absl::OkStatus();
  std::vector<Position> positions;
  positions.reserve(playable.size());
  for (const Playable& each : playable) positions.push_back(each.position);
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, solver.AnalyzeAll(positions));
  for (size_t i = 0; i < analyses.size(); ++i) {
    const Analysis& analysis = analyses[i];
    GradedRow& row = rows[playable[i].row];
    row.best_moves = analysis.BestMoves();
    row.all_settled = analysis.settled();
    row.random_share =
        static_cast<double>(row.best_moves.size()) / static_cast<double>(analysis.moves.size());
    if (const std::optional<Foul> foul = playable[i].FoulFrom(base_)) {
      row.grade = MoveGrade::kIllegal;
      row.detail = Explain(*foul);
      continue;
    }
    row.cell = playable[i].CellFrom(base_);
    row.grade = GradeOf(positions[i].to_move(), analysis.value,
                        std::ranges::find(analysis.moves, *row.cell, &MoveValue::cell)->value);
    if (row.grade == MoveGrade::kUnsettled) row.detail = "not settled in time; see --time-limit";
  }
  return absl::OkStatus();
}

absl::Status Grader::Run(const Solver& solver, const Resources& resources,
                         absl::FunctionRef<bool(const GradedRow&)> visit) {
  const uint64_t batch = RowsPerBatch(reader_->game(), resources);
  std::vector<GradedRow> rows;
  std::vector<Playable> playable;
  bool any_move = false;
  std::string first_problem;
  absl::Status status;
  const auto flush = [&] {
    status = GradeAll(playable, solver, rows);
    const bool going = status.ok() && std::ranges::all_of(rows, visit);
    rows.clear();
    playable.clear();
    return going;
  };
  NOUGHTS_RETURN_IF_ERROR(reader_->Read([&](const Entry& entry) {
    GradedRow& row = rows.emplace_back();
    if (std::optional<Playable> each = ReadRow(entry, row)) {
      playable.emplace_back(*std::move(each)).row = rows.size() - 1;
      any_move = true;
    } else if (first_problem.empty() && !row.detail.empty()) {
      first_problem = absl::StrCat("line ", row.line, ": ", row.detail);
    }
    return rows.size() < batch || flush();
  }));
  if (status.ok() && !any_move) {
    return absl::FailedPreconditionError(absl::StrCat(
        "it has no move to grade: ",
        first_problem.empty() ? "every board is finished; --board names another column of boards"
                              : first_problem));
  }
  if (status.ok()) flush();
  return status;
}

}  // namespace noughts::internal
