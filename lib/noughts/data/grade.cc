#include "noughts/data/grade.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/outcome.h"
#include "noughts/notation/detect/fit.h"
#include "noughts/solve/methods.h"

namespace noughts::internal {
namespace {

uint64_t RowsPerBatch(const Game& game, const Resources& resources) {
  constexpr int kMostCellsOfQuickSolve = 16;
  constexpr uint64_t kLeastBatch = 256;
  if (game.cells() <= kMostCellsOfQuickSolve) return kLeastBatch;
  // Rows that are searched gain nothing from a batch. One that may cost a solve is made large.
  if (!SolvableBytes(game, resources).ok()) return 1;
  return std::clamp<uint64_t>(MemoryLimit(resources) >> 15, kLeastBatch, 1 << 16);
}

void GradeMoves(const Analysis& analysis, GradedRow& row) {
  row.stakes = StakesOf(MoverAt(row.ply), analysis);
  row.best_moves = analysis.settled() ? std::optional(analysis.BestMoves()) : std::nullopt;
  if (row.chosen.empty()) return;
  const auto [grade, cell] = WorstOf(MoverAt(row.ply), analysis, row.chosen);
  row.grade = grade;
  row.cell = cell;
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
  options.AddTo(reading);
  absl::StatusOr<std::unique_ptr<Reader>> reader = Reader::Open(std::move(source), reading);
  if (reading.boards_are_keys && !reading.games && absl::IsNotFound(reader.status())) {
    return absl::InvalidArgumentError(
        "say which column holds the moves, as in --move decision; or give --scores, --value or "
        "--games");
  }
  NOUGHTS_RETURN_IF_ERROR(reader.status());
  NOUGHTS_ASSIGN_OR_RETURN(GradedRowReader rows, GradedRowReader::Open(**reader, options));
  Grader grader(*std::move(reader), std::move(rows));
  NOUGHTS_RETURN_IF_ERROR(grader.ChooseBase());
  return grader;
}

std::string Grader::Description() const {
  std::vector<std::string> parts;
  if (rows_.has_moves() && !reader_->options().games && (!rows_.has_scores() || base_is_clear_)) {
    parts.push_back(
        absl::StrCat("moves count from ", base_,
                     base_is_clear_ ? "" : ", though as many are legal from 0; --base settles it"));
  }
  if (rows_.options().value_column) {
    parts.push_back(absl::StrCat("a value above 0 is a win for ",
                                 rows_.value_for_mover() ? "the mover" : "X",
                                 "; --value-for changes that"));
  }
  return absl::StrJoin(parts, "; ");
}

absl::Status Grader::ChooseBase() {
  const ReadOptions& reading = reader_->options();
  base_ = reading.games ? reader_->mapping().base : reading.base.value_or(base_);
  if (reading.games || !rows_.has_moves()) return absl::OkStatus();
  size_t moves = 0;
  size_t level = 0;  // Boards on which each side has as many stones, and some.
  std::array<size_t, 2> legal{};
  std::array<size_t, 2> just_played{};
  std::vector<GradedRow> rows;
  reader_->Preview([&](const Entry& entry) {
    rows.clear();
    for (const int base : {0, 1}) rows_.Read(entry, base, rows);
    if (std::ranges::all_of(rows,
                            [](const GradedRow& row) { return row.grade > MoveGrade::kIllegal; }))
      return true;
    ++moves;
    level += rows[0].ply > 0 && rows[0].ply % 2 == 0 ? 1 : 0;
    for (const int base : {0, 1}) {
      legal[base] += rows[base].legal;
      just_played[base] += rows_.NamesLastStone(entry, base) ? 1 : 0;
    }
    return true;
  });
  base_ = reading.base.value_or(legal[0] > legal[1] ? 0 : 1);
  base_is_clear_ = reading.base || moves == 0 || legal[0] != legal[1];

  const Alphabet& alphabet = reader_->mapping().alphabet;
  if (alphabet.o == 1 && level > 0 && !reading.symbols) {
    return absl::FailedPreconditionError(absl::StrFormat(
        "the stones written 1 are never the more, so either 1 is O (--symbols %s), or the mover's "
        "stones are always 1 (%s); give one of those",
        alphabet.ToString(),
        alphabet.x == -1 && alphabet.empty == 0
            ? "--layout relative"
            : absl::StrFormat("--layout relative --symbols 1,%d,%d", alphabet.x, alphabet.empty)));
  }
  if (reading.base || rows_.has_scores()) return absl::OkStatus();
  const size_t illegal = moves - legal[base_];
  const size_t after = std::ranges::max(just_played);
  if (!rows_.options().after && after > 2 && after * 10 >= moves * 9) {
    return absl::FailedPreconditionError(
        absl::StrCat("its boards seem to have been saved after the move: ", Grouped(after), " of ",
                     Counted(moves, "move"),
                     " name a stone of the side that has just moved. Give --after if they were, or "
                     "--base to grade the rows as they stand"));
  }
  if (!IsMany(illegal, moves)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      Grouped(illegal), " of ", Counted(moves, "move"),
      " are illegal, so there is no score. Perhaps they number the cells in another order, or "
      "belong to other boards (--board). If they are as they were played, give --base"));
}

// It goes backwards, as a search of a game's late positions helps with its early ones.
absl::Status Grader::GradeAll(std::span<GradedRow> rows, const Solver& solver) const {
  std::vector<Position> positions;
  for (const GradedRow& row : std::views::reverse(rows)) {
    if (row.position) positions.push_back(*row.position);
  }
  if (positions.empty()) return absl::OkStatus();
  std::vector<Analysis> analyses;
  if (rows_.has_moves()) {
    NOUGHTS_ASSIGN_OR_RETURN(analyses, solver.AnalyzeAll(positions));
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
    if (row.grade == MoveGrade::kUnsettled) row.detail = "not settled in time; see --time-limit";
  }
  MarkThrownAway(rows);
  return absl::OkStatus();
}

absl::Status Grader::Run(const Solver& solver, const Resources& resources,
                         absl::FunctionRef<bool(const GradedRow&)> visit) {
  const uint64_t batch = RowsPerBatch(reader_->game(), resources);
  std::vector<GradedRow> rows;
  bool any_move = false;
  std::string first_problem;
  absl::Status status;
  const auto flush = [&] {
    status = GradeAll(rows, solver);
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
    return rows.size() < batch || flush();
  }));
  if (status.ok() && !any_move) {
    const bool guessed = reader_->options().boards_are_keys && rows_.has_scores();
    return absl::FailedPreconditionError(absl::StrCat(
        "it has no ", rows_.has_moves() ? "move" : "value", " to grade: ",
        first_problem.empty() ? "every board is finished; --board names another column of boards"
                              : first_problem,
        guessed ? ". If each key has a move or a value, give --move value or --value value" : ""));
  }
  if (status.ok()) flush();
  return status;
}

}  // namespace noughts::internal
