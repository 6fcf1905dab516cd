#include "noughts/input/grade_file.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/input/detect/choose.h"
#include "noughts/input/formats/column_names.h"

namespace noughts::internal {
namespace {

uint64_t RowsPerBatch(const Solver& solver, const Resources& resources) {
  constexpr int kMostCellsOfQuickSolve = 16;
  constexpr uint64_t kLeastBatch = 256;
  if (solver.game().cells() <= kMostCellsOfQuickSolve) return kLeastBatch;
  // Rows that are searched gain nothing from a batch. One that may cost a solve is made large.
  if (!solver.SolvesWholeGame()) return 1;
  return std::clamp<uint64_t>(MemoryLimit(resources) >> 15, kLeastBatch, 1 << 16);
}

void GradeMoves(const Analysis& analysis, GradedRow& row) {
  row.stakes = StakesOf(MoverAt(row.ply), analysis);
  row.best_moves = analysis.settled() ? std::optional(analysis.BestMoves()) : std::nullopt;
  if (row.chosen.empty()) return;
  const auto [grade, cell] = WorstOf(MoverAt(row.ply), analysis, row.chosen);
  row.grade = AddChances(MoverAt(row.ply), analysis, row.chances, row.stakes)
                  ? grade
                  : MoveGrade::kUnsettled;
  row.cell = cell;
}

// Where the other side starts some games, the rows that a game does reach are graded for the wrong
// side, so few misfits are enough.
absl::Status RequireReachable(size_t unreachable, size_t boards) {
  if (!IsSeveral(unreachable, boards)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "no game reaches ", Grouped(unreachable), " of ", Counted(boards, "board"),
      ", so there is no score; 'noughts check' says why. If X does not always start, "
      "give --first o or --to-move; if the mover's stones are always the same, --layout relative"));
}

// After a game's last mistake, every move keeps the value, so that mistake has decided it.
void MarkThrownAway(std::span<GradedRow> rows) {
  bool open = false;
  for (GradedRow& row : std::views::reverse(rows)) {
    open = (open || row.ends_game) && row.grade != MoveGrade::kUnsettled;
    row.thrown_away = open && row.grade && IsMistake(*row.grade);
    open = open && !row.thrown_away && row.ply > 0;
  }
}

}  // namespace

absl::StatusOr<Grader> Grader::Open(std::unique_ptr<Source> source, ReadOptions reading,
                                    const GradeOptions& options) {
  Reserve(options, reading);
  NOUGHTS_ASSIGN_OR_RETURN(auto reader, Reader::Open(std::move(source), reading));
  NOUGHTS_ASSIGN_OR_RETURN(GradedRowReader rows, GradedRowReader::Open(*reader, options));
  Grader grader(std::move(reader), std::move(rows));
  if (!options.to_move) NOUGHTS_RETURN_IF_ERROR(grader.RequireMovers());
  NOUGHTS_RETURN_IF_ERROR(grader.ChooseBase());
  return grader;
}

std::string Grader::Description() const {
  std::vector<std::string> parts;
  if (base_matters_) parts.push_back(absl::StrCat("moves count from ", base_));
  if (rows_.options().value_column) {
    parts.push_back(absl::StrCat("a value above 0 is a win for ",
                                 rows_.value_for_mover() ? "the mover" : "X",
                                 Advice("; {value_for} changes that")));
  }
  return absl::StrJoin(parts, "; ");
}

// The counts of stones say who is to move only if one side always starts, and no column objects.
absl::Status Grader::RequireMovers() const {
  const ReadOptions& reading = reader_->options();
  if (reading.games || IsForMover(SpellingOf(reading).layout) || rows_.options().after ||
      (!rows_.has_moves() && reading.first != Starter::kEither))
    return absl::OkStatus();
  const std::vector<std::string>& names = reader_->mapping().names;
  const size_t column = std::ranges::find_if(names, NamesMover) - names.begin();
  bool named = column < names.size();
  std::array<std::array<size_t, 2>, 2>
      boards{};  // By whether they are level, and the column agrees.
  reader_->Preview([&](const Entry& entry) {
    if (!entry.problem.empty() || Classify(*entry.board) != Outcome::kInProgress) return true;
    const auto x = std::ranges::count(entry.board->marks(), Mark::kX);
    const auto o = std::ranges::count(entry.board->marks(), Mark::kO);
    const std::optional<Mark> mover = rows_.PlayerIn(entry, column);
    const Mark due = x > o || (x == o && reading.first == Starter::kO) ? Mark::kO : Mark::kX;
    named = named && mover;
    if (x + o > 0) ++boards[x == o ? 1 : 0][mover == due ? 1 : 0];
    return true;
  });
  const bool open = reading.first == Starter::kEither && boards[1][0] + boards[1][1] > 0;
  // A column that never agrees gives the player who has just moved.
  const bool last_mover = boards[0][0] > 0 && boards[0][1] + boards[1][1] == 0;
  if (!open && (!named || boards[1][0] == 0 || last_mover)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      open ? "either side may be to move where both have as many stones"
           : DescribeColumn(names, column) + " names another mover than the counts of stones do",
      Advice("; give {to_move=x}, {to_move=o}, or "),
      OptionText("to_move", named ? Excerpt(names[column]) : "COLUMN")));
}

absl::Status Grader::ChooseBase() {
  const ReadOptions& reading = reader_->options();
  // The frameworks count their actions from 0.
  const bool from_zero = rows_.is_one_hot() || PlanesOf(SpellingOf(reading).layout) > 1;
  base_ = reading.games ? reader_->mapping().base : reading.base.value_or(from_zero ? 0 : 1);
  if (rows_.is_one_hot()) base_ = 0;
  if (reading.games) return absl::OkStatus();
  size_t boards = 0;
  size_t unreachable = 0;
  size_t moves = 0;
  std::array<size_t, 2> legal{};
  std::array<size_t, 2> just_played{};
  std::vector<GradedRow> rows;
  reader_->Preview([&](const Entry& entry) {
    rows.clear();
    for (const int base : {0, 1}) rows_.Read(entry, base, rows);
    ++boards;
    unreachable += rows[0].unreachable && rows[1].unreachable ? 1 : 0;
    if (!rows_.has_moves() ||
        std::ranges::all_of(rows, [](auto& row) { return row.grade > MoveGrade::kIllegal; }))
      return true;
    ++moves;
    base_matters_ |= rows[0].chosen != rows[1].chosen && !rows_.is_one_hot();
    for (const int base : {0, 1}) {
      legal[base] += rows[base].legal;
      just_played[base] += rows_.NamesLastStone(entry, base) ? 1 : 0;
    }
    return true;
  });
  NOUGHTS_RETURN_IF_ERROR(RequireReachable(unreachable, boards));
  if (reading.base) return absl::OkStatus();
  if (!from_zero) base_ = legal[0] > legal[1] ? 0 : 1;
  absl::Status tie =
      from_zero || !base_matters_ || legal[0] != legal[1]
          ? absl::OkStatus()
          : absl::FailedPreconditionError(Advice("as many of its moves are legal counted from 0 as "
                                                 "from 1; give {base=0} or {base=1}"));
  if (rows_.has_scores()) return tie;
  const size_t illegal = moves - legal[base_];
  const size_t after = std::ranges::max(just_played);
  if (!rows_.options().after && after > 2 && after * 10 >= moves * 9) {
    return absl::FailedPreconditionError(
        absl::StrCat("its boards seem to have been saved after the move: ", Grouped(after), " of ",
                     Counted(moves, "move"),
                     Advice(" name a stone of the side that has just moved. Give {after=True} if "
                            "they were, or {base} to grade the rows as they stand")));
  }
  if (!IsMany(illegal, moves)) return tie;
  return absl::FailedPreconditionError(absl::StrCat(
      Grouped(illegal), " of ", Counted(moves, "move"),
      Advice(" are illegal, so there is no score. Perhaps they number the cells in another order, "
             "or belong to other boards ({board}). If they are as they were played, give {base}")));
}

// It goes backwards, as a search of a game's late positions helps with its early ones.
absl::Status Grader::GradeAll(std::span<GradedRow> rows, const Solver& solver) const {
  std::vector<Position> positions;
  std::vector<std::vector<Cell>> played;
  for (const GradedRow& row : std::views::reverse(rows)) {
    if (!row.position) continue;
    positions.push_back(*row.position);
    played.push_back(MovesToSettle(row.chosen, row.chances));
  }
  if (positions.empty()) return absl::OkStatus();
  std::vector<Analysis> analyses;
  if (rows_.has_moves()) {
    NOUGHTS_ASSIGN_OR_RETURN(analyses, solver.AnalyzePlayed(positions, played));
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, solver.Values(positions));
    for (const Outcome value : values) analyses.push_back({value, {}});
  }
  auto next = analyses.rbegin();
  for (GradedRow& row : rows) {
    if (!row.position) continue;
    const Analysis& analysis = *next++;
    GradeMoves(analysis, row);
    Outcome value = analysis.value;
    if (rows_.options().after && row.cell)
      value = std::ranges::find(analysis.moves, *row.cell, &MoveValue::cell)->value;
    if (row.claimed && value == Outcome::kInProgress) {
      row.grade = MoveGrade::kUnsettled;
    } else if (row.claimed) {
      row.value = row.swapped ? WithPlayersSwapped(value) : value;
    }
    if (row.grade == MoveGrade::kUnsettled)
      row.detail = Advice("not settled in time; see {time_limit}");
  }
  MarkThrownAway(rows);
  return absl::OkStatus();
}

// Level boards with O to move look like any others. They show only in that their mistakes would be
// none for O.
absl::Status Grader::RequireRightMover(std::span<const GradedRow> rows,
                                       const Solver& solver) const {
  const ReadOptions& reading = reader_->options();
  const auto mistakes = [](std::span<const GradedRow> all) -> size_t {
    return std::ranges::count_if(all, [](auto& row) { return row.grade && IsMistake(*row.grade); });
  };
  constexpr size_t kFewestRows = 10;
  if (rows.size() < kFewestRows || mistakes(rows) < kLeastLead || rows_.options().to_move ||
      rows_.options().after || IsForMover(SpellingOf(reading).layout))
    return absl::OkStatus();
  std::vector<GradedRow> swapped(rows.begin(), rows.end());
  for (GradedRow& row : swapped) {
    if (!row.position || row.ply % 2 == 1) continue;
    Board board = row.position->ToBoard();
    SwapPlayers(board);
    if (const auto position = Position::FromBoard(board); position.ok()) row.position = *position;
  }
  NOUGHTS_RETURN_IF_ERROR(GradeAll(swapped, solver));
  if (mistakes(swapped) * 4 > mistakes(rows)) return absl::OkStatus();
  return absl::FailedPreconditionError(Advice(absl::StrFormat(
      "its first %d rows have %d mistakes, but %d if the other side is to move where both have as "
      "many stones; give {to_move=x} or o, {to_move=COLUMN}, or {first=x}",
      rows.size(), mistakes(rows), mistakes(swapped))));
}

absl::Status Grader::Run(const Solver& solver, const Resources& resources,
                         absl::FunctionRef<bool(const GradedRow&)> visit) {
  const uint64_t batch = RowsPerBatch(solver, resources);
  constexpr uint64_t kLeastFirstBatch = 32;
  bool first = !reader_->options().games && !reader_->options().first_is_given;
  size_t boards = 0;
  size_t unreachable = 0;
  std::vector<GradedRow> rows;
  bool any_move = false;
  std::string first_problem;
  absl::Status status;
  const auto flush = [&] {
    status = GradeAll(rows, solver);
    if (status.ok() && std::exchange(first, false)) status = RequireRightMover(rows, solver);
    const bool going = status.ok() && std::ranges::all_of(rows, visit);
    rows.clear();
    return going;
  };
  NOUGHTS_RETURN_IF_ERROR(reader_->Read([&](const Entry& entry) {
    rows_.Read(entry, base_, rows);
    const GradedRow& row = rows.back();
    any_move = any_move || row.position || row.grade == MoveGrade::kIllegal;
    if (first_problem.empty() && !row.detail.empty())
      first_problem = absl::StrCat("line ", row.line, ": ", row.detail);
    ++boards;
    unreachable += row.unreachable ? 1 : 0;
    return rows.size() < std::max(batch, first ? kLeastFirstBatch : 0) || flush();
  }));
  if (status.ok() && !any_move) {
    const bool guessed = reader_->options().boards_are_keys && rows_.has_scores();
    return absl::FailedPreconditionError(absl::StrCat(
        "it has no ", rows_.has_moves() ? "move" : "value", " to grade: ",
        first_problem.empty()
            ? Advice("every board is finished; {board} names another column of boards")
            : first_problem,
        guessed ? Advice(". If each key has a move or a value, give {move=value} or {value=value}")
                : ""));
  }
  NOUGHTS_RETURN_IF_ERROR(RequireReachable(unreachable, boards));
  if (status.ok()) flush();
  return status;
}

}  // namespace noughts::internal
