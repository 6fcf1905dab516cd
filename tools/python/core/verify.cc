// Verifies a Python callable, in the caller's own process.

#include <exception>
#include <string>

#include "noughts/document/render.h"
#include "noughts/foreign/conventions/shapes.h"
#include "noughts/foreign/runners/embedded.h"
#include "noughts/foreign/runners/target.h"
#include "noughts/report/describe.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

// `serve` answers the requests of runners/adapter.h. Gives the result, its verdict, its report,
// and whether the verdict is withdrawn.
py::tuple VerifyCallable(const Game& game, const std::string& name, const py::function& serve,
                         bool all_boards, int first, bool draws, bool exhaustive, uint64_t seed,
                         const std::optional<std::string>& shape,
                         const std::optional<internal::CellSymbols>& symbols,
                         std::optional<bool> bottom_up) {
  internal::TargetOptions options;
  options.checker.boards.domain =
      all_boards ? internal::Domain::kAll : internal::Domain::kReachable;
  options.checker.boards.first = static_cast<Starter>(first);
  options.checker.boards.exhaustive = exhaustive;
  options.checker.boards.seed = seed;
  options.checker.draws = draws;
  options.given = {.shape = shape, .symbols = symbols, .bottom_up = bottom_up};

  // KeyboardInterrupt and its like wait here while the examination winds up.
  std::exception_ptr escaped;
  internal::Target target = {.name = name};
  target.server = [&](absl::string_view requests) -> std::optional<std::string> {
    const py::gil_scoped_acquire acquired;
    try {
      if (!escaped) return serve(py::bytes(requests.data(), requests.size())).cast<std::string>();
    } catch (const py::error_already_set&) {
      escaped = std::current_exception();
    }
    return std::nullopt;
  };
  absl::StatusOr<std::vector<internal::Verdict>> verdicts;
  {
    const py::gil_scoped_release released;
    verdicts = VerifyTargets(game, {&target, 1}, options, Interruptible());
  }
  if (escaped) std::rethrow_exception(escaped);
  const internal::Verdict verdict = Raise(std::move(verdicts)).front();
  const internal::Document document = Describe(verdict);
  return py::make_tuple(ToPython(document.data), ToPython(HeadlineOf(verdict)),
                        ToPython(Render(document, internal::Format::kText)), verdict.withdrawn);
}

}  // namespace

void BindVerify(py::module_& core) {
  core.def("verify", &VerifyCallable);
  core.def("adapter", [](const std::string& name) { return internal::AdapterFiles().at(name); });
  core.def("board_shapes", &internal::BoardShapes);
}

}  // namespace noughts::python
