// What an answer says by itself, before anything has been learnt about who gave it.
#ifndef NOUGHTS_VERIFY_DIAGNOSE_ANSWER_WORDS_H_
#define NOUGHTS_VERIFY_DIAGNOSE_ANSWER_WORDS_H_

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace noughts::internal {

enum class Said : uint8_t {
  kNothing,  // No winner, or in progress.
  kX,
  kO,
  kBoth,
  kDraw,
  kSomeone,  // Someone won. If it was asked about a player, that player.
  kOther,    // Not the player that it was asked about, but the other.
  kInvalid,
  kException,
  kUnknown,
};

// " x is the winner ", from "X is the winner!" or "xIsThe_winner".
std::string SpacedWords(absl::string_view text);

// `words` are from SpacedWords, and `phrases` are parted by commas.
bool HasPhrase(const std::string& words, const char* phrases);

// Takes letters, words and sentences, and several of them joined by '|', each perhaps as
// "name=value". Numbers are kUnknown, as they can mean anything.
Said ReadAnswer(absl::string_view text);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_DIAGNOSE_ANSWER_WORDS_H_
