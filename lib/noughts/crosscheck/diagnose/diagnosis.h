#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/checkers/checkers.h"
#include "noughts/crosscheck/diagnose/answer_map.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/crosscheck/diagnose/symptoms.h"
#include "noughts/rules/winning_sets.h"

namespace noughts::internal {

// The boards that one cause explains, and the one among them with the fewest stones.
struct Group {
  std::string cause;
  uint64_t count = 0;
  std::string cells;
  Questions::Truth truth;
  Said said = Said::kNothing;
  std::string answer;  // As it was given.
  const Symptom* symptom = nullptr;

  // Counts the other's boards too, and keeps the smaller example.
  void Absorb(const Group& other);
};

// Sorts a checker's wrong answers by cause, in bounded memory. A cause is named only if the checker
// fails on enough of the boards where that fault would show, and is right where it would not.
class Diagnosis {
 public:
  Diagnosis(const Game& game, bool needs_moves);

  void AddRight(const Questions& questions, size_t i, Said said) {
    const Outcome lines = questions.truth(i).lines;
    if (lines == Outcome::kXWins || lines == Outcome::kOWins)
      NoteSeen(questions.cells(i), lines, said);
    if (skip_-- == 0) Keep(questions, i, said);
  }

  void AddWrong(const Questions& questions, size_t i, Said said, const std::string& answer);

  // A wrong answer for a board that is already counted, after another last move.
  void AddRepeat(const Questions& questions, size_t i, Said said) {
    NoteWrong(questions, i, said, "");
  }

  // "unexplained", if the group's example, shrunk or not, speaks against its cause.
  std::string ConfirmedCause(const Group& group) const;

  // Smallest board first.
  std::vector<Group> Groups() const;

 private:
  // What is alike in some wrong answers.
  struct Key {
    std::string plain_cause;    // Where no pattern is needed, as for an exception.
    uint32_t symptoms = 0;      // A bit for each that would give the answer.
    uint32_t refutes = 0;       // And for each that gives such answers, but not on this board.
    std::vector<int> won = {};  // The winner's lines, as places in `seen_`.
    bool missed = false;        // It reports no win.
    Outcome expected = Outcome::kInProgress;
    Said said = Said::kNothing;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  struct RightAnswer {
    std::string cells;
    Questions::Truth truth;
    Said said;
  };

  using Buckets = std::map<Key, Group>;

  std::vector<int> LinesOf(absl::string_view cells, Outcome winner) const;
  void NoteSeen(absl::string_view cells, Outcome winner, Said said);
  void Keep(const Questions& questions, size_t i, Said said);
  Observation Observe(absl::string_view cells, Outcome lines, Said said) const;
  Key NoteWrong(const Questions& questions, size_t i, Said said, std::string plain_cause);
  std::vector<int> EmptyLinesOf(absl::string_view cells) const;
  template <typename Test>
  double RightAnswersWhere(const Test& test) const;
  void GroupByLineRecords(Buckets& buckets, std::vector<Group>& groups) const;
  void GroupUnseenLines(Buckets& buckets, std::vector<Group>& groups) const;
  void GroupBySymptom(Buckets& buckets, std::vector<Group>& groups) const;
  void GroupFalseLine(Buckets& buckets, std::vector<Group>& groups) const;

  Game game_;
  std::span<const WinningSet> sets_;
  std::vector<Line> lines_;  // For each set.
  std::vector<bool> seen_;   // For X's lines, then O's: it saw the line by itself.
  size_t unseen_;
  std::vector<RightAnswer> sample_;  // About one right answer in `stride_`.
  std::vector<int> misses_;          // For each place in `seen_`, of that line by itself.
  bool needs_moves_;
  LineRecords records_;  // Of the wrong answers.
  uint64_t stride_ = 1;
  uint64_t skip_ = 0;
  Random random_{1};
  Buckets buckets_;
  std::vector<bool> always_held_;  // The cells that every invented winner has.
};

// Takes stones off the group's example for as long as the checker goes wrong in the same way. A
// reachable board stays reachable.
void Shrink(const Game& game, Starter starter, CheckerUnderTest& checker, AnswerMap& answer_map,
            Group& group);

// The answers to question i, for a person.
std::string AnswerText(const CheckerUnderTest& checker, const Replies& replies, size_t i);

}  // namespace noughts::internal
