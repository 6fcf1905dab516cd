#pragma once

#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <cstdint>
#include "absl/strings/string_view.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

// What an answer says by itself, before anything has been learnt about who gave it.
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

// How well a checker does on the plain boards.
struct Fit {
  bool tried = false;
  bool sees_wins = false;  // It tells some win from a board without one.
  double wins = 0;    // The share of the wins that it has understood; a swap of the players counts.
  double others = 0;  // And of the other boards.
  double share = 0;   // The two together.
  int wins_seen = 0;  // Whoever it gives them to.
  bool right = false;  // On them all.
  int claims = 0;      // How much it tells: 1 for the winner, and 2 for draws.

  bool swaps_players = false;
  bool swaps_symbols = false;  // It answers each player's wins with the other's symbol.

  // Among its answers, by their usual meanings.
  bool raises = false;
  bool says_won = false;
  bool says_not_won = false;
  bool stops = false;  // It exits, or waits for a person.

  bool perfect() const { return sees_wins && right; }
  bool IsBetterThan(const Fit& other) const {
    return std::tuple(share, right, claims) > std::tuple(other.share, other.right, other.claims);
  }

  // Better, and on neither kind of board worse.
  bool Beats(const Fit& other) const {
    return IsBetterThan(other) && wins >= other.wins && others >= other.others;
  }
};

// What one checker's answers mean and how much it claims to tell, learnt on the plain boards.
class AnswerMap {
 public:
  // `table` must outlive it.
  AnswerMap(const Questions& plain, std::span<const AnswerTable::Id> answers,
            const AnswerTable& table, CheckerTraits traits);

  // Holds it to draws, whether or not it has reported one.
  void DemandDraws() { draws_ = true; }

  // What it said of question i, from all the calls about it.
  Said Read(const Questions& questions, std::span<const AnswerTable::Id> answers, size_t i) {
    if (!traits_.per_player) return Meaning(answers[i]);
    return ReadByPlayer(questions, answers, i);
  }

  bool Accepts(const Questions& questions, size_t i, Said said) const;

  // For the boards and the answers that it was learnt from.
  Fit FitOn(const Questions& plain, std::span<const AnswerTable::Id> answers);

  bool checks_draws() const { return draws_; }

  // "status", "winner", "someone won" or "game over".
  std::string Checked() const;

  // A status, or "no winner", "someone won" and the like.
  std::string Explain(Said said, bool full) const;

  // "'1' is X wins; '2' is O wins", for the words that had to be learnt.
  std::string LearntWords();

 private:
  Said Meaning(AnswerTable::Id id) {
    if (id >= meanings_.size()) meanings_.resize(id + 1);
    if (!meanings_[id]) meanings_[id] = FirstReading(id);
    return *meanings_[id];
  }

  Said FirstReading(AnswerTable::Id id) const;
  Said ReadByPlayer(const Questions& questions, std::span<const AnswerTable::Id> answers, size_t i);
  void LearnWords(const Questions& plain, std::span<const AnswerTable::Id> answers);
  void KeepSwaps(std::span<const AnswerTable::Id> answers);
  void LearnClaim(const Questions& plain, std::span<const AnswerTable::Id> answers);

  const AnswerTable* table_;
  CheckerTraits traits_;
  std::vector<std::optional<Said>> meanings_;  // By id.
  std::vector<AnswerTable::Id> learnt_;
  bool names_winner_ = true;
  bool draws_ = false;
  bool over_when_full_ = false;  // It gives a full board the answer that it gives a win.
  bool sees_wins_ = false;
  bool swaps_symbols_ = false;
};

}  // namespace noughts::internal
