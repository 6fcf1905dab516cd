#include "noughts/crosscheck/diagnose/symptoms.h"

#include <algorithm>
#include <bit>

namespace noughts::internal {

LineRecords::LineRecords(const Game& game, std::span<const Line> lines) : spec_(SpecOf(game)) {
  for (const Line& line : lines)
    records_.push_back({line, {}, std::vector<bool>(game.cells(), true)});
}

void LineRecords::Add(size_t line, const Observation& seen, int last_move, bool right) {
  Record& record = records_[line];
  const int place = last_move == spec_.IndexOf(record.line.first)  ? 0
                    : last_move == spec_.IndexOf(record.line.last) ? 2
                                                                   : 1;
  Count& by_move = by_last_move_[static_cast<size_t>(record.line.direction)][place];
  ++(seen.MissesWin() ? by_move.wrong : by_move.right);
  ++(right ? record.count.right : record.count.wrong);
  for (int cell = 0; cell < spec_.cells(); ++cell) {
    const char held = seen.cells[cell];
    const bool gives = seen.said == Said::kX   ? held == 'X'
                       : seen.said == Said::kO ? held == 'O'
                                               : (held == '.') == seen.MissesWin();
    if (!gives) record.may_answer[cell] = false;
  }
}

bool LineRecords::CountsOneWay() const {
  constexpr uint64_t kLeastBoards = 4;
  Count within;
  uint64_t right_at_ends = 0;
  for (const auto& [start, middle, end] : by_last_move_) {
    if ((start.right > 0 && start.wrong > 0) || (end.right > 0 && end.wrong > 0)) return false;
    // A direction that it never sees is another fault.
    if (start.right + end.right == 0 && start.wrong > 0 && end.wrong > 0) return false;
    within = {within.right + middle.right, within.wrong + middle.wrong};
    right_at_ends += start.right + end.right;
  }
  return within.right == 0 && within.wrong >= kLeastBoards && right_at_ends >= kLeastBoards;
}

std::optional<int> LineRecords::CellThatAnswers(size_t line) const {
  const Record& record = records_[line];
  // Each board halves the odds that some cell of some line fits by chance.
  const uint64_t least = 2 * std::bit_width(records_.size() * spec_.cells());
  const Count& count = record.count;
  const auto cell = std::ranges::find(record.may_answer, true);
  if (count.wrong == 0 || count.right == 0 || count.right + count.wrong < least ||
      std::ranges::count(record.may_answer, true) != 1)
    return std::nullopt;
  return static_cast<int>(cell - record.may_answer.begin());
}

}  // namespace noughts::internal
