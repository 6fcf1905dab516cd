// The census, the solver, and the analysis of one position.

#include <memory>
#include <string>
#include <vector>

#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe.h"
#include "noughts/report/results/describe_solution.h"
#include "tools/python/core/player.h"

namespace noughts::python {
namespace {

py::object CensusOf(const Game& game, const std::vector<int>& numbers, const Resources& resources) {
  std::vector<Method> methods(numbers.size());
  std::ranges::transform(numbers, methods.begin(), [](int n) { return static_cast<Method>(n); });
  return ToPython(
      internal::Describe(Unlocked([&] { return TakeCensus(game, methods, resources); })).data);
}

py::object SolutionOf(const Game& game, const std::optional<std::string>& table,
                      const Resources& resources) {
  return ToPython(Describe(Unlocked([&] { return internal::Solve(game, table, resources); })).data);
}

py::object AnalysisOf(Player& player, const Board& board) {
  const Position position = Raise(Position::FromBoard(board));
  if (position.game() != player.game()) {
    throw py::value_error("the board is of " + position.game().ToString() + ", and the table of " +
                          player.game().ToString());
  }
  return ToPython(player.Use([&](internal::Oracle& oracle) -> absl::StatusOr<internal::Record> {
    NOUGHTS_ASSIGN_OR_RETURN(const internal::Analysis analysis, oracle.AnalyzeOne(position));
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Cell> line, oracle.BestLine(position, analysis));
    return Describe(position, analysis, line).data;
  }));
}

std::string_view ValueOf(Player& player, const Board& board) {
  const Position position = Raise(Position::FromBoard(board));
  if (position.game() != player.game()) throw py::value_error("the board is of another game");
  return ToString(
      player.Use([&](internal::Oracle& oracle) { return oracle.Values({&position, 1}); }).front());
}

}  // namespace

void BindAnalyses(py::module_& core) {
  py::class_<Resources>(core, "Resources").def(py::init(&Interruptible));
  core.def("census", &CensusOf);
  core.def("solve", &SolutionOf);

  py::class_<Player>(core, "Player")
      .def(py::init([](const Game& game, const Resources& resources) {
        return std::make_unique<Player>(Raise(internal::Oracle::Create(game, nullptr, resources)));
      }))
      .def_static("open",
                  [](const std::string& path) {
                    auto table = Raise(internal::TableReader::Open(path));
                    const Game game = table->game();
                    return std::make_unique<Player>(
                        Raise(internal::Oracle::Create(game, std::move(table), Interruptible())));
                  })
      .def("game", &Player::game)
      .def("analyze", &AnalysisOf)
      .def("value", &ValueOf);
}

}  // namespace noughts::python
