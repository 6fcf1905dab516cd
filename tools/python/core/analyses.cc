// The census, the solver, and the analysis of one position.

#include <memory>
#include <string>
#include <vector>

#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

std::vector<Method> MethodsOf(const std::vector<int>& numbers) {
  std::vector<Method> methods(numbers.size());
  std::ranges::transform(numbers, methods.begin(), [](int n) { return static_cast<Method>(n); });
  return methods;
}

py::object CensusOf(const Game& game, const std::vector<int>& methods, const Resources& resources) {
  return ToPython(internal::Describe(Unlocked([&] {
                    return TakeCensus(game, MethodsOf(methods), resources);
                  })).data);
}

py::object SolutionOf(const Game& game, const std::vector<int>& methods,
                      const std::optional<std::string>& table, std::optional<int> up_to_ply,
                      bool distance, const Resources& resources) {
  const SolveOptions options = {MethodsOf(methods), table, up_to_ply, distance};
  return ToPython(
      internal::Describe(Unlocked([&] { return Solve(game, options, resources); })).data);
}

py::object AnalysisOf(const Solver& untimed, const Position& position,
                      std::optional<double> seconds) {
  const Solver solver = untimed.WithTimeLimit(seconds);
  return ToPython(Unlocked([&]() -> absl::StatusOr<internal::Record> {
    NOUGHTS_ASSIGN_OR_RETURN(const Analysis analysis, solver.Analyze(position));
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Cell> line, solver.BestLine(position, analysis));
    return internal::Describe(position, analysis, line).data;
  }));
}

py::object ProofOf(const Solver& solver, const Position& position, bool distance,
                   std::optional<double> seconds, const std::optional<std::string>& path,
                   const std::optional<std::string>& work_dir) {
  const Proved proved =
      Unlocked([&] { return solver.Prove(position, {distance, seconds, path, work_dir}); });
  return ToPython(internal::Describe(position, proved, distance, path).data);
}

py::object CheckOf(const std::string& path, const Resources& resources) {
  return ToPython(Unlocked([&]() -> absl::StatusOr<internal::Record> {
    const absl::StatusOr<CheckedProof> checked = CheckProof(path, resources);
    if (checked.ok() || absl::IsDataLoss(checked.status())) return internal::Describe(checked).data;
    return internal::Blame(path, checked.status());
  }));
}

py::object PerftOf(const Position& start, std::optional<int> depth, const Resources& resources) {
  const Perft perft = Unlocked([&] { return WalkTree(start, depth, resources); });
  return ToPython(internal::Describe(perft, start, depth).data);
}

std::string_view ValueOf(const Solver& solver, const Position& position) {
  return ToString(Unlocked([&] { return solver.Value(position); }));
}

}  // namespace

void BindAnalyses(py::module_& core) {
  py::class_<Resources>(core, "Resources").def(py::init(&Interruptible));
  core.def("census", &CensusOf);
  core.def("solve", &SolutionOf);
  core.def("check_proof", &CheckOf);
  core.def("perft", &PerftOf);

  py::class_<Solver>(core, "Solver")
      .def(py::init<Game, Resources>())
      .def_static(
          "open",
          [](const std::string& path) { return Raise(Solver::Open(path, Interruptible())); })
      .def("game", &Solver::game)
      .def("with_time_limit", &Solver::WithTimeLimit)
      .def("analyze", &AnalysisOf)
      .def("prove", &ProofOf)
      .def("value", &ValueOf);
}

}  // namespace noughts::python
