#include "noughts/agents/observation_arrays.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/solver/score_table.h"
#include "noughts/solver/solver.h"
#include "noughts/table/position_lists.h"

namespace noughts::internal {
namespace {

// Without a table, so many may cost a sweep.
constexpr size_t kObservationsAtOnce = 1 << 15;

absl::StatusOr<std::vector<Position>> PositionsAt(const Game& game, const Observer& observer,
                                                  std::span<const int8_t> observations,
                                                  std::span<const size_t> indexes) {
  std::vector<Position> positions;
  for (const size_t i : indexes) {
    const absl::StatusOr<Board> board = BoardOfObservation(
        game, observer, observations.subspan(i * observer.size(), observer.size()));
    absl::StatusOr<Position> position = board.ok() ? Position::FromBoard(*board) : board.status();
    if (!position.ok())
      return absl::InvalidArgumentError(
          absl::StrCat("observations[", i, "]: ", position.status().message()));
    positions.push_back(*std::move(position));
  }
  return positions;
}

// Its replies were given beforehand.
class RecordedPlayer final : public Player {
 public:
  explicit RecordedPlayer(std::vector<Reply> replies)
      : Player("the array"), replies_(std::move(replies)) {}

 private:
  absl::StatusOr<std::vector<Reply>> Answer(std::span<const Turn> /*turns*/) override {
    return std::move(replies_);
  }

  std::vector<Reply> replies_;
};

class ArrayLabeller {
 public:
  ArrayLabeller(const Solver& solver, const Observer& observer,
                std::span<const int8_t> observations, const ArrayLabels& labels)
      : solver_(solver),
        game_(solver.game()),
        observer_(observer),
        observations_(observations),
        labels_(labels),
        moves_(MoveNumbers(game_)),
        move_of_cell_(game_.cells()) {
    for (int place = 0; place < game_.cells(); ++place) {
      const int cell = observer.CellAt(place);
      move_of_cell_[cell] = game_.rules().gravity ? SpecOf(game_).CellAt(cell).col : place;
    }
  }

  // False if the table lacks it.
  bool LookUp(const ScoreTable& table, size_t i) const {
    std::array<Mark, ScoreTable::kMostCells> marks;
    const auto cells = static_cast<int>(move_of_cell_.size());
    if (observer_.Decode(observations_.subspan(i * observer_.size(), observer_.size()), Mark::kX,
                         std::span(marks).first(cells)) < cells)
      return false;
    SmallStones stones;
    for (int cell = 0; cell < cells; ++cell) {
      stones.x.words[0] |= uint64_t{marks[cell] == Mark::kX} << cell;
      stones.o.words[0] |= uint64_t{marks[cell] == Mark::kO} << cell;
    }
    const std::optional<ScoreTable::Scored> scored = table.Analyze(stones);
    if (!scored) return false;
    const int ply = stones.all().count();
    const int score = scored->score;
    Set(i, ply, ValueOfScore(ply, score), PliesOfScore(cells - ply, score));
    for (const int cell : Bitboard<1>{{scored->keep_value}}) SetBest(i, cell);
    return true;
  }

  absl::Status Solve(std::span<const size_t> indexes) const {
    NOUGHTS_ASSIGN_OR_RETURN(const auto positions,
                             PositionsAt(game_, observer_, observations_, indexes));
    NOUGHTS_ASSIGN_OR_RETURN(std::vector<Analysis> analyses, solver_.AnalyzeAll(positions));
    if (!labels_.plies_to_end.empty())
      NOUGHTS_RETURN_IF_ERROR(solver_.AddDistances(positions, analyses));
    for (size_t at = 0; at < indexes.size(); ++at) {
      const Analysis& analysis = analyses[at];
      if (!analysis.settled()) {
        return absl::DeadlineExceededError(
            absl::StrCat("observations[", indexes[at], "] is not settled in time"));
      }
      Set(indexes[at], positions[at].ply(), analysis.value, analysis.plies_to_end.value_or(-1));
      for (const Cell cell : analysis.BestMoves())
        SetBest(indexes[at], SpecOf(game_).IndexOf(cell));
    }
    return absl::OkStatus();
  }

 private:
  void Set(size_t i, int ply, Outcome value, int plies_to_end) const {
    labels_.values[i] = value;
    labels_.mover_values[i] = static_cast<int8_t>(WorthTo(MoverAt(ply), value) - 1);
    if (!labels_.plies_to_end.empty()) labels_.plies_to_end[i] = static_cast<int16_t>(plies_to_end);
    std::ranges::fill(labels_.best_moves.subspan(i * moves_, moves_), 0);
  }

  void SetBest(size_t i, int cell) const {
    labels_.best_moves[i * moves_ + move_of_cell_[cell]] = 1;
  }

  const Solver& solver_;
  const Game& game_;
  const Observer& observer_;
  const std::span<const int8_t> observations_;
  const ArrayLabels& labels_;
  const size_t moves_;
  std::vector<int> move_of_cell_;
};

}  // namespace

absl::StatusOr<Board> BoardOfObservation(const Game& game, const Observer& observer,
                                         std::span<const int8_t> observation) {
  Board board(game);
  const int decoded = observer.Decode(observation, Mark::kX, Access::MarksOf(board));
  if (decoded < game.cells())
    return absl::InvalidArgumentError(
        absl::StrCat("the numbers of cell ", decoded, " are not those of its layout"));
  if (IsForMover(observer.layout())) TakeEitherViewOfEnd(board, Starter::kX);
  return board;
}

void ToUsualOrder(const Game& game, const Observer& observer, std::span<const double> numbers,
                  std::span<double> usual) {
  const size_t moves = MoveNumbers(game);
  std::array<int, kMaxCells> places;
  for (size_t move = 0; move < moves; ++move)
    places[move] = observer.UsualNumber(static_cast<int>(move));
  for (size_t at = 0; at < numbers.size(); at += moves) {
    for (size_t move = 0; move < moves; ++move) usual[at + places[move]] = numbers[at + move];
  }
}

absl::StatusOr<Reply> ReplyOfScores(const Position& position, const Observer& observer,
                                    Answers answers, std::span<const double> scores) {
  std::vector<double> row(scores.size());
  ToUsualOrder(position.game(), observer, scores, row);
  NOUGHTS_ASSIGN_OR_RETURN(Reply reply, ReplyOfNumbers(position, answers, row));
  // Of equal scores, the first in the observer's order is played.
  for (int move = 0; reply.moves.size() > 1 && move < std::ssize(row); ++move) {
    if (row[observer.UsualNumber(move)] == 0) continue;
    const auto first =
        std::ranges::find(reply.moves, MoveOfNumber(position, observer.UsualNumber(move)));
    if (first == reply.moves.end()) continue;
    std::iter_swap(reply.moves.begin(), first);
    break;
  }
  return reply;
}

absl::StatusOr<Grades> GradeArray(const Solver& solver, const Observer& observer,
                                  std::span<const int8_t> observations,
                                  std::span<const double> scores, Answers answers,
                                  const Resources& resources) {
  const size_t moves = MoveNumbers(solver.game());
  const size_t count = scores.size() / moves;
  Grades grades;
  Progress progress(resources, "grade", count);
  for (size_t first = 0; first < count; first += kObservationsAtOnce) {
    std::vector<size_t> indexes(std::min(kObservationsAtOnce, count - first));
    std::iota(indexes.begin(), indexes.end(), first);
    NOUGHTS_ASSIGN_OR_RETURN(const auto positions,
                             PositionsAt(solver.game(), observer, observations, indexes));
    std::vector<Reply> replies;
    for (size_t at = 0; at < positions.size(); ++at) {
      if (positions[at].outcome() != Outcome::kInProgress) continue;
      NOUGHTS_ASSIGN_OR_RETURN(replies.emplace_back(),
                               ReplyOfScores(positions[at], observer, answers,
                                             scores.subspan((first + at) * moves, moves)));
    }
    RecordedPlayer player(std::move(replies));
    NOUGHTS_RETURN_IF_ERROR(AddGrades(solver, player, positions, grades));
    if (!progress.Advance(indexes.size())) return progress.status();
  }
  return grades;
}

absl::Status LabelArray(const Solver& solver, const Observer& observer,
                        std::span<const int8_t> observations, const ArrayLabels& labels,
                        const Resources& resources) {
  constexpr size_t kPart = kObservationsAtOnce;
  const size_t count = labels.values.size();
  const ArrayLabeller labeller(solver, observer, observations, labels);
  NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* table,
                           ScoreTableOf(solver, count * solver.game().cells()));
  std::vector<std::vector<size_t>> left((count + kPart - 1) / kPart);
  Progress progress(resources, "label", count);
  ParallelFor(left.size() > 1 ? ThreadLimit(resources) : 1, left.size(), [&](int, size_t part) {
    for (size_t i = part * kPart; i < std::min(count, (part + 1) * kPart); ++i) {
      if (table == nullptr || !labeller.LookUp(*table, i)) left[part].push_back(i);
    }
    return progress.Advance(kPart);
  });
  NOUGHTS_RETURN_IF_ERROR(progress.status());
  for (const std::vector<size_t>& indexes : left) {
    if (!indexes.empty()) NOUGHTS_RETURN_IF_ERROR(labeller.Solve(indexes));
  }
  return absl::OkStatus();
}

}  // namespace noughts::internal
