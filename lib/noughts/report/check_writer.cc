#include "noughts/report/check_writer.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/version.h"
#include "noughts/document/render.h"
#include "noughts/report/describe.h"

namespace noughts::internal {
namespace {

constexpr uint64_t kMostDrawn = 10;

// An unreachable board is no fault, and a file of all boards has thousands.
constexpr uint64_t kMostUnreachableListed = 100;

// JSON lists its problems after its boards, so they wait in memory. With --summary they stream.
constexpr size_t kMostProblemsHeld = 10'000;

constexpr size_t kProblemsPerTable = 1000;

}  // namespace

void CheckWriter::StartInput(const std::string& name, bool is_file, const InputCheck& check) {
  input_ = name;
  input_is_file_ = is_file;
  any_file_ |= is_file;
  options_.games = check.reader().options().games;
  any_games_ |= options_.games;
  const Game& game = check.reader().game();
  if (std::ranges::count(games_, game.ToString()) == 0) games_.push_back(game.ToString());
  const std::string labels = check.DescribeLabels();
  Record input = FieldsOfRules(game);
  input.insert(input.begin(), {"input", name});
  input.insert(input.end(), {{"reading", check.reader().Description()},
                             {"labels", labels.empty() ? Value() : labels}});
  inputs_.emplace_back(std::move(input));
}

void CheckWriter::Start(std::string& out) {
  if (std::exchange(started_, true)) return;
  if (options_.format == Format::kJson) {
    absl::StrAppend(&out, "{\n  \"version\": \"", std::string(kVersion), "\",\n  \"",
                    options_.summary ? "problems" : "boards", "\": [");
  } else if (options_.format == Format::kCsv) {
    AppendCsvRow(CheckedRowHeadings(), out);
  }
}

void CheckWriter::Add(const CheckedRow& row, std::string& out) {
  Start(out);
  totals_.Add(row);
  const bool readable = row.unreadable.empty();
  const bool sound = readable && row.defects.empty() && !row.undecided && !row.illegal &&
                     row.label_right != false && !row.label_unknown;
  if (options_.format == Format::kCsv) {
    if (!options_.summary || !sound) AppendCsvRow(CheckedRowCells(input_, row), out);
    return;
  }
  if (options_.format == Format::kJson && readable && !options_.summary) {
    Record record = DescribeCheckedRow(row, options_.games);
    if (options_.several_inputs) record.push_back({"input", input_});
    WriteItem(std::move(record), out);
  } else if (readable && !options_.summary && totals_.boards <= kMostDrawn) {
    const std::string place =
        absl::StrCat(options_.several_inputs ? input_ + ", line " : "Line ", row.line);
    drawings_.emplace_back(DrawCheckedRow(row, input_is_file_ ? place : input_, options_.games));
  }
  if (!sound) AddProblems(row, out);
}

void CheckWriter::AddProblems(const CheckedRow& row, std::string& out) {
  const bool json = options_.format == Format::kJson;
  // JSON's boards say for themselves whether they are reachable.
  const bool list_unreachable =
      json ? options_.summary || options_.strict
           : options_.strict || totals_.unreachable <= kMostUnreachableListed;
  if (!json && !list_unreachable && !row.defects.empty()) ++unlisted_;
  for (Record& problem : ProblemsOf(row, list_unreachable)) {
    problem.insert(problem.begin(), {{"input", input_}, {"line", Ordinal{row.line}}});
    if (json && options_.summary) {
      WriteItem(std::move(problem), out);
    } else if (problems_.size() < kMostProblemsHeld) {
      problems_.emplace_back(std::move(problem));
    } else {
      ++unlisted_;
    }
  }
  if (!json && problems_.size() >= kProblemsPerTable) WriteProblemTable(out);
}

void CheckWriter::WriteItem(const Value& item, std::string& out) {
  out += std::exchange(wrote_item_, true) ? ",\n    " : "\n    ";
  AppendJson(item, out);
}

void CheckWriter::WriteSections(std::vector<Section> sections, std::string& out) {
  Document document;
  document.sections = std::move(sections);
  if (std::exchange(wrote_item_, true)) out += '\n';
  out += Render(document, options_.format, options_.colour);
}

void CheckWriter::WriteProblemTable(std::string& out) {
  std::vector<Column> columns = {{"line", "line"}, {"problem", "problem"}, {"detail", "detail"}};
  if (options_.several_inputs) columns.insert(columns.begin(), {"input", "input"});
  WriteSections({TableOf("Problems", problems_, columns)}, out);
  problems_.clear();
}

void CheckWriter::FinishProse(std::string& out) {
  const bool drawn = !drawings_.empty() && totals_.boards <= kMostDrawn;
  if (drawn) WriteSections(std::move(drawings_), out);
  if (!problems_.empty() && (!drawn || any_file_)) WriteProblemTable(out);
  if (unlisted_ > 0) {
    WriteSections(
        {Paragraph{absl::StrCat("Not listed: ", Counted(unlisted_, "more unreachable board"),
                                ". --strict lists them all.")}},
        out);
  }
  if (!drawn || any_file_) WriteSections({TableOfTotals(totals_, any_games_)}, out);
  WriteSections({Paragraph{absl::StrCat("Game: ", absl::StrJoin(games_, "; "))}}, out);
}

void CheckWriter::Finish(std::string& out) {
  Start(out);
  if (options_.format == Format::kCsv) return;
  if (options_.format != Format::kJson) return FinishProse(out);
  Record rest;
  if (!options_.summary) rest = {{"problems", problems_}, {"unlisted_problems", unlisted_}};
  rest.insert(rest.end(), {{"inputs", inputs_}, {"totals", DescribeTotals(totals_)}});
  absl::StrAppend(&out, wrote_item_ ? "\n  ]," : "],", RenderJson(rest).substr(1));
}

absl::Status CheckWriter::Write(const Input& input, const ReadOptions& reading,
                                const std::optional<std::string>& label, const Sink& sink) {
  constexpr uint64_t kMostNotes = 10;
  auto source = input.Open(reading);
  auto check = source.ok() ? InputCheck::Open(*std::move(source), reading, label) : source.status();
  if (!check.ok()) return Blame(input.name(), check.status());
  const auto note = [&](const std::string& text) { sink.note(input.name() + ": " + text); };
  const ColumnMapping& mapping = check->reader().mapping();
  if (input.is_file() || mapping.zeros || !mapping.alphabet.letters())
    note("read as " + check->reader().Description());
  const std::string labels = check->DescribeLabels();
  if (!labels.empty()) note(labels);

  StartInput(input.name(), input.is_file(), *check);
  const bool for_programs = options_.format == Format::kJson || options_.format == Format::kCsv;
  std::string text;
  const absl::Status read = check->Run([&](const CheckedRow& row) {
    text.clear();
    Add(row, text);
    if (for_programs && !row.unreadable.empty() && totals().unreadable <= kMostNotes)
      note(absl::StrCat("line ", row.line, " is unreadable: ", row.unreadable));
    return sink.write(text);
  });
  if (read.ok() && check->DescribeLabels() != labels)
    note("by the end, " + check->DescribeLabels());
  return Blame(input.name(), read);
}

}  // namespace noughts::internal
