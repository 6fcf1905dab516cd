#pragma once

// Results as documents.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "noughts/agents/evaluate.h"
#include "noughts/agents/grade.h"
#include "noughts/agents/match.h"
#include "noughts/census/census.h"
#include "noughts/crosscheck/builtin/verify.h"
#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/crosscheck/engines/verify_engine.h"
#include "noughts/document/document.h"
#include "noughts/engine/perft.h"
#include "noughts/engine/position.h"
#include "noughts/input/check.h"
#include "noughts/jobs/plan.h"
#include "noughts/proof/proof.h"
#include "noughts/solve/solve.h"
#include "noughts/solver/solver.h"

namespace noughts::internal {

// With `up_to_ply`, its plies are only the first ones, and it has no totals.
Document Describe(const Census& census, std::optional<int> up_to_ply = std::nullopt);
Document Describe(const Perft& perft, const Position& start, std::optional<int> depth);
Document Describe(const Verification& verification);

Document Describe(const JobSpec& spec, const Needs& needs);

// x_wins, o_wins, draws and in_progress.
void AddFields(const Tally& tally, Record& record);

// The columns for those fields, after `first`.
std::vector<Column> WithOutcomeColumns(std::vector<Column> first);

// The value of a position, as `prove` gives it. What is not settled is null.

Value ValueOrNull(Outcome value);
Value PliesOrNull(std::optional<int> plies);

// "With perfect play, X wins in 5 moves."
std::string PerfectPlay(const Analysis& analysis);

// The game, the position and its value; and with `distance`, plies_to_end.
Record FieldsOfValue(const Position& position, const Analysis& analysis, bool distance);

// With `saved`, the name of its proof.
Document Describe(const Position& position, const Proved& proved, bool distance,
                  const std::optional<std::string>& saved);

// From CheckProof, which has said that the proof holds, or with DataLoss that it does not.
Document Describe(const absl::StatusOr<CheckedProof>& checked);

struct SizeValue {
  Rules rules;
  Analysis analysis;
};

// The sizes come by layers, then by rows and then by columns, and fill a box.
Document DescribeSizes(std::span<const SizeValue> sizes, bool distance);

enum class RowFormat : uint8_t { kText, kCsv, kJsonLines };

// Positions come by the million and need no escaping, so they are written without a Document.
std::string PositionHeader(const Game& game, RowFormat format);
void AppendPosition(const Position& position, RowFormat format, std::string& out);

Document Describe(const Solution& solution);
Document Describe(const Position& position, const Analysis& analysis,
                  std::span<const Cell> best_line);

// Whether the side to move loses. Every move then keeps the value, so text calls none of them best.
bool IsLost(const Position& position, const Analysis& analysis);

// The board, with W, D or L in each empty cell for what a move there gives the mover.
Listing DrawValues(const Position& position, const Analysis& analysis);

// The header and the rows of `positions --solved`.
std::string SolvedHeader(const Game& game, RowFormat format);
void AppendSolved(const Position& position, const Analysis& analysis, RowFormat format,
                  std::string& out);

// The parts of the results of `noughts check`.

// For a readable row.
Record DescribeCheckedRow(const CheckedRow& row, bool game);
Drawing DrawCheckedRow(const CheckedRow& row, std::string title, bool game);

// For CSV.
List CheckedRowHeadings();
List CheckedRowCells(const std::string& input, const CheckedRow& row);

// Each has a `problem` and its `detail`.
std::vector<Record> ProblemsOf(const CheckedRow& row, bool with_unreachable);

Record DescribeTotals(const CheckTotals& totals);
Table TableOfTotals(const CheckTotals& totals, bool games);

// Counts of graded moves, for `grade` and `match`.

Record FieldsOf(const GradeCounts& counts);
List RecordsByPly(const GradesByPly& grades);
Table TableByPly(std::string title, const GradesByPly& grades);

// "Where the move matters, 9 of 12 moves are optimal (75.0%). ..." A share of all the moves would
// flatter a player who is often lost, and so would one that leaves out unsettled moves.
std::string ShareOfOptimal(const GradeCounts& counts);

Document Describe(const MatchResult& match);

// A line of `match --record`. `players` are the names of the first and the second.
Record FieldsOf(const PlayedGame& played, const Game& game,
                const std::array<std::string, 2>& players);

Document Describe(const Evaluation& evaluation);

Document Describe(const Verdict& verdict);

// Its moves count from `base`.
Document Describe(const EngineVerdict& verdict, int base);

// A row for each. `skipped` are the entries of a folder that are no submissions.
Document Describe(std::span<const Verdict> verdicts, const std::vector<std::string>& skipped);

// One line: "OK: right on all 5,478 reachable boards." and so on.
std::string HeadlineOf(const Verdict& verdict);

}  // namespace noughts::internal
