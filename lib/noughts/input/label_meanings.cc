#include "noughts/input/labels.h"

#include <initializer_list>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/input/formats/column_names.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

constexpr uint8_t BitOf(Outcome outcome) { return 1 << static_cast<int>(outcome); }

constexpr uint8_t kXBit = BitOf(Outcome::kXWins);
constexpr uint8_t kOBit = BitOf(Outcome::kOWins);
constexpr uint8_t kDrawBit = BitOf(Outcome::kDraw);
constexpr uint8_t kOngoingBit = BitOf(Outcome::kInProgress);
constexpr uint8_t kBothBit = BitOf(Outcome::kBoth);
constexpr uint8_t kNobody = kDrawBit | kOngoingBit;

absl::flat_hash_map<std::string, LabelWord> MakeVocabulary() {
  absl::flat_hash_map<std::string, LabelWord> words;
  const auto add = [&](LabelWord word, const char* spellings) {
    for (const absl::string_view spelling : absl::StrSplit(spellings, ' ')) words[spelling] = word;
  };
  for (const auto& [letter, word] :
       {std::pair("x", LabelWord::kX), std::pair("o", LabelWord::kO)}) {
    for (const char* before : {"", "player", "win", "winner", "winneris", "thewinneris"}) {
      for (const char* after : {"", "win", "wins", "won", "haswon", "winner", "isthewinner"}) {
        words[std::string(before) + letter + after] = word;
      }
    }
  }
  // "1-0", "0-1" and "1/2-1/2", for the first player and the second.
  add(LabelWord::kX, "10");
  add(LabelWord::kO, "01");
  add(LabelWord::kDraw,
      "1212 d t draw drawn tie tied cat cats catsgame stalemate itisatie itsatie");
  add(LabelWord::kOngoing,
      "ongoing inprogress playing incomplete unfinished notfinished notover pending continue open "
      "running inplay nowinneryet nowinnodraw gamenotfinished undecided");
  add(LabelWord::kBoth, "both");
  add(LabelWord::kNone, "none null nobody neither nowinner n");
  add(LabelWord::kWin, "win wins won w");
  add(LabelWord::kLoss, "loss lose loses lost l");
  add(LabelWord::kInvalid, "invalid error illegal impossible unreachable");
  add(LabelWord::kTrue, "true positive yes y pos valid legal");
  add(LabelWord::kFalse, "false negative no neg");
  return words;
}

std::vector<LabelConvention> MakeConventions() {
  using enum LabelWord;
  std::vector<LabelConvention> all;
  const auto add = [&](bool usual, std::vector<absl::string_view> names,
                       std::initializer_list<std::pair<LabelWord, int>> claims) {
    LabelConvention& convention = all.emplace_back(LabelConvention{{}, usual, std::move(names)});
    convention.claims[static_cast<size_t>(kInvalid)] = LabelClaim(LabelClaim::kIllegal);
    for (const auto& [word, bits] : claims)
      convention.claims[static_cast<size_t>(word)] = LabelClaim(bits);
  };
  for (const int win : {kXBit | kOBit, int{kXBit}}) {
    add(true, {},
        {{kX, kXBit},
         {kO, kOBit},
         {kZero, kOBit},
         {kDraw, kDrawBit},
         {kOngoing, kOngoingBit},
         {kBoth, kBothBit},
         {kNone, kNobody},
         {kFalse, kNobody},
         {kWin, win},
         {kLoss, win == kXBit ? kOBit : 0}});
  }
  const auto yes_or_no = [&](bool usual, std::vector<absl::string_view> names, int yes, int no) {
    add(usual, std::move(names),
        {{kTrue, yes}, {kOne, yes}, {kFalse, no}, {kZero, no}, {kMinusOne, no}});
  };
  // Where both have a line, either answer about one player will do.
  yes_or_no(true, {"xw"}, kXBit | kBothBit, kOBit | kNobody | kBothBit);
  add(true, {}, {{kOne, kXBit}, {kMinusOne, kOBit}, {kZero, kNobody}, {kTwo, kDrawBit}});
  add(true, {},
      {{kOne, kXBit}, {kTwo, kOBit}, {kZero, kNobody}, {kThree, kDrawBit}, {kMinusOne, kNobody}});
  add(true, {}, {{kOne, kXBit | kBothBit}, {kTwo, kOBit | kNobody | kBothBit}});
  add(false, {},
      {{kZero, kXBit}, {kOne, kOBit}, {kTwo, kNobody}, {kThree, kNobody}, {kMinusOne, kNobody}});
  add(false, {}, {{kZero, kXBit | kBothBit}, {kOne, kOBit | kNobody | kBothBit}});
  add(false, {}, {{kOne, kXBit}, {kZero, kOBit}, {kTwo, kNobody}, {kMinusOne, kNobody}});
  yes_or_no(false, {"ow"}, kOBit | kBothBit, kXBit | kNobody | kBothBit);
  yes_or_no(false, {"haswin", "iswin", "anywin"}, kXBit | kOBit | kBothBit, kNobody);
  yes_or_no(false, {"over", "terminal", "finished", "done", "ended"},
            kXBit | kOBit | kBothBit | kDrawBit, kOngoingBit);
  yes_or_no(false, {"draw", "tie"}, kDrawBit, kXBit | kOBit | kBothBit | kOngoingBit);
  yes_or_no(false, {"valid", "legal", "reachable"}, LabelClaim::kLegal, LabelClaim::kIllegal);
  return all;
}

}  // namespace

LabelWord WordOfLabel(absl::string_view label) {
  static const auto& vocabulary = *new auto(MakeVocabulary());
  label = Bare(label);
  if (label.empty() || label == "?") return LabelWord::kMissing;
  if (label == "-" || label == "." || label == "_") return LabelWord::kNone;
  if (const std::optional<int> number = WholeNumber(label)) {
    if (*number < -1 || *number > 3) return LabelWord::kOther;
    return static_cast<LabelWord>(static_cast<int>(LabelWord::kZero) + *number);
  }
  const auto found = vocabulary.find(Squeezed(label));
  return found == vocabulary.end() ? LabelWord::kOther : found->second;
}

std::string LabelClaim::ToString() const {
  if (bits_ == kLegal || bits_ == kIllegal) return bits_ == kLegal ? "reachable" : "unreachable";
  std::vector<std::string> names;
  for (const Outcome outcome :
       {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw, Outcome::kInProgress}) {
    if ((bits_ & BitOf(outcome)) != 0) names.emplace_back(noughts::ToString(outcome));
  }
  return names.empty() ? "both" : absl::StrJoin(names, " or ");
}

std::span<const LabelConvention> LabelConventions() {
  static const auto& conventions = *new auto(MakeConventions());
  return conventions;
}

}  // namespace noughts::internal
