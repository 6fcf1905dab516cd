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

Outcome Position::outcome() const { return internal::WinnerOf(game_, lines_); }

Mark Position::to_move() const {
  return lines_ == Outcome::kInProgress ? internal::MoverAt(ply_) : Mark::kEmpty;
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
  return WithRules(game_, [&]<typename R>(R rules) {
    return internal::MovesTo(rules, Access::StonesOf<BitsOf<R>>(*this));
  });
}

Position Position::Canonical() const {
  Position canonical(game_);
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
