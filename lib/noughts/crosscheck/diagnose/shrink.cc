#include "noughts/crosscheck/diagnose/diagnosis.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/random.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {
namespace {

// Boards with fewer stones, the fewest first. Each try may cost a process, so many go at once.
Questions SmallerBoards(const Game& game, Starter starter, const std::string& cells,
                        Random& random) {
  constexpr int kTriesOfEachSize = 150;
  ByPlayer<std::vector<int>> stones;
  std::vector<Mark> marks(game.cells());
  for (int cell = 0; cell < game.cells(); ++cell) {
    if (cells[cell] == '.') continue;
    marks[cell] = MarkOfLetter(cells[cell]);
    stones[marks[cell]].push_back(cell);
  }
  Questions questions(game);
  for (size_t count = (stones[Mark::kX].size() + stones[Mark::kO].size()) / 2 + 1; count > 0;
       count = count > 4 ? count / 2 : count - 1) {
    for (int attempt = 0; attempt < kTriesOfEachSize; ++attempt) {
      std::vector<Mark> fewer = marks;
      const size_t xs = (count + attempt % 2) / 2;
      for (const Mark player : {Mark::kX, Mark::kO}) {
        random.Shuffle(std::span(stones[player]));
        const size_t taken = std::min(player == Mark::kX ? xs : count - xs, stones[player].size());
        for (size_t i = 0; i < taken; ++i) fewer[stones[player][i]] = Mark::kEmpty;
      }
      if (fewer != marks) questions.Add(Access::MakeBoard(game, fewer), starter);
    }
  }
  return questions;
}

}  // namespace

void Shrink(const Game& game, Starter starter, CheckerUnderTest& checker, AnswerMap& answer_map,
            Group& group) {
  Random random(1);
  for (bool smaller = true; smaller;) {
    smaller = false;
    const Questions all = SmallerBoards(game, starter, group.cells, random);
    Questions questions(game);
    for (size_t i = 0; i < all.size(); ++i) {
      const Questions::Truth& truth = all.truth(i);
      const bool askable = truth.last_move != kNoCell || !checker.traits().needs_moves;
      const bool alike = truth.lines == group.truth.lines || group.said >= Said::kInvalid;
      if (alike && askable && (truth.reachable() || !group.truth.reachable()))
        questions.Add(all.cells(i), truth);
    }
    if (questions.size() == 0) return;
    const Replies replies = checker.Ask(questions);
    for (size_t i = 0; i < questions.size() && !replies.failure && !smaller; ++i) {
      const Said said = answer_map.Read(questions, replies.answers, i);
      smaller = said == group.said && !answer_map.Accepts(questions, i, said);
      if (!smaller) continue;
      group.cells = std::string(questions.cells(i));
      group.truth = questions.truth(i);
      group.answer = AnswerText(checker, replies, i);
    }
  }
}

std::string AnswerText(const CheckerUnderTest& checker, const Replies& replies, size_t i) {
  const auto text = [&](size_t at) {
    const std::string& answer = checker.table()[replies.answers[at]];
    if (!IsException(answer)) return "'" + answer + "'";
    return (answer.substr(1).starts_with("crashes") ? "" : "raises ") + answer.substr(1);
  };
  if (checker.traits().calls() == 1) return text(i);
  return absl::StrCat(text(2 * i), " for X, ", text(2 * i + 1), " for O");
}

}  // namespace noughts::internal
