// The commands that read files. Each gives the command's JSON.

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/input/check.h"
#include "noughts/input/grade_file.h"
#include "noughts/report/check_writer.h"
#include "noughts/report/grade_writer.h"
#include "tools/python/core/calls.h"

namespace noughts::python {
namespace {

ReadOptions ReadingOf(const PartialRules& hint, std::optional<int> first,
                      const std::optional<std::string>& symbols,
                      const std::optional<std::string>& board, bool games, std::optional<int> base,
                      std::optional<int> layout, std::optional<int> pairs,
                      const std::string& encoding) {
  ReadOptions options = {.game = hint,
                         .first = static_cast<Starter>(first.value_or(0)),
                         .board = board.value_or(""),
                         .games = games,
                         .base = base,
                         .encoding = encoding,
                         .first_is_given = first.has_value()};
  if (pairs) options.pairs = static_cast<Pairs>(*pairs);
  if (symbols) options.symbols = Raise(ParseSymbols(*symbols));
  if (layout) options.layout = static_cast<CellLayout>(*layout);
  return options;
}

// It stops for Ctrl-C.
internal::Sink SinkTo(std::string& json) {
  return {[&json, resources = Interruptible()](std::string_view text) {
    json += text;
    return resources.progress("read", -1);
  }};
}

py::bytes CheckFile(const std::string& path, const ReadOptions& options,
                    const std::optional<std::string>& label, bool summary) {
  std::string json;
  internal::CheckWriter writer(
      {.format = internal::Format::kJson, .summary = summary, .games = options.games});
  Unlocked([&] { return writer.Write(Input::File(path), options, label, SinkTo(json)); });
  writer.Finish(json);
  return json;
}

py::bytes GradeFile(const std::string& path, const ReadOptions& reading,
                    std::vector<std::string> moves, std::optional<std::string> scores,
                    std::optional<std::string> value, std::optional<bool> for_mover, bool after,
                    std::optional<std::string> to_move, int answers, bool summary,
                    const std::optional<Solver>& given, std::optional<double> seconds) {
  const GradeOptions options = {std::move(moves),
                                std::move(scores),
                                std::move(value),
                                for_mover,
                                after,
                                std::move(to_move),
                                static_cast<Answers>(answers)};
  const Resources resources = Interruptible();
  const auto solver_for = [&](const Game& game) {
    return given.value_or(Solver(game, resources)).WithTimeLimit(seconds);
  };
  std::string json;
  Unlocked([&] {
    const auto written = internal::GradeWriter::Write(
        Input::File(path), reading, options, solver_for,
        {.format = internal::Format::kJson, .summary = summary}, resources, SinkTo(json));
    return internal::Blame(path, written.status());
  });
  return json;
}

}  // namespace

void BindFiles(py::module_& core) {
  py::class_<ReadOptions>(core, "Reading").def(py::init(&ReadingOf));
  core.def("check_file", &CheckFile);
  core.def("grade_file", &GradeFile);
}

}  // namespace noughts::python
