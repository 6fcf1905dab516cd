#include "noughts/crosscheck/diagnose/diagnosis.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/checkers/held_sets.h"
#include "noughts/crosscheck/boards/supply.h"

namespace noughts::internal {
namespace {

// Reachable boards first, then fewer stones, then X's and O's stones nearer the top.
auto SizeKey(const Group& group) {
  const auto only = [&](char letter) {
    std::string bits(group.cells.rbegin(), group.cells.rend());
    for (char& cell : bits) cell = cell == letter ? '1' : '0';
    return bits;
  };
  return std::tuple(!group.truth.reachable(), -std::ranges::count(group.cells, '.'), only('X'),
                    only('O'));
}

// Takes the buckets that pass the test out, as one group.
template <typename Buckets, typename Test>
void TakeGroup(Buckets& buckets, const std::string& cause, const Test& test,
               std::vector<Group>& groups) {
  Group group;
  std::erase_if(buckets, [&](const auto& bucket) {
    if (!test(bucket.first)) return false;
    group.Absorb(bucket.second);
    return true;
  });
  group.cause = cause;
  if (group.count > 0) groups.push_back(std::move(group));
}

std::string PlainCause(const Game& game, Said said, const std::string& answer) {
  if (said == Said::kInvalid) return "calls a reachable board invalid";
  if (said == Said::kUnknown) return "gives an unknown answer";
  if (said != Said::kException) return "";
  if (const size_t crash = answer.find("crashes ("); crash != std::string::npos)
    return answer.substr(crash, answer.find(')', crash) + 1 - crash);
  const size_t start = answer.find("raises ");
  const std::string cause = answer.substr(start, answer.find(':', start) - start);
  const bool indexing = absl::StrContains(cause, "Index") || absl::StrContains(cause, "TypeError");
  return game.rows() != game.cols() && indexing
             ? cause + " on a rectangle: it may mix up height and width"
             : cause;
}

std::vector<Line> LinesOfSets(const Game& game) {
  std::vector<Line> lines;
  for (const WinningSet& set : RulesOf(game).sets()) lines.push_back(LineOf(game, Mark::kX, set));
  return lines;
}

bool HoldsSet(absl::string_view cells, char letter, const WinningSet& set) {
  const auto own = [&](int cell) { return cells[cell] == letter; };
  return std::ranges::all_of(set.cells, own) && std::ranges::none_of(set.flanks, own);
}

}  // namespace

void Group::Absorb(const Group& other) {
  const uint64_t total = count + other.count;
  const auto empties = [](const Group& group) { return std::ranges::count(group.cells, '.'); };
  const bool larger = truth.reachable() && empties(other) < empties(*this);
  if (count == 0 || (!larger && SizeKey(other) < SizeKey(*this))) *this = other;
  count = total;
}

Diagnosis::Diagnosis(const Game& game, bool needs_moves)
    : game_(game),
      sets_(RulesOf(game).sets()),
      lines_(LinesOfSets(game)),
      seen_(2 * lines_.size()),
      unseen_(seen_.size()),
      misses_(seen_.size()),
      needs_moves_(needs_moves),
      records_(game, lines_),
      always_held_(game.cells(), true) {}

std::vector<int> Diagnosis::LinesOf(absl::string_view cells, Outcome winner) const {
  const char letter = winner == Outcome::kXWins ? 'X' : 'O';
  std::vector<int> held;
  for (size_t line = 0; line < lines_.size(); ++line) {
    if (HoldsSet(cells, letter, sets_[line])) {
      held.push_back(static_cast<int>(line + (letter == 'X' ? 0 : lines_.size())));
    }
  }
  return held;
}

void Diagnosis::NoteSeen(absl::string_view cells, Outcome winner, Said said) {
  // On a full board, "game over" does not show that it has seen the line.
  if (unseen_ == 0 || (said == Said::kSomeone && IsFull(cells))) return;
  // Only the few lines not yet seen need a look.
  const char letter = winner == Outcome::kXWins ? 'X' : 'O';
  const size_t offset = letter == 'X' ? 0 : lines_.size();
  for (size_t line = 0; line < lines_.size(); ++line) {
    if (seen_[offset + line] || !HoldsSet(cells, letter, sets_[line])) {
      continue;
    }
    if (LinesOf(cells, winner).size() == 1) {
      seen_[offset + line] = true;
      --unseen_;
    }
    return;
  }
}

void Diagnosis::Keep(const Questions& questions, size_t i, Said said) {
  const size_t most = std::min(40'000, (1 << 21) / game_.cells());
  sample_.push_back({std::string(questions.cells(i)), questions.truth(i), said});
  if (sample_.size() == most) {
    std::erase_if(sample_, [&](const RightAnswer&) { return random_.Below(2) == 0; });
    stride_ *= 2;
  }
  skip_ = random_.Below(2 * stride_ - 1);
}

Observation Diagnosis::Observe(absl::string_view cells, Outcome lines, Said said) const {
  const bool swap = game_.misere() && (said == Said::kX || said == Said::kO);
  return {SpecOf(game_), cells, lines, swap ? (said == Said::kX ? Said::kO : Said::kX) : said};
}

Diagnosis::Key Diagnosis::NoteWrong(const Questions& questions, size_t i, Said said,
                                    std::string plain_cause) {
  const Questions::Truth& truth = questions.truth(i);
  const Observation seen = Observe(questions.cells(i), truth.lines, said);
  Key key = {.plain_cause = std::move(plain_cause), .expected = truth.lines, .said = seen.said};
  if (!key.plain_cause.empty() || truth.lines == Outcome::kBoth) return key;
  for (size_t s = 0; s < Symptoms().size(); ++s) {
    const Symptom& symptom = Symptoms()[s];
    if (symptom.about_runs && !RulesOf(game_).on_rectangle()) continue;
    if (symptom.would_give(seen))
      (symptom.could_show(seen) ? key.symptoms : key.refutes) |= 1U << s;
  }
  key.missed = seen.MissesWin();
  if (seen.HasWinner()) key.won = LinesOf(seen.cells, truth.lines);
  if (key.won.size() == 1) {
    misses_[key.won[0]] += key.missed ? 1 : 0;
    records_.Add(key.won[0] % lines_.size(), seen, truth.last_move, false);
  }
  return key;
}

void Diagnosis::AddWrong(const Questions& questions, size_t i, Said said,
                         const std::string& answer) {
  const Key key = NoteWrong(questions, i, said, PlainCause(game_, said, answer));
  const Observation seen = Observe(questions.cells(i), key.expected, said);
  if (key.plain_cause.empty() && key.expected != Outcome::kBoth &&
      (seen.InventsWin('X') || seen.InventsWin('O'))) {
    // If it does not say who won, the smallest example will have to show it.
    const bool names = said == Said::kX || said == Said::kO;
    const char letter = seen.InventsWin('X') ? 'X' : 'O';
    for (int cell = 0; cell < game_.cells(); ++cell) {
      const char held = seen.cells[cell];
      if (names ? held != letter : held == '.') always_held_[cell] = false;
    }
  }
  buckets_[key].Absorb({"", 1, std::string(seen.cells), questions.truth(i), said, answer});
}

template <typename Test>
double Diagnosis::RightAnswersWhere(const Test& test) const {
  const auto passes = [&](const RightAnswer& right) {
    return right.truth.lines != Outcome::kBoth &&
           test(Observe(right.cells, right.truth.lines, Said::kNothing));
  };
  return static_cast<double>(std::ranges::count_if(sample_, passes) * stride_);
}

void Diagnosis::GroupByLineRecords(Buckets& buckets, std::vector<Group>& groups) const {
  if (buckets.empty()) return;
  LineRecords records = records_;
  for (const RightAnswer& right : sample_) {
    const Observation seen = Observe(right.cells, right.truth.lines, right.said);
    const std::vector<int> won =
        seen.HasWinner() ? LinesOf(right.cells, seen.expected) : std::vector<int>();
    if (won.size() == 1) records.Add(won[0] % lines_.size(), seen, right.truth.last_move, true);
  }
  if (needs_moves_ && RulesOf(game_).on_rectangle() && records.CountsOneWay()) {
    TakeGroup(
        buckets,
        "counts only one way from the last move, and so misses a line that the move completes from "
        "within",
        [](const Key& key) { return key.missed; }, groups);
  }
  std::vector<std::string> reads;
  std::vector<bool> misread(lines_.size());
  for (size_t line = 0; line < lines_.size(); ++line) {
    const std::optional<int> cell = records.CellThatAnswers(line);
    misread[line] = cell.has_value();
    if (cell)
      reads.push_back(absl::StrCat("cell ", *cell + 1, " for ", NameOfSet(game_, sets_[line])));
  }
  TakeGroup(
      buckets, "answers from a cell outside the line: " + absl::StrJoin(reads, ", "),
      [&](const Key& key) {
        return std::ranges::any_of(key.won,
                                   [&](int place) { return misread[place % lines_.size()]; });
      },
      groups);
}

std::vector<int> Diagnosis::EmptyLinesOf(absl::string_view cells) const {
  std::vector<int> empty;
  for (size_t line = 0; line < lines_.size(); ++line) {
    if (std::ranges::all_of(sets_[line].cells, [&](int cell) { return cells[cell] == '.'; }))
      empty.push_back(static_cast<int>(line));
  }
  return empty;
}

std::string Diagnosis::ConfirmedCause(const Group& group) const {
  if (group.symptom == nullptr) return group.cause;
  const Observation seen = Observe(group.cells, group.truth.lines, group.said);
  bool holds = group.symptom->could_show(seen);
  if (holds && group.symptom->blames_empty_lines) {
    // Any other board with the same lines, and with those empty lines too, would go wrong as well.
    const std::vector<int> empty = EmptyLinesOf(group.cells);
    const std::vector<int> won = LinesOf(group.cells, seen.expected);
    holds = std::ranges::none_of(sample_, [&](const RightAnswer& right) {
      return right.truth.lines == seen.expected && LinesOf(right.cells, seen.expected) == won &&
             std::ranges::includes(EmptyLinesOf(right.cells), empty);
    });
  }
  return holds ? group.cause : "unexplained";
}

void Diagnosis::GroupUnseenLines(Buckets& buckets, std::vector<Group>& groups) const {
  const size_t count = lines_.size();
  // A line is blind if it was missed by itself, and never seen so. One or two misses in a sample
  // may have any cause.
  const int least_misses = game_.cells() > kExhaustibleCells ? 3 : 1;
  std::vector<bool> blind(2 * count);
  for (size_t place = 0; place < 2 * count; ++place)
    blind[place] = misses_[place] >= least_misses && !seen_[place];
  std::array<std::vector<bool>, 3> unseen;  // For either player, for X only, and for O only.
  for (size_t line = 0; line < count; ++line) {
    const bool x = blind[line];
    const bool o = blind[count + line];
    unseen[0].push_back((x || o) && !seen_[line] && !seen_[count + line]);
    unseen[1].push_back(x && !unseen[0].back());
    unseen[2].push_back(o && !unseen[0].back());
  }
  std::vector<bool> explained(2 * count);
  for (size_t who = 0; who < unseen.size(); ++who) {
    if (std::ranges::count(unseen[who], true) == 0) continue;
    for (size_t place = 0; place < 2 * count; ++place) {
      if (unseen[who][place % count] && (who == 0 || who == 1 + place / count))
        explained[place] = true;
    }
    const std::string prefix = who == 0 ? "" : who == 1 ? "for X, " : "for O, ";
    TakeGroup(
        buckets, prefix + DescribeUnseen(game_, lines_, unseen[who]),
        [&](const Key& key) {
          return key.missed &&
                 std::ranges::all_of(key.won, [&](int place) { return explained[place]; });
        },
        groups);
  }
}

void Diagnosis::GroupBySymptom(Buckets& buckets, std::vector<Group>& groups) const {
  const std::span<const Symptom> symptoms = Symptoms();
  const auto explained_by = [&](size_t s) {
    double count = 0;
    for (const auto& [key, group] : buckets)
      count += (key.symptoms >> s & 1) * static_cast<double>(group.count);
    return count;
  };
  // The right answers where each could show, and where it could not though the answer might be
  // wrong.
  std::vector<double> right(symptoms.size());
  std::vector<double> controls(symptoms.size());
  for (size_t s = 0; s < symptoms.size(); ++s) {
    const Symptom& symptom = symptoms[s];
    if (explained_by(s) == 0) continue;
    right[s] = RightAnswersWhere(symptom.could_show);
    if (symptom.comparable == nullptr) continue;
    controls[s] = RightAnswersWhere([&](const Observation& seen) {
      return symptom.comparable(seen) && !symptom.could_show(seen);
    });
  }
  while (true) {
    uint32_t refuted = 0;
    for (const auto& [key, group] : buckets) refuted |= key.refutes;
    size_t best = 0;
    std::pair<double, double> most = {0, 0};
    for (size_t s = 0; s < symptoms.size(); ++s) {
      const double wrong = explained_by(s);
      const double share = wrong / (wrong + right[s] + 1e-9);
      // One board makes no pattern, unless there is no other on which the fault could show.
      const bool fits = share >= symptoms[s].least_share && (wrong > 1 || right[s] == 0);
      // Had the feature nothing to do with it, some boards without it would have gone wrong too.
      constexpr double kLeastExpected = 3;
      const bool specific =
          symptoms[s].comparable == nullptr ||
          ((refuted >> s & 1) == 0 && controls[s] * share >= kLeastExpected - 1e-6);
      if (fits && specific && wrong > 0 && std::pair(wrong, share - 1e-6) > most) {
        most = {wrong, share};
        best = s;
      }
    }
    if (most.first == 0) return;
    TakeGroup(
        buckets, symptoms[best].cause,
        [&](const Key& key) { return (key.symptoms >> best & 1) != 0; }, groups);
    groups.back().symptom = &symptoms[best];
  }
}

// A slip in a table of lines: the same k cells are in every win that it invents.
void Diagnosis::GroupFalseLine(Buckets& buckets, std::vector<Group>& groups) const {
  std::vector<int> cells;
  for (int cell = 0; cell < game_.cells(); ++cell) {
    if (always_held_[cell]) cells.push_back(cell + 1);
  }
  const auto invented = [&](const Key& key) {
    const Observation seen = {SpecOf(game_), "", key.expected, key.said};
    return key.plain_cause.empty() && (seen.InventsWin('X') || seen.InventsWin('O'));
  };
  double wrong = 0;
  for (const auto& [key, group] : buckets)
    wrong += invented(key) ? static_cast<double>(group.count) : 0;
  if (cells.size() != sets_.front().cells.size() || wrong < 2) return;
  const double right = RightAnswersWhere([&](const Observation& seen) {
    const char letter = seen.cells[cells[0] - 1];
    return letter != '.' && seen.expected == Outcome::kInProgress &&
           std::ranges::all_of(cells, [&](int cell) { return seen.cells[cell - 1] == letter; });
  });
  if (right > wrong) return;
  TakeGroup(buckets, absl::StrCat("takes cells ", absl::StrJoin(cells, ", "), " for a line"),
            invented, groups);
}

std::vector<Group> Diagnosis::Groups() const {
  Buckets buckets = buckets_;
  std::vector<Group> groups;
  GroupByLineRecords(buckets, groups);
  GroupUnseenLines(buckets, groups);
  GroupFalseLine(buckets, groups);
  GroupBySymptom(buckets, groups);
  while (!buckets.empty()) {
    const Key first = buckets.begin()->first;
    const bool plain = !first.plain_cause.empty();
    TakeGroup(
        buckets, plain ? first.plain_cause : "unexplained",
        [&](const Key& key) {
          return key.plain_cause == first.plain_cause &&
                 (plain || (key.expected == first.expected && key.said == first.said));
        },
        groups);
  }
  std::ranges::stable_sort(groups, {}, SizeKey);
  return groups;
}

}  // namespace noughts::internal
