#ifndef NOUGHTS_VERIFY_DIAGNOSE_DIAGNOSIS_H_
#define NOUGHTS_VERIFY_DIAGNOSE_DIAGNOSIS_H_

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/checkers/checkers.h"
#include "noughts/verify/diagnose/answer_words.h"
#include "noughts/verify/diagnose/checker_under_test.h"
#include "noughts/verify/diagnose/symptoms.h"

namespace noughts::internal {

// The boards that one cause explains, and the one among them with the fewest stones.
struct Group {
  std::string cause;
  uint64_t count = 0;
  std::string cells;
  Questions::Truth truth;
  Said said = Said::kNothing;
  std::string answer;  // As it was given.

  // Counts the other's boards too, and keeps the smaller example.
  void Absorb(const Group& other);
};

// Sorts a checker's wrong answers by cause, in bounded memory. A cause must fit the right answers
// too: it is taken only if the checker fails on enough of the boards where that fault would show.
class Diagnosis {
 public:
  explicit Diagnosis(const Game& game);

  void AddRight(const Questions& questions, size_t i) {
    const Outcome lines = questions.truth(i).lines;
    if (lines == Outcome::kXWins || lines == Outcome::kOWins) NoteSeen(questions.cells(i), lines);
    if (skip_-- == 0) Keep(questions.cells(i), lines);
  }

  void AddWrong(const Questions& questions, size_t i, Said said, const std::string& answer);

  // Smallest board first.
  std::vector<Group> Groups() const;

 private:
  // What is alike in some wrong answers.
  struct Key {
    std::string plain_cause;       // Where no pattern is needed, as for an exception.
    uint32_t symptoms = 0;         // A bit for each that would give the answer.
    std::vector<int> missed = {};  // The winner's lines, as places in `seen_`.
    Outcome expected = Outcome::kInProgress;
    Said said = Said::kNothing;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  struct RightAnswer {
    std::string cells;
    Outcome lines;
  };

  using Buckets = std::map<Key, Group>;

  std::vector<int> LinesOf(absl::string_view cells, Outcome winner) const;
  void NoteSeen(absl::string_view cells, Outcome winner);
  void Keep(absl::string_view cells, Outcome lines);
  template <typename Test>
  double RightAnswersWhere(const Test& test) const;
  void GroupUnseenLines(Buckets& buckets, std::vector<Group>& groups) const;
  void GroupBySymptom(Buckets& buckets, std::vector<Group>& groups) const;
  void GroupFalseLine(Buckets& buckets, std::vector<Group>& groups) const;

  Game game_;
  std::vector<Line> lines_;
  std::vector<std::vector<int>> cells_of_;  // For each line.
  std::vector<bool> seen_;                  // For X's lines, then O's: it saw the line by itself.
  size_t unseen_;
  std::vector<RightAnswer> sample_;  // About one right answer in `stride_`.
  uint64_t stride_ = 1;
  uint64_t skip_ = 0;
  Random random_{1};
  Buckets buckets_;
  std::vector<bool> always_held_;  // The cells that every invented winner has.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_DIAGNOSE_DIAGNOSIS_H_
