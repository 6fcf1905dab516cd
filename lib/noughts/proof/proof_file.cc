#include "noughts/proof/proof_file.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

constexpr uint64_t kProofVersion = 1;
constexpr size_t kLongestProofLine = 1 << 16;
constexpr size_t kMostProofSymmetries = 48;

class ProofReader {
 public:
  ProofReader(absl::FunctionRef<absl::StatusOr<bool>(std::string&)> read_more, uint64_t most_bytes)
      : read_more_(read_more), most_bytes_(most_bytes) {}

  absl::StatusOr<ProofFile> Read() {
    NOUGHTS_RETURN_IF_ERROR(NextLine());
    if (!Take("noughts") || !Take("proof")) return Refuse("it should be 'noughts proof 1'");
    NOUGHTS_ASSIGN_OR_RETURN(const uint64_t version, Number("a version", 1, UINT32_MAX));
    if (version > kProofVersion) {
      return absl::UnimplementedError(absl::StrCat(
          "it is a proof of version ", version, ", and this Noughts reads up to ", kProofVersion));
    }
    NOUGHTS_RETURN_IF_ERROR(ReadRules());
    NOUGHTS_RETURN_IF_ERROR(ReadClaim());
    while (file_.steps.size() < steps_) NOUGHTS_RETURN_IF_ERROR(ReadStep());
    NOUGHTS_RETURN_IF_ERROR(Expect("done"));
    NOUGHTS_RETURN_IF_ERROR(NextLine(true));
    if (!words_.empty()) return Refuse("there is more after 'done'");
    return std::move(file_);
  }

 private:
  absl::Status Refuse(absl::string_view reason) const {
    const std::string step = in_step_ ? absl::StrCat("step ", file_.steps.size() + 1, ", ") : "";
    return absl::DataLossError(absl::StrCat(step, "line ", line_, ": ", reason));
  }

  // Goes on to the next line that is not blank.
  absl::Status NextLine(bool may_end = false) {
    if (HasWord()) return Refuse("it has too many words");
    words_.clear();
    word_ = 0;
    while (words_.empty()) {
      const size_t end = std::min(text_.find('\n', start_), text_.size());
      if (end - start_ > kLongestProofLine) return ++line_, Refuse("it is too long");
      if (end == text_.size() && more_) {
        text_.erase(0, std::exchange(start_, 0));
        NOUGHTS_ASSIGN_OR_RETURN(more_, read_more_(text_));
        continue;
      }
      if (start_ == text_.size())
        return may_end ? absl::OkStatus() : Refuse("the file ends here, so it has been cut");
      ++line_;
      for (const absl::string_view word :
           absl::StrSplit(absl::string_view(text_).substr(start_, end - start_),
                          absl::ByAnyChar(" \t"), absl::SkipEmpty()))
        words_.push_back(word);
      start_ = std::min(end + 1, text_.size());
    }
    return absl::OkStatus();
  }

  bool HasWord() const { return word_ < words_.size(); }
  absl::string_view NextWord() { return HasWord() ? words_[word_++] : ""; }

  bool Take(absl::string_view word) {
    const bool there = HasWord() && words_[word_] == word;
    word_ += there ? 1 : 0;
    return there;
  }

  absl::Status Expect(absl::string_view word) {
    NOUGHTS_RETURN_IF_ERROR(NextLine());
    return Take(word) ? absl::OkStatus() : Refuse(absl::StrCat("expected '", word, "'"));
  }

  absl::StatusOr<uint64_t> NumberIn(absl::string_view word, const char* what, uint64_t least,
                                    uint64_t most) const {
    uint64_t number = 0;
    if (absl::SimpleAtoi(word, &number) && number >= least && number <= most) return number;
    return Refuse(absl::StrCat("expected ", what, least == most ? " " : " from ", least,
                               least == most ? "" : absl::StrCat(" to ", most)));
  }

  absl::StatusOr<uint64_t> Number(const char* what, uint64_t least, uint64_t most) {
    return NumberIn(NextWord(), what, least, most);
  }

  // The rest of the line, with cells counted from `base`.
  absl::Status ReadCells(int base, std::vector<int>& cells) {
    while (HasWord()) {
      NOUGHTS_ASSIGN_OR_RETURN(const uint64_t number, Number("a cell", 1, cells_));
      cells.push_back(static_cast<int>(number) - 1 + base);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<ProofFile::Item> ReadLink(uint64_t first_step) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(NextWord(), absl::MaxSplits('/', 1));
    NOUGHTS_ASSIGN_OR_RETURN(const uint64_t step,
                             NumberIn(parts.first, "a step", first_step, steps_));
    NOUGHTS_ASSIGN_OR_RETURN(const uint64_t symmetry,
                             NumberIn(parts.second.empty() ? "0" : parts.second, "a symmetry", 0,
                                      file_.symmetries.size() - 1));
    return ProofFile::Item{0, static_cast<uint8_t>(symmetry), static_cast<uint32_t>(step - 1)};
  }

  // Up to the line of moves.
  absl::Status ReadRules() {
    Rules& rules = file_.rules;
    NOUGHTS_RETURN_IF_ERROR(Expect("size"));
    for (int* side : {&rules.layers, &rules.rows, &rules.cols}) {
      NOUGHTS_ASSIGN_OR_RETURN(*side, Number("a side", 1, kMaxSide));
    }
    cells_ = rules.layers * rules.rows * rules.cols;
    if (cells_ > kMaxCells) return Refuse("the board has too many cells");
    Permutation& identity = file_.symmetries.emplace_back(cells_);
    std::iota(identity.begin(), identity.end(), 0);

    NOUGHTS_RETURN_IF_ERROR(NextLine());
    if (Take("k")) {
      NOUGHTS_ASSIGN_OR_RETURN(rules.k, Number("a length", 1, kMaxSide));
      NOUGHTS_RETURN_IF_ERROR(NextLine());
    } else if (Take("shape")) {
      rules.shape = std::string(NextWord());
      NOUGHTS_RETURN_IF_ERROR(NextLine());
    } else {
      for (rules.lines.emplace(); rules.lines->size() <= kMaxListedSets && Take("line");) {
        NOUGHTS_RETURN_IF_ERROR(ReadCells(1, rules.lines->emplace_back()));
        NOUGHTS_RETURN_IF_ERROR(NextLine());
      }
      if (rules.lines->empty()) return Refuse("expected 'k', 'shape' or 'line'");
    }
    for (const auto& [name, flag] : {std::pair("gravity", &rules.gravity),
                                     {"wrap", &rules.wrap},
                                     {"exact", &rules.exact},
                                     {"misere", &rules.misere}}) {
      *flag = Take(name);
      if (*flag) NOUGHTS_RETURN_IF_ERROR(NextLine());
    }
    while (file_.symmetries.size() < kMostProofSymmetries && Take("symmetry")) {
      NOUGHTS_RETURN_IF_ERROR(ReadCells(0, file_.symmetries.emplace_back()));
      NOUGHTS_RETURN_IF_ERROR(NextLine());
    }
    return Take("moves") ? ReadCells(0, file_.moves) : Refuse("expected 'moves'");
  }

  absl::Status ReadClaim() {
    NOUGHTS_RETURN_IF_ERROR(NextLine());
    using enum ProofFile::Claim;
    file_.claim = Take("x-wins") ? kXWins : Take("o-wins") ? kOWins : kDraw;
    if (file_.claim == kDraw && !Take("draw"))
      return Refuse("expected 'x-wins', 'o-wins' or 'draw'");
    for (int roots = file_.claim == kDraw ? 2 : 1; roots > 0; --roots) {
      NOUGHTS_ASSIGN_OR_RETURN(file_.roots.emplace_back(), ReadLink(1));
    }
    NOUGHTS_RETURN_IF_ERROR(Expect("steps"));
    const uint32_t last_root = std::ranges::max(file_.roots, {}, &ProofFile::Item::step).step;
    NOUGHTS_ASSIGN_OR_RETURN(steps_, Number("a count", last_root + uint64_t{1}, UINT32_MAX));
    return absl::OkStatus();
  }

  absl::Status ReadStep() {
    using enum ProofFile::Kind;
    in_step_ = true;
    const uint64_t number = file_.steps.size() + 1;
    NOUGHTS_RETURN_IF_ERROR(NextLine());
    NOUGHTS_RETURN_IF_ERROR(Number("the number", number, number).status());
    const auto& names = ProofFile::kKindNames;
    const auto name = std::ranges::find(names, NextWord());
    if (name == names.end()) return Refuse("expected 'win', 'move', 'answers', 'pairs' or 'end'");
    ProofFile::Step step = {file_.items.size(), 0,
                            static_cast<ProofFile::Kind>(name - names.begin())};

    const int least = step.kind == kPairs || step.kind == kEnd ? 0 : 1;
    const int most = step.kind == kPairs || step.kind == kAnswers ? cells_ + 1 : least;
    for (; step.items < least || (HasWord() && step.items < most); ++step.items) {
      uint64_t cell = 0;
      if (step.kind != kAnswers || !Take("pass")) {
        NOUGHTS_ASSIGN_OR_RETURN(cell, Number("a cell", 1, cells_));
      }
      ProofFile::Item& item = file_.items.emplace_back();
      if (step.kind == kMove || step.kind == kAnswers) {
        NOUGHTS_ASSIGN_OR_RETURN(item, ReadLink(number + 1));
      }
      item.cell = static_cast<int16_t>(cell - 1);
    }
    if (HasWord()) return Refuse("it has too many words");
    in_step_ = false;
    file_.steps.push_back(step);

    // The other half is for the checker, which keeps the positions of shared steps.
    if (2 * (number * sizeof step + file_.items.size() * sizeof(ProofFile::Item)) <= most_bytes_)
      return absl::OkStatus();
    return absl::ResourceExhaustedError(absl::StrCat("by step ", number, " it needs more than ",
                                                     ByteSize(most_bytes_),
                                                     "; --memory allows more"));
  }

  absl::FunctionRef<absl::StatusOr<bool>(std::string&)> read_more_;
  const uint64_t most_bytes_;
  std::string text_;
  size_t start_ = 0;  // Of the next line.
  bool more_ = true;
  uint64_t line_ = 0;
  std::vector<absl::string_view> words_;
  size_t word_ = 0;
  bool in_step_ = false;

  ProofFile file_;
  int cells_ = 0;
  uint64_t steps_ = UINT32_MAX;
};

}  // namespace

absl::StatusOr<ProofFile> ReadProofFile(
    absl::FunctionRef<absl::StatusOr<bool>(std::string& text)> read_more, uint64_t most_bytes) {
  return ProofReader(read_more, most_bytes).Read();
}

}  // namespace noughts::internal
