#pragma once

// The one list of the rules that are either on or off. The command's options, Python's keywords,
// JSON's fields, the names of games and the headers of proofs are all made from it.

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "noughts/rules/rules.h"

namespace noughts {

// What a short cut may rest on. A game has a property only if each of its flags keeps it, so a new
// flag starts with none, and gets the plain methods that hold for all rules.
enum Property : uint8_t {
  // A line means the same for both players and ends the game, and a full board is a draw. The
  // sweep, the count, the fast searches and the cross-check of checkers need that.
  kSameGoal = 1 << 0,
  // As kSameGoal, and whoever completes a line wins.
  kLineWins = 1 << 1,
  // As kSameGoal, and the stones of a board without a line can have come in every order.
  kAnyOrder = 1 << 2,
  // An extra stone is never worse for its owner. Relevance zones rest on that.
  kStonesNeverHurt = 1 << 3,
  // A player can hold off a line by answering in a cell of their choice, as with pairs.
  kPairing = 1 << 4,
  // The first line that counts ends the game, and it ends in no other way than the Endings say.
  // Proof-number search and proofs rest on that.
  kFirstLineEnds = 1 << 5,
};

struct RuleFlag {
  bool Rules::* member;
  const char* name;   // In code and in JSON.
  const char* label;  // In the name of a game.
  const char* help;
  unsigned keeps = 0;                             // Properties.
  std::optional<Endings> endings = std::nullopt;  // If it changes them.

  // As an option or a proof spells it, with '-' for '_'.
  std::string word() const;
};

inline constexpr std::array kRuleFlags = {
    RuleFlag{&Rules::gravity, "gravity", "gravity",
             "A stone falls to the lowest empty cell of its column",
             kSameGoal | kLineWins | kFirstLineEnds},
    RuleFlag{&Rules::wrap, "wrap", "wrap-around",
             "A line may leave by one edge and come back at the opposite one",
             kSameGoal | kLineWins | kAnyOrder | kStonesNeverHurt | kPairing | kFirstLineEnds},
    RuleFlag{&Rules::exact, "exact", "exact", "A run that is longer than a line does not count",
             kSameGoal | kLineWins | kPairing | kFirstLineEnds},
    RuleFlag{&Rules::misere, "misere", "misère", "Whoever completes a line loses",
             kSameGoal | kAnyOrder | kFirstLineEnds,
             Endings{Outcome::kOWins, Outcome::kXWins, Outcome::kDraw}},
    RuleFlag{&Rules::maker_breaker, "maker_breaker", "Maker-Breaker",
             "Only X's lines count, and O wins a full board without one",
             kStonesNeverHurt | kPairing | kFirstLineEnds,
             Endings{Outcome::kXWins, Outcome::kInProgress, Outcome::kOWins}},
};

// ", gravity, misère", or nothing.
std::string FlagLabels(const Rules& rules);

}  // namespace noughts
