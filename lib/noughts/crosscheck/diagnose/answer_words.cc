#include "noughts/crosscheck/diagnose/answer_map.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"

namespace noughts::internal {
namespace {

Said ReadSentence(absl::string_view text) {
  if (absl::StrContains(text, "❌")) return Said::kX;
  if (absl::StrContains(text, "⭕")) return Said::kO;
  const std::string words = SpacedWords(text);
  const auto has = [&](const char* phrases) { return HasPhrase(words, phrases); };
  if (words == " ")
    return absl::StripAsciiWhitespace(text).size() <= 2 ? Said::kNothing : Said::kUnknown;
  if (has("no draw,not a draw,not a tie,no tie,not over,not finished,not done,not yet,yet"))
    return Said::kNothing;
  if (has("invalid,impossible,illegal,unreachable")) return Said::kInvalid;
  if (words == " d " || words == " t " || has("draw,drawn,tie,tied,cat,cats,stalemate"))
    return Said::kDraw;
  if (has("no winner,no win,no one,nobody,neither")) return Said::kNothing;
  if (has("both")) return Said::kBoth;
  const bool wins = has("win,wins,won,winner,victory,congratulations");
  if (!wins && has("turn,next,to move,to play")) return Said::kNothing;
  const bool x = has("x,xwin,xwins,xwon,cross,crosses");
  const bool o = has("o,owin,owins,owon,nought,noughts,circle");
  if (x != o) return x == (wins || !has("lose,loses,lost")) ? Said::kX : Said::kO;
  if (has("progress,inprogress,ongoing,playing,continue,pending,running,unfinished,incomplete,"
          "undecided,"
          "none,null,nil,undefined,false,no,empty")) {
    return Said::kNothing;
  }
  // "Player 1 wins" names someone, but only the boards can say whom.
  for (const char* alone : {" true ", " yes ", " win ", " won ", " winner ", " line "}) {
    if (words == alone) return Said::kSomeone;
  }
  return Said::kUnknown;
}

Said ReadPart(absl::string_view part) {
  const size_t equals = part.find('=');
  if (equals == absl::string_view::npos) return ReadSentence(part);
  const absl::string_view name = part.substr(0, equals);
  if (HasPhrase(SpacedWords(name), "turn,next,current,loser")) return Said::kNothing;
  const Said value = ReadSentence(part.substr(equals + 1));
  if (value != Said::kSomeone) return value;
  const Said flag = ReadSentence(name);
  return flag == Said::kUnknown ? Said::kSomeone : flag;
}

}  // namespace

bool HasPhrase(const std::string& words, const char* phrases) {
  const std::vector<absl::string_view> list = absl::StrSplit(phrases, ',');
  return std::ranges::any_of(list, [&](absl::string_view phrase) {
    return absl::StrContains(words, absl::StrCat(" ", phrase, " "));
  });
}

std::string SpacedWords(absl::string_view text) {
  std::string words = " ";
  const auto part = [&] {
    if (words.back() != ' ') words += ' ';
  };
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!absl::ascii_isalnum(c)) {
      part();
      continue;
    }
    const bool after_lower = i > 0 && absl::ascii_islower(text[i - 1]);
    const bool before_lower = i + 1 < text.size() && absl::ascii_islower(text[i + 1]);
    if (absl::ascii_isupper(c) && (after_lower || before_lower)) part();
    words += absl::ascii_tolower(c);
  }
  part();
  return words;
}

Said ReadAnswer(absl::string_view text) {
  if (IsException(text)) return Said::kException;
  std::vector<Said> parts;
  for (const absl::string_view part : absl::StrSplit(text, '|')) parts.push_back(ReadPart(part));
  const auto has = [&](Said said) { return std::ranges::count(parts, said) > 0; };
  if (has(Said::kX) && has(Said::kO)) return Said::kBoth;
  for (const Said said : {Said::kInvalid, Said::kDraw, Said::kBoth, Said::kX, Said::kO,
                          Said::kUnknown, Said::kSomeone}) {
    if (has(said)) return said;
  }
  return Said::kNothing;
}

}  // namespace noughts::internal
