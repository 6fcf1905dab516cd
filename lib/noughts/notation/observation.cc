#include "noughts/notation/observation.h"

#include <algorithm>

#include "noughts/checkers/checkers.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

void TakeEitherViewOfEnd(Board& board, Starter first) {
  if (Classify(board) == Outcome::kInProgress || board.Defects(first).empty()) return;
  SwapPlayers(board);
  if (!board.Defects(first).empty()) SwapPlayers(board);
}

Observer::Observer(CellLayout layout, BoardSpec spec, bool gravity)
    : layout_(layout), spec_(spec), gravity_(gravity) {}

std::vector<int> Observer::Shape() const {
  if (layout_ == CellLayout::kByColumn) return {spec_.cols, spec_.all_rows()};
  std::vector<int> shape = {spec_.rows, spec_.cols};
  if (spec_.layers > 1) shape.insert(shape.begin(), spec_.layers);
  if (PlanesOf(layout_) > 1)
    shape.insert(layout_ == CellLayout::kPettingZoo ? shape.end() : shape.begin(),
                 PlanesOf(layout_));
  return shape;
}

int Observer::CellAt(int place) const {
  const int rows = spec_.all_rows();
  if (layout_ == CellLayout::kByColumn)
    return spec_.IndexOf({rows - 1 - place % rows, place / rows});
  // PettingZoo's tic-tac-toe runs down the columns.
  if (layout_ == CellLayout::kPettingZoo && !gravity_ && rows == 3 && spec_.cols == 3)
    return spec_.IndexOf({place % 3, place / 3});
  // OpenSpiel counts the rows of connect_four from the bottom, and those of its other games from
  // the top.
  if (layout_ != CellLayout::kBottomUp && (PlanesOf(layout_) != 3 || !gravity_)) return place;
  return spec_.IndexOf({rows - 1 - place / spec_.cols, place % spec_.cols});
}

Observer::PlaneStarts Observer::Starts() const {
  const int plane = spec_.cells();
  if (layout_ == CellLayout::kPettingZoo) return {2, 0, 1, -1};
  if (layout_ == CellLayout::kOpenSpielEgocentric) return {1, plane, 0, 2 * plane};
  return gravity_ ? PlaneStarts{1, 0, plane, 2 * plane} : PlaneStarts{1, 2 * plane, plane, 0};
}

int Observer::Decode(std::span<const int8_t> numbers, Mark starter, std::span<Mark> marks) const {
  const PlaneStarts starts = Starts();
  const bool planes = PlanesOf(layout_) > 1;
  int lead = 0;
  for (int place = 0; place < spec_.cells(); ++place) {
    const int8_t* const own = &numbers[planes ? place * starts.place_step : place];
    const int first = planes ? int{own[starts.first]} : int{*own == 1};
    const int second = planes ? int{own[starts.second]} : int{*own == -1};
    const int empty = !planes            ? int{*own == 0}
                      : starts.empty < 0 ? 1 - first - second
                                         : int{own[starts.empty]};
    if (((first | second | empty) & ~1) != 0 || first + second + empty != 1) return place;
    marks[CellAt(place)] =
        static_cast<Mark>(first * static_cast<int>(Mark::kX) + second * static_cast<int>(Mark::kO));
    lead += first - second;
  }
  if (IsForMover(layout_) && (lead == 0) != (starter == Mark::kX)) {
    for (Mark& mark : marks) mark = mark == Mark::kEmpty ? mark : Opponent(mark);
  }
  return spec_.cells();
}

void Observer::Encode(std::span<const Mark> marks, std::span<int8_t> numbers) const {
  const auto stones = static_cast<int>(marks.size() - std::ranges::count(marks, Mark::kEmpty));
  const Mark first = IsForMover(layout_) ? MoverAt(stones) : Mark::kX;
  const PlaneStarts starts = Starts();
  std::ranges::fill(numbers, 0);
  for (int place = 0; place < spec_.cells(); ++place) {
    const Mark mark = marks[CellAt(place)];
    const int start = mark == Mark::kEmpty ? starts.empty
                      : mark == first      ? starts.first
                                           : starts.second;
    if (PlanesOf(layout_) > 1) {
      if (start >= 0) numbers[start + place * starts.place_step] = 1;
    } else if (mark != Mark::kEmpty) {
      numbers[place] = mark == first ? 1 : -1;
    }
  }
}

}  // namespace noughts::internal

std::vector<std::string> noughts::NamesOfLayouts() {
  return {"rows",      "relative", "pettingzoo", "openspiel", "openspiel-egocentric",
          "by-column", "bottom-up"};
}
