#include "noughts/engine/position.h"

#include <string>

#include <algorithm>
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/reachability.h"

namespace noughts {

using internal::Access;
using internal::AnyBits;
using internal::BitsOf;
using internal::WithRules;

absl::StatusOr<Position> Position::FromBoard(const Board& board) {
  if (const std::vector<Defect> defects = board.Defects(); !defects.empty()) {
    if (defects.front() == Defect::kUndecided) {
      return absl::OutOfRangeError(absl::StrFormat("cannot tell whether a game reaches %s: %s",
                                                   board.ToString(),
                                                   std::string(ToString(defects.front()))));
    }
    const auto append = [](std::string* text, Defect defect) { text->append(ToString(defect)); };
    return absl::InvalidArgumentError(absl::StrFormat("no game reaches %s: %s", board.ToString(),
                                                      absl::StrJoin(defects, "; ", append)));
  }
  Position position(board.game());
  WithRules(board.game(), [&]<typename R>(R rules) {
    const auto stones = internal::StonesOf<BitsOf<R>>(board);
    Access::Assign(position, stones, stones.all().count(), rules->LinesOf(stones));
  });
  return position;
}

absl::StatusOr<Position> Position::SetUp(const Board& board, Mark to_move) {
  if (to_move == Mark::kEmpty) return absl::InvalidArgumentError("X or O must be to move");
  if (auto reached = FromBoard(board); reached.ok() && NextMover(*reached) == to_move)
    return reached;
  Position position(board.game());
  std::optional<Defect> defect;
  WithRules(board.game(), [&]<typename R>(R rules) {
    const auto stones = internal::StonesOf<BitsOf<R>>(board);
    Access::Assign(position, stones, stones.all().count(), rules->LinesOf(stones));
    if (position.lines_ == Outcome::kBoth) defect = Defect::kBothHaveLine;
    if (rules->gravity() && !rules->Supported(stones.all()).Contains(stones.all()))
      defect = Defect::kFloatingStone;
  });
  if (defect) {
    return absl::InvalidArgumentError(
        absl::StrFormat("cannot set up %s: %s", board.ToString(), std::string(ToString(*defect))));
  }
  position.set_up_ = true;
  position.o_started_ = internal::MoverAt(position.ply_) != to_move;
  return position;
}

Outcome Position::outcome() const { return internal::WinnerOf(game_, lines_); }

Mark Position::to_move() const {
  return lines_ == Outcome::kInProgress ? NextMover(*this) : Mark::kEmpty;
}

std::vector<Cell> Position::LegalMoves() const {
  std::vector<Cell> moves;
  if (lines_ != Outcome::kInProgress) return moves;
  moves.reserve(game_.cells() - ply_);
  WithRules(game_, [&]<typename R>(R rules) {
    for (const int cell : rules->Moves(Access::StonesOf<BitsOf<R>>(*this).all())) {
      moves.push_back(rules->spec().CellAt(cell));
    }
    if (rules->gravity()) std::ranges::sort(moves, {}, &Cell::col);
  });
  return moves;
}

absl::StatusOr<Position> Position::Play(Cell cell) const {
  Position next = *this;
  if (const std::optional<Foul> foul = TryMove(next, cell)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "cannot play at row %d, column %d: %s", cell.row, cell.col, std::string(Explain(*foul))));
  }
  return next;
}

absl::StatusOr<Position> Position::Drop(int col) const {
  if (!game_.rules().gravity)
    return absl::InvalidArgumentError("cannot drop a stone in a game without gravity");
  Position next = *this;
  if (const auto foul = TryMove(next, MoveOfNumber(*this, col))) {
    return absl::InvalidArgumentError(
        absl::StrFormat("cannot play in column %d: %s", col, std::string(Explain(*foul))));
  }
  return next;
}

std::vector<Cell> Position::Moves() const {
  if (set_up_) return {};
  return WithRules(game_, [&]<typename R>(R rules) {
    return internal::MovesTo(rules, Access::StonesOf<BitsOf<R>>(*this));
  });
}

Position Position::Canonical() const {
  Position canonical = *this;
  WithRules(game_, [&]<typename R>(R) {
    using Bits = BitsOf<R>;
    const auto& symmetries = internal::SymmetriesOf<Bits>(game_);
    Access::Assign(canonical, symmetries.Canonical(Access::StonesOf<Bits>(*this)), ply_, lines_);
  });
  return canonical;
}

Board Position::ToBoard() const {
  return internal::BoardOf(game_, Access::StonesOf<AnyBits>(*this));
}

}  // namespace noughts
