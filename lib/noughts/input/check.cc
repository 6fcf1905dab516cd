#include "noughts/input/check.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/dispatch.h"
#include "noughts/input/formats/column_names.h"
#include "noughts/input/labels.h"

namespace noughts::internal {
namespace {

Facts FactsOf(const CheckedRow& row) { return {row.status, row.defects.empty() && !row.illegal}; }

}  // namespace

void CheckTotals::Add(const CheckedRow& row) {
  if (!row.unreadable.empty()) {
    ++unreadable;
    return;
  }
  const std::array by_status = {&in_progress, &x_wins, &o_wins, &both, &draws};
  ++boards;
  ++(row.illegal ? illegal : *by_status[static_cast<size_t>(row.status)]);
  unreachable += row.defects.empty() ? 0 : 1;
  undecided += row.undecided ? 1 : 0;
  wrong_labels += row.label_right == false ? 1 : 0;
  unknown_labels += row.label_unknown ? 1 : 0;
}

absl::StatusOr<InputCheck> InputCheck::Open(std::unique_ptr<Source> source, ReadOptions options,
                                            const std::optional<std::string>& label) {
  if (label && label != "none") options.reserved.push_back(*label);
  NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<Reader> reader,
                           Reader::Open(std::move(source), options));
  InputCheck check(std::move(reader), options);
  if (label != "none") NOUGHTS_RETURN_IF_ERROR(check.FindLabels(label));
  return check;
}

absl::Status InputCheck::FindLabels(const std::optional<std::string>& label) {
  const ColumnMapping& mapping = reader_->mapping();
  const std::vector<std::string>& names = mapping.names;
  const size_t width = std::max(mapping.width, names.size());
  std::vector<LabelColumn> columns;
  const auto add = [&](size_t column) {
    columns.emplace_back(column, column < names.size() ? names[column] : "");
  };
  if (label) {
    NOUGHTS_ASSIGN_OR_RETURN(const size_t column,
                             RequireColumn(OptionText("label"), names, *label, width));
    add(column);
  } else {
    constexpr size_t kMostCandidates = 32;
    for (size_t column = width; column-- > 0 && columns.size() < kMostCandidates;) {
      if (mapping.one_hot && mapping.one_hot->Contains(column)) continue;
      if (!mapping.window.Contains(column) || (mapping.words_follow && column + 1 == width))
        add(column);
    }
  }
  if (columns.empty()) return absl::OkStatus();

  CheckedRow row;
  reader_->Preview([&](const Entry& entry) {
    ++previewed_;
    Examine(entry, row);
    if (!row.unreadable.empty()) return true;
    for (LabelColumn& column : columns)
      column.Learn(LabelOf(entry, row, column.column()), FactsOf(row));
    return true;
  });
  const auto best = std::ranges::max_element(columns, {}, &LabelColumn::Agreement);
  if (label && best->IsAllUnknown()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "none of the labels in ", DescribeColumn(names, best->column()),
        " is a known word; write them as 'X wins', 'O wins', 'draw' and 'in progress'"));
  }
  if (!label && best->Agreement() && best->IsInDoubt()) {
    return absl::FailedPreconditionError(
        absl::StrCat(DescribeColumn(names, best->column()),
                     " does not always give the status, and may mean something else, such as how "
                     "each game ended; give ",
                     OptionText("label", absl::StrCat(best->column() + 1)),
                     Advice(" to check it as the status, or {label=none}")));
  }
  if (label || best->Agreement()) {
    labels_ = *best;
  } else if (const auto like = std::ranges::find_if(columns, &LabelColumn::LooksLikeLabels);
             like != columns.end()) {
    passed_over_ = like->column();
  }
  return absl::OkStatus();
}

std::string InputCheck::DescribeLabels() const {
  const std::vector<std::string>& names = reader_->mapping().names;
  if (labels_) {
    return absl::StrCat("labels in ", DescribeColumn(names, labels_->column()), ": ",
                        labels_->Meaning());
  }
  if (!passed_over_) return "";
  return absl::StrCat(DescribeColumn(names, *passed_over_),
                      " does not seem to give the status, and is not checked");
}

absl::Status InputCheck::Run(absl::FunctionRef<bool(const CheckedRow&)> visit) {
  CheckedRow row;
  uint64_t rows = 0;
  return reader_->Read([&](const Entry& entry) {
    Examine(entry, row);
    ++rows;
    if (labels_ && row.unreadable.empty() && !row.undecided) {
      row.label = LabelOf(entry, row, labels_->column());
      if (rows > previewed_) labels_->Learn(row.label, FactsOf(row));
      row.label_right = labels_->IsRight(row.label, FactsOf(row));
      row.label_unknown = !row.label_right && WordOfLabel(row.label) != LabelWord::kMissing;
    }
    return visit(row);
  });
}

void InputCheck::Examine(const Entry& entry, CheckedRow& row) {
  row = {};
  row.line = entry.row->line;
  row.unreadable = entry.problem;
  if (!row.unreadable.empty()) return;
  if (entry.start) {
    Replay(entry, row);
  } else {
    row.board = entry.board;
    row.FindDefects(first_);
  }
  row.status = Classify(*row.board);
}

void InputCheck::Replay(const Entry& entry, CheckedRow& row) {
  Position position = entry.start.value_or(Position(entry.board->game()));
  row.illegal = PlayMoves(entry.moves, reader_->mapping(), position);
  row.moves = position.ply();
  replayed_ = position.ToBoard();
  if (first_ == Starter::kO) SwapPlayers(replayed_);
  row.board = &replayed_;
}

absl::string_view InputCheck::LabelOf(const Entry& entry, const CheckedRow& row,
                                      size_t column) const {
  const ColumnMapping& mapping = reader_->mapping();
  // A record's game may have ended by resignation or on time.
  if (mapping.format.is_record() && (row.status == Outcome::kInProgress || first_ == Starter::kO))
    return "";
  // After a game of any length, the label is the last field.
  const bool last = mapping.window.Contains(column) && mapping.words_follow;
  return Bare(last ? entry.row->fields.back() : entry.row->field(column));
}

}  // namespace noughts::internal
