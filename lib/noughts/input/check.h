// `noughts check`: what is on each board of an input, and what is wrong with it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/engine/board.h"
#include "noughts/input/labels.h"
#include "noughts/input/reader.h"

namespace noughts::internal {

// The findings on one row. They last only while it is being visited.
struct CheckedRow {
  uint64_t line = 0;
  std::string unreadable;  // Why; if this is set, the rest is not.

  const Board* board = nullptr;  // For a game, after its last legal move.
  Outcome status = Outcome::kInProgress;
  std::vector<Defect> defects;
  bool undecided = false;  // It has no defect, but no game that reaches it was found in time.

  int moves = 0;  // The legal ones, in a game.
  std::optional<IllegalMove> illegal;
  absl::string_view label;
  std::optional<bool> label_right;
  bool label_unknown = false;  // It has a label, with no meaning among the others.

  void FindDefects(Starter first) {
    defects = board->Defects(first);
    undecided = std::erase(defects, Defect::kUndecided) > 0;
  }
};

struct CheckTotals {
  uint64_t boards = 0;  // Or games. Unreadable rows are not among them.
  uint64_t x_wins = 0;
  uint64_t o_wins = 0;
  uint64_t draws = 0;
  uint64_t in_progress = 0;
  uint64_t both = 0;
  uint64_t illegal = 0;  // Games with an illegal move, which have no status.
  uint64_t unreachable = 0;
  uint64_t undecided = 0;
  uint64_t wrong_labels = 0;
  uint64_t unknown_labels = 0;
  uint64_t unreadable = 0;

  void Add(const CheckedRow& row);

  bool HasFault(bool strict) const {
    return illegal + wrong_labels + unreadable + (strict ? unreachable : 0) > 0;
  }
};

// The check of one input.
class InputCheck {
 public:
  // `label` names the column of labels; without it, one is found where that is clear.
  static absl::StatusOr<InputCheck> Open(std::unique_ptr<Source> source, ReadOptions options,
                                         const std::optional<std::string>& label);

  const Reader& reader() const { return *reader_; }

  // How it reads the labels, or why it passes over a column that looks like them. May be empty.
  std::string DescribeLabels() const;

  // `visit` returns false to stop.
  absl::Status Run(absl::FunctionRef<bool(const CheckedRow&)> visit);

 private:
  InputCheck(std::unique_ptr<Reader> reader, const ReadOptions& options)
      : reader_(std::move(reader)), first_(options.first), replayed_(reader_->game()) {}

  absl::Status FindLabels(const std::optional<std::string>& label);
  void Examine(const Entry& entry, CheckedRow& row);
  void Replay(const Entry& entry, CheckedRow& row);
  absl::string_view LabelOf(const Entry& entry, const CheckedRow& row, size_t column) const;

  std::unique_ptr<Reader> reader_;
  Starter first_;
  Board replayed_;
  std::optional<LabelColumn> labels_;
  std::optional<size_t> passed_over_;
  uint64_t previewed_ = 0;  // Rows from which the labels have already been learnt.
};

}  // namespace noughts::internal
