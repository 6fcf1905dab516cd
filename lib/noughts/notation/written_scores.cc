#include "noughts/notation/written_scores.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/chances.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {

void WrittenScores::Keep(const WrittenMove& move, absl::string_view score) {
  score = Bare(score);
  const auto is = [&](absl::string_view word) { return absl::EqualsIgnoreCase(score, word); };
  double number = is("true") ? 1 : 0;
  if (score.empty() || is("null") || is("none") || is("na")) return;
  if (is("true") || is("false") || absl::SimpleAtod(score, &number)) {
    has_nan_ = has_nan_ || std::isnan(number);
    if (!std::isnan(number)) scores_.push_back({move, number});
  } else if (problem_.empty()) {
    problem_ = absl::StrCat("the score ", Excerpt(score), " is not a number");
  }
}

void WrittenScores::AddNext(absl::string_view score) { Keep({listed_++}, score); }

void WrittenScores::Add(absl::string_view move, absl::string_view score) {
  if (const std::optional<WrittenMove> written = WrittenMove::Parse(move)) {
    Keep(*written, score);
  } else if (problem_.empty()) {
    problem_ = absl::StrCat("a score is for ", Excerpt(Bare(move)), ", which is not a move");
  }
}

void WrittenScores::AddAll(absl::string_view text) {
  if (size_t colon = text.find_first_of(":="); colon < text.find('[')) {
    for (size_t start = text.find('{') + 1; colon != absl::string_view::npos;
         colon = text.find_first_of(":=", start)) {
      const size_t end = std::min(text.find_first_of(",|}", colon), text.size());
      Add(text.substr(start, colon - start), text.substr(colon + 1, end - colon - 1));
      start = end + 1;
    }
    return;
  }
  // NumPy and PyTorch put words around a list.
  if (const size_t start = text.find('['); start != absl::string_view::npos)
    text = text.substr(start, text.rfind(']') - start);
  const size_t mark = text.find_first_of(",;|");
  if (mark == absl::string_view::npos) {
    for (const absl::string_view score :
         absl::StrSplit(text, absl::ByAnyChar(" \t\n[]()"), absl::SkipEmpty()))
      AddNext(score);
  } else {
    for (const absl::string_view score : absl::StrSplit(text, text[mark]))
      AddNext(absl::StripAsciiWhitespace(score));
  }
}

std::string WrittenScores::ProblemIn(const Game& game) const {
  if (!problem_.empty()) return problem_;
  if (is_list() && listed_ != MoveNumbers(game)) {
    return absl::StrCat("it has ", Counted(listed_, "score"), ", and the game has ",
                        Counted(MoveNumbers(game), game.rules().gravity ? "column" : "cell"));
  }
  return scores_.empty() ? "it has no scores" : "";
}

WrittenScores::Top WrittenScores::TopIn(const Position& position, int base, const Observer* order,
                                        Pairs pairs) const {
  Top top;
  for (const auto& [move, score] : scores_) {
    const Cell cell = move.ToCell(position, is_list() ? 0 : base, pairs, order);
    if (Position next = position; TryMove(next, cell)) continue;
    if (top.legal++ == 0 || score > top.score) {
      top.cells.clear();
      top.score = score;
    }
    if (score == top.score) top.cells.push_back(cell);
  }
  return top;
}

absl::StatusOr<std::vector<MoveChance>> WrittenScores::ChancesIn(const Position& position,
                                                                 Answers answers, int base,
                                                                 const Observer* order,
                                                                 Pairs pairs) const {
  const Game& game = position.game();
  const bool weights = answers == Answers::kProbabilities;
  if (weights && has_nan_) return absl::InvalidArgumentError("a weight is not a number");
  if (const std::string problem = ProblemIn(game); !problem.empty())
    return absl::InvalidArgumentError(problem);
  // A list must have a weight for each legal move, and a dictionary need not.
  std::vector<double> row(MoveNumbers(game), weights ? 0 : NAN);
  for (const Cell cell : is_list() ? position.LegalMoves() : std::vector<Cell>())
    row[NumberOfMove(game, cell)] = NAN;
  for (const auto& [move, score] : scores_) {
    if (weights && score < 0)
      return absl::InvalidArgumentError(absl::StrCat("the weight ", score, " is negative"));
    const Cell cell = move.ToCell(position, is_list() ? 0 : base, pairs, order);
    if (Position next = position; !TryMove(next, cell)) row[NumberOfMove(game, cell)] = score;
  }
  if (absl::Status status = ToChances(position, answers, row); !status.ok()) return status;
  return ListChances(position, row);
}

}  // namespace noughts::internal
