// Batches of boards. They go through the buffer protocol, so the module needs no NumPy to build.

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/cell_array.h"
#include "noughts/engine/game_rules.h"
#include "noughts/noughts.h"
#include "noughts/positions/selection.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

// X, O and empty, as the bits of a cell.
using Symbols = std::array<uint64_t, 3>;

// `boards` is contiguous, with the shape (n, rows, cols) or (n, layers, rows, cols).
internal::CellArray CellsOf(const py::buffer_info& boards, const Symbols& symbols) {
  return {boards.ptr,
          static_cast<size_t>(boards.shape[0]),
          static_cast<int>(boards.itemsize),
          symbols[0],
          symbols[1],
          symbols[2]};
}

void ClassifyBoards(const Game& game, const py::buffer& boards, const Symbols& symbols,
                    const py::buffer& results, const Resources& resources) {
  const py::buffer_info in = boards.request();
  const py::buffer_info out = results.request(true);
  const std::span outcomes(static_cast<Outcome*>(out.ptr), out.size);
  Unlocked([&] { return ClassifyArray(game, CellsOf(in, symbols), outcomes, resources); });
}

void LookUpBoards(const Solver& solver, const py::buffer& boards, const Symbols& symbols,
                  const py::buffer& results) {
  // Each batch may cost a sweep.
  constexpr size_t kBatch = 1 << 20;
  const py::buffer_info in = boards.request();
  const py::buffer_info out = results.request(true);
  const internal::CellArray array = CellsOf(in, symbols);
  Unlocked([&]() -> absl::Status {
    for (size_t first = 0; first < array.boards; first += kBatch) {
      NOUGHTS_ASSIGN_OR_RETURN(const auto batch, PositionsIn(solver.game(), array, first, kBatch));
      NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, solver.Values(batch));
      std::ranges::copy(values, static_cast<Outcome*>(out.ptr) + first);
    }
    return absl::OkStatus();
  });
}

// No more positions than this pass the filter.
double MostListed(const Game& game, const PositionFilter& filter) {
  auto plies = internal::PliesOf(game, filter);
  if (filter.outcome == Outcome::kDraw) plies.first = plies.second;
  const double all = internal::MostPositions(game, plies);
  return filter.canonical && game.symmetries() > 1 ? all / 2 + 1 : all;
}

SolvedSelection SelectionOf(std::optional<std::pair<int, int>> plies, std::optional<int> status,
                            bool canonical, bool decisive, std::optional<uint64_t> sample,
                            uint64_t seed, bool per_ply, bool from_games, bool only_move,
                            std::optional<int> value,
                            std::optional<std::pair<int, int>> plies_to_end) {
  SolvedSelection selection = {{canonical}, decisive,  sample,       seed,         per_ply,
                               from_games,  only_move, std::nullopt, plies_to_end, true};
  if (plies) std::tie(selection.filter.ply, selection.filter.last_ply) = *plies;
  if (status) selection.filter.outcome = static_cast<Outcome>(*status);
  if (value) selection.value = static_cast<WantedValue>(*value);
  return selection;
}

// For each position, a signed byte for: each cell (1, -1 or 0), the Outcome of a move in each cell
// (or -1), its outcome, its value, and the mover (as a cell); and two for its plies to the end (or
// -1), the low one first. With them come notes on any sample that could have been larger.
std::pair<py::bytearray, std::vector<std::string>> ListPositions(const Solver& solver,
                                                                 const SolvedSelection& selection,
                                                                 const Resources& resources) {
  const Game& game = solver.game();
  // A growing string, and then its copy.
  constexpr double kCopies = 3;
  const double count = std::min(MostListed(game, selection.filter),
                                static_cast<double>(selection.sample.value_or(-1)) *
                                    (selection.per_ply ? game.cells() + 1 : 1));
  const double bytes = std::min(kCopies * count * (2 * game.cells() + 5), 0x1p62);
  if (const absl::Status fits = internal::RequireMemory(resources, static_cast<uint64_t>(bytes),
                                                        "listing those positions");
      !fits.ok()) {
    throw py::value_error(absl::StrCat(fits.message(), "; give a ply or a sample"));
  }

  const auto number = [](Mark mark) {
    return std::array<char, 3>{0, 1, '\xFF'}[static_cast<size_t>(mark)];
  };
  std::string rows;
  const auto add = [&](const Position& position, const Analysis& analysis) {
    const Board board = position.ToBoard();
    for (const Mark mark : board.marks()) rows += number(mark);
    const size_t moves = rows.size();
    rows.append(game.cells(), '\xFF');
    for (const MoveValue& move : analysis.moves)
      rows[moves + internal::SpecOf(game).IndexOf(move.cell)] = static_cast<char>(move.value);
    const int plies = analysis.plies_to_end.value_or(-1);
    rows += {static_cast<char>(position.outcome()), static_cast<char>(analysis.value),
             number(position.to_move()), static_cast<char>(plies), static_cast<char>(plies >> 8)};
    return true;
  };
  std::vector<std::string> notes;
  for (const ShortSample& each :
       Unlocked([&] { return ForEachSolved(solver, selection, add, resources); })) {
    if (!each.complete) notes.push_back(each.ToString());
  }
  return {py::bytearray(rows), notes};
}

}  // namespace

void BindArrays(py::module_& core) {
  core.def("classify", &ClassifyBoards);
  core.def("lookup", &LookUpBoards);
  py::class_<SolvedSelection>(core, "Selection").def(py::init(&SelectionOf));
  core.def("positions", &ListPositions);
}

}  // namespace noughts::python
