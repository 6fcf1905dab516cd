// Verifies and times a Python checker or engine, in the caller's own process.

#include <algorithm>
#include <exception>
#include <iterator>
#include <memory>
#include <string>
#include <tuple>

#include "noughts/base/status_macros.h"
#include "noughts/document/render.h"
#include "noughts/foreign/conventions/shapes.h"
#include "noughts/foreign/runners/embedded.h"
#include "noughts/foreign/runners/target.h"
#include "noughts/report/describe.h"
#include "noughts/timing/work.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

// Adds each benchmark's items a second to the result, and to its report.
absl::Status AddSpeeds(const std::vector<internal::Benchmark>& benchmarks,
                       internal::Document& document) {
  internal::Record speeds;
  internal::Table table = {"", {"benchmark", "items", "a second"}, {}};
  for (const internal::Benchmark& benchmark : benchmarks) {
    NOUGHTS_ASSIGN_OR_RETURN(const double speed, ItemsPerSecond(benchmark));
    speeds.push_back({benchmark.name, internal::Real{speed}});
    table.rows.push_back({benchmark.name, benchmark.items, static_cast<uint64_t>(speed)});
  }
  document.data.push_back({"per_second", speeds});
  document.sections.emplace_back(table);
  return absl::OkStatus();
}

// `serve` answers the requests of runners/adapter.h. Gives the result, its verdict, its report,
// and whether the verdict is withdrawn.
py::tuple VerifyCallable(const Game& game, const std::string& name, const py::function& serve,
                         bool all_boards, int first, bool draws, bool exhaustive, uint64_t seed,
                         const std::optional<std::string>& shape,
                         const std::optional<internal::CellSymbols>& symbols,
                         std::optional<bool> bottom_up, bool timed) {
  internal::TargetOptions options;
  options.checker.boards.domain =
      all_boards ? internal::Domain::kAll : internal::Domain::kReachable;
  options.checker.boards.first = static_cast<Starter>(first);
  options.checker.boards.exhaustive = exhaustive;
  options.checker.boards.seed = seed;
  options.checker.draws = draws;
  options.keep = timed;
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
  internal::Document document = Describe(verdict);
  if (timed && verdict.kind == internal::VerdictKind::kPass) {
    std::vector<internal::Benchmark> benchmarks = BenchmarksOf(game, verdict.checker);
    std::ranges::move(internal::CheckerBenchmarks(game), std::back_inserter(benchmarks));
    const absl::Status status = AddSpeeds(benchmarks, document);
    if (escaped) std::rethrow_exception(escaped);
    Raise(status);
  }
  return py::make_tuple(ToPython(document.data), ToPython(HeadlineOf(verdict)),
                        ToPython(Render(document, internal::Format::kText)), verdict.withdrawn);
}

// ask(games, idle) gives a status, the legal moves and a problem for each game. It runs on the
// caller's thread, which keeps the GIL.
class PythonEngine : public internal::EngineUnderTest {
 public:
  explicit PythonEngine(py::function ask) : ask_(std::move(ask)) {}

  absl::StatusOr<std::vector<internal::EngineAnswer>> Ask(
      std::span<const internal::MoveList> games) override {
    std::vector<internal::EngineAnswer> answers;
    for (const py::handle each : ask_(std::vector(games.begin(), games.end()), idle_)) {
      try {
        auto [word, moves, problem] =
            each.cast<std::tuple<std::string, internal::MoveList, std::string>>();
        const std::optional<Outcome> status = internal::StatusOfEngine(word);
        if (problem.empty() && !status) problem = internal::UnknownStatus(word);
        answers.push_back({status.value_or(Outcome::kInProgress), std::move(moves), problem});
      } catch (const py::cast_error&) {
        answers.push_back({.problem = "lists a move that is far off the board"});
      }
    }
    return answers;
  }

  void SetIdle(bool idle) override { idle_ = idle; }

 private:
  py::function ask_;
  bool idle_ = false;
};

// Gives the result, its verdict and its report.
py::tuple VerifyPythonEngine(const Game& game, const std::string& name, const py::function& ask,
                             bool exhaustive, uint64_t seed, bool timed) {
  const std::shared_ptr<internal::EngineUnderTest> engine = std::make_shared<PythonEngine>(ask);
  internal::EngineVerdict verdict =
      Raise(VerifyEngine(game, *engine, {.seed = seed, .exhaustive = exhaustive}));
  verdict.target = name;
  internal::Document document = Describe(verdict, 0);
  if (timed && !verdict.finding) Raise(AddSpeeds(BenchmarksOf(game, engine), document));
  return py::make_tuple(ToPython(document.data),
                        ToPython(std::get<internal::Paragraph>(document.sections.front()).text),
                        ToPython(Render(document, internal::Format::kText)));
}

}  // namespace

void BindVerify(py::module_& core) {
  core.def("verify_engine", &VerifyPythonEngine);
  core.def("verify", &VerifyCallable);
  core.def("adapter", [](const std::string& name) { return internal::AdapterFiles().at(name); });
  core.def("board_shapes", &internal::BoardShapes);
}

}  // namespace noughts::python
