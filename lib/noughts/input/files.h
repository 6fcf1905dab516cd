#pragma once

// Users' files of boards and games. docs/check.md says what they may hold.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/position.h"
#include "noughts/notation/forms.h"
#include "noughts/notation/partial_rules.h"

namespace noughts {
namespace internal {
class Source;
}  // namespace internal

// What the user has said about an input. The rest is worked out.
struct ReadOptions {
  PartialRules game = {};
  std::optional<Symbols> symbols = std::nullopt;
  Starter first = Starter::kX;
  std::string board = {};                  // A key, a column, or a range of columns such as "2-10".
  std::vector<std::string> reserved = {};  // Columns that hold something else.
  bool games = false;                      // Rows are lists of moves.
  std::optional<int> base = std::nullopt;  // The number of the first cell.
  std::optional<CellLayout> layout = std::nullopt;
  std::optional<Pairs> pairs = std::nullopt;
  bool boards_are_keys = false;  // Of a JSON object.
  std::string encoding = {};
  bool first_is_given = false;
  bool has_options = true;  // Otherwise the caller can give none, and so is advised of none.
};

// Which columns hold what is to be graded.
struct GradeOptions {
  std::vector<std::string> move_columns = {};  // One, or a row's and a column's.
  std::optional<std::string> score_columns = std::nullopt;
  std::optional<std::string> value_column = std::nullopt;
  std::optional<bool> value_for_mover = std::nullopt;  // By default, as the layout is.
  bool after = false;                                  // Each board was saved after its move.
  std::optional<std::string> to_move = std::nullopt;   // "x", "o" or a column.
  Answers answers = Answers::kUnsaid;                  // What the scores mean.
};

// A file, or text that stands for one.
class Input {
 public:
  // "-" is standard input.
  static Input File(const std::string& path) { return {path, true}; }
  static Input Text(const std::string& text) { return {text, false}; }
  // A file if there is one of that name, and otherwise the text of a board or a game. It is an
  // error if the word names a folder, or is neither.
  static absl::StatusOr<Input> Find(const std::string& word, const ReadOptions& options);

  std::string name() const { return is_file_ && word_ == "-" ? "standard input" : word_; }
  bool is_file() const { return is_file_; }

  // Gives `start` the game and a description of the reading that it has chosen. It then gives
  // `visit` each row's line and its position, or the reason why it has none, until that returns
  // false. For a game, that is its last position. Errors do not name the input.
  absl::Status ReadPositions(
      const ReadOptions& options,
      const std::function<void(const Game&, const std::string& reading)>& start,
      const std::function<bool(uint64_t line, const absl::StatusOr<Position>&)>& visit) const;

  absl::StatusOr<std::unique_ptr<internal::Source>> Open(const ReadOptions& options) const;

 private:
  Input(std::string word, bool is_file) : word_(std::move(word)), is_file_(is_file) {}

  std::string word_;
  bool is_file_;
};

}  // namespace noughts
