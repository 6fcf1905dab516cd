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

using internal::ReadOptions;
using internal::Source;

ReadOptions ReadingOf(const internal::RulesHint& hint, std::optional<int> first,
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
  if (pairs) options.pairs = static_cast<internal::Pairs>(*pairs);
  if (symbols) options.symbols = Raise(internal::ParseSymbols(*symbols));
  if (layout) options.layout = static_cast<internal::CellLayout>(*layout);
  return options;
}

// Its errors name the file.
py::bytes JsonOfFile(const std::string& path, const std::string& encoding,
                     absl::FunctionRef<absl::Status(std::unique_ptr<Source>, std::string&)> write) {
  std::string json;
  Unlocked([&] {
    absl::StatusOr<std::unique_ptr<Source>> source = Source::Open(path, encoding);
    const absl::Status status = source.ok() ? write(*std::move(source), json) : source.status();
    return internal::Blame(path, status);
  });
  return json;
}

py::bytes CheckFile(const std::string& path, const ReadOptions& options,
                    const std::optional<std::string>& label, bool summary) {
  return JsonOfFile(
      path, options.encoding,
      [&](std::unique_ptr<Source> source, std::string& json) -> absl::Status {
        NOUGHTS_ASSIGN_OR_RETURN(auto check,
                                 internal::InputCheck::Open(std::move(source), options, label));
        internal::CheckWriter writer(
            {.format = internal::Format::kJson, .summary = summary, .games = options.games});
        writer.StartInput(path, true, check);
        const Resources resources = Interruptible();
        NOUGHTS_RETURN_IF_ERROR(check.Run([&](const internal::CheckedRow& row) {
          writer.Add(row, json);
          return resources.progress("check", -1);
        }));
        writer.Finish(json);
        return absl::OkStatus();
      });
}

py::bytes GradeFile(const std::string& path, const ReadOptions& reading,
                    std::vector<std::string> moves, std::optional<std::string> scores,
                    std::optional<std::string> value, std::optional<bool> for_mover, bool after,
                    std::optional<std::string> to_move, bool summary,
                    const std::optional<Solver>& given, std::optional<double> seconds) {
  const internal::GradeOptions options = {
      std::move(moves), std::move(scores), std::move(value), for_mover, after, std::move(to_move)};
  return JsonOfFile(path, reading.encoding,
                    [&](std::unique_ptr<Source> source, std::string& json) -> absl::Status {
                      NOUGHTS_ASSIGN_OR_RETURN(
                          auto grader, internal::Grader::Open(std::move(source), reading, options));
                      const Resources resources = Interruptible();
                      const Solver solver =
                          given ? *given : Solver(grader.reader().game(), resources);
                      internal::GradeWriter writer(
                          grader, {.format = internal::Format::kJson, .summary = summary});
                      NOUGHTS_RETURN_IF_ERROR(grader.Run(solver.WithTimeLimit(seconds), resources,
                                                         [&](const internal::GradedRow& row) {
                                                           writer.Add(row, json);
                                                           return resources.progress("grade", -1);
                                                         }));
                      writer.Finish(json);
                      return absl::OkStatus();
                    });
}

}  // namespace

void BindFiles(py::module_& core) {
  py::class_<ReadOptions>(core, "Reading").def(py::init(&ReadingOf));
  core.def("check_file", &CheckFile);
  core.def("grade_file", &GradeFile);
}

}  // namespace noughts::python
