// Someone else's checker, as the examination sees it: boards go in, and text comes out.
#ifndef NOUGHTS_EXAM_SUBJECT_H_
#define NOUGHTS_EXAM_SUBJECT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "noughts/engine/board.h"
#include "noughts/verify/cases.h"

namespace noughts::internal {

constexpr Mark MarkOfLetter(char cell) {
  return cell == 'X' ? Mark::kX : cell == 'O' ? Mark::kO : Mark::kEmpty;
}

// Boards in the line protocol's spelling, with what is true of each.
class Questions {
 public:
  struct Truth {
    Outcome lines = Outcome::kInProgress;  // Before misère.
    Mark first = Mark::kEmpty;             // Who started, if a game reaches it.
    bool repeat = false;                   // The board before it, by another last move.
    int16_t last_move = kNoCell;

    bool reachable() const { return first != Mark::kEmpty; }
  };

  explicit Questions(Game game) : game_(std::move(game)) {}

  void Add(std::span<const Mark> marks, Truth truth);

  // Works out the truth.
  void Add(const Board& board, Starter starter);

  // Some of the questions.
  Questions Slice(size_t first, size_t count) const;

  void clear() {
    text_.clear();
    truths_.clear();
  }

  const Game& game() const { return game_; }
  size_t size() const { return truths_.size(); }
  const Truth& truth(size_t i) const { return truths_[i]; }
  Board board(size_t i) const;

  // A line for each board.
  const std::string& text() const { return text_; }

  // "XO.XO.X..".
  absl::string_view cells(size_t i) const {
    return absl::string_view(text_).substr(i * (game_.cells() + 1), game_.cells());
  }

 private:
  Game game_;
  std::string text_;
  std::vector<Truth> truths_;
};

// An answer that starts with this is an exception, as "TypeError: ...".
inline constexpr char kRaised = '\x15';

// A checker has few answers, so each is kept once and goes by its number.
class AnswerTable {
 public:
  using Id = uint32_t;

  AnswerTable() { by_byte_.fill(kAbsent); }

  Id Intern(absl::string_view text) {
    if (text.size() != 1) return Find(text);
    Id& id = by_byte_[static_cast<uint8_t>(text[0])];
    return id != kAbsent ? id : id = Find(text);
  }

  const std::string& operator[](Id id) const { return texts_[id]; }

 private:
  static constexpr Id kAbsent = ~Id{0};

  Id Find(absl::string_view text);

  std::array<Id, 256> by_byte_{};
  absl::flat_hash_map<std::string, Id> ids_;
  std::vector<std::string> texts_;
};

// Why a subject could not answer at all.
struct Breakdown {
  enum class Kind : uint8_t { kCannotStart, kCrash, kHang, kTooFew, kFlood };

  Kind kind = Kind::kCrash;
  std::string what;                               // "crashes (Segmentation fault)".
  std::string log = {};                           // The end of its standard error.
  std::optional<size_t> question = std::nullopt;  // The one at fault, if that is known.
};

struct Replies {
  std::vector<AnswerTable::Id> answers;  // Fewer than were asked for, after a breakdown.
  std::optional<Breakdown> breakdown;
};

// What is known of a subject beforehand.
struct Manner {
  bool per_player = false;   // It is asked about X, and then about O.
  bool needs_moves = false;  // It is told the last move, and asked about whoever made it.
  bool own_words = true;     // Words that are not the usual ones are learnt.
  bool may_invert = false;   // Its name suggests that true means that play goes on.
  std::array<std::string, 3> symbols = {"X", "O", "."};  // As it would repeat them in an answer.
  size_t batch_bytes = 1 << 17;                          // Of boards, to ask at once.

  size_t calls() const { return per_player && !needs_moves ? 2 : 1; }
};

class Subject {
 public:
  virtual ~Subject() = default;

  virtual const Manner& manner() const = 0;
  virtual const AnswerTable& table() const = 0;

  // Gives manner().calls() answers for each question.
  virtual Replies Ask(const Questions& questions) = 0;

  // A call or a command by which the user can see the answer to a question.
  virtual std::string Reproduce(const Questions& questions, size_t i) = 0;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_EXAM_SUBJECT_H_
