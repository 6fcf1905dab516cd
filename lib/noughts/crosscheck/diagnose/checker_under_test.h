// Someone else's checker, however it is run: boards go in, and text comes out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "noughts/crosscheck/boards/questions.h"

namespace noughts::internal {

// An answer that starts with this is an exception, as "TypeError: ...".
inline constexpr char kRaised = '\x15';

// One that starts with any of these is no answer, and goes on with the reason: our own call failed,
// or the code needs something that it has not been given, or that is a library.
inline constexpr char kCallFailed = '\x16';
inline constexpr char kLacksPart = '\x17';
inline constexpr char kNoModule = '\x18';

inline bool IsLack(absl::string_view answer) {
  return !answer.empty() && (answer[0] == kLacksPart || answer[0] == kNoModule);
}
inline bool IsOurFailure(absl::string_view answer) {
  return IsLack(answer) || (!answer.empty() && answer[0] == kCallFailed);
}
inline bool IsException(absl::string_view answer) {
  return IsOurFailure(answer) || (!answer.empty() && answer[0] == kRaised);
}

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

  // An agent's answers may all differ, and hold a number for each cell. This drops those so far,
  // and makes room for a batch of them.
  void ClearForAgent() {
    *this = AnswerTable();
    longest_ = 1 << 15;
  }

 private:
  static constexpr Id kAbsent = ~Id{0};

  Id Find(absl::string_view text) {
    // A program that echoes each board must not fill the memory.
    constexpr size_t kMostAnswers = 100'000;
    text = text.substr(0, longest_);
    if (const auto found = ids_.find(text); found != ids_.end()) return found->second;
    if (texts_.size() >= kMostAnswers) text = "(one of very many different answers)";
    const auto [place, added] = ids_.try_emplace(text, static_cast<Id>(texts_.size()));
    if (added) texts_.emplace_back(text);
    return place->second;
  }

  size_t longest_ = 1000;
  std::array<Id, 256> by_byte_{};
  absl::flat_hash_map<std::string, Id> ids_;
  std::vector<std::string> texts_;
};

// Why a checker could not answer at all.
struct RunFailure {
  enum class Kind : uint8_t { kCannotStart, kCrash, kHang, kTooFew, kFlood };

  std::string what;  // "crashes (Segmentation fault)".
  Kind kind = Kind::kCannotStart;
  std::string log = {};                           // The end of its standard error.
  std::optional<size_t> question = std::nullopt;  // The one at fault, if that is known.
};

struct Replies {
  std::vector<AnswerTable::Id> answers;  // Fewer than were asked for, after a failure.
  std::optional<RunFailure> failure;
};

// What is known of a checker beforehand.
struct CheckerTraits {
  bool per_player = false;   // It is asked about X, and then about O.
  bool needs_moves = false;  // It is told the last move, and asked about whoever made it.
  bool own_words = true;     // Words that are not the usual ones are learnt.
  bool may_invert = false;   // Its name or its use suggests that true means that play goes on.
  std::array<std::string, 3> symbols = {"X", "O", "."};  // As it would repeat them in an answer.
  std::array<std::string, 2> colours = {};  // Its words for X's and O's stones, parted by commas.
  size_t batch_bytes = 1 << 17;             // Of boards, to ask at once.

  size_t calls() const { return per_player && !needs_moves ? 2 : 1; }
};

class CheckerUnderTest {
 public:
  virtual ~CheckerUnderTest() = default;

  virtual const CheckerTraits& traits() const = 0;
  virtual const AnswerTable& table() const = 0;

  // Gives traits().calls() answers for each question.
  virtual Replies Ask(const Questions& questions) = 0;

  // From now on only the time of its answers counts. While it is `idle`, a question costs what it
  // would, less the checker's own work. Gives how many times over each question is answered.
  virtual int StartTiming(bool /*idle*/) { return 1; }

  // As AnswerTable::ClearForAgent.
  virtual void ClearAnswers() {}

  // Makes the next answer come from a new process, where the checker has a process of its own.
  virtual void Restart() {}

  // A call or a command by which the user can see the answer to a question.
  virtual std::string Reproduce(const Questions& questions, size_t i) = 0;
};

}  // namespace noughts::internal
