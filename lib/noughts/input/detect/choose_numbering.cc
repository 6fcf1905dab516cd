// What the numbers in a file's games mean. The usual meaning stays unless another makes clearly
// more games legal.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/input/detect/choose.h"
#include "noughts/input/detect/rows.h"

namespace noughts::internal {
namespace {

// As in "(7, 7)", "7,7 8,8", "[[7, 7], [8, 8]]" or "0,0,-2,1".
std::optional<std::string> GapBetweenPairsOf(absl::string_view text) {
  std::vector<absl::string_view> words = WordsOfGame(text, false);
  std::erase_if(words, [](absl::string_view word) { return !WholeNumber(word); });
  const auto gap = [&](size_t i) { return std::string(words[i].end(), words[i + 1].begin()); };
  if (words.empty() || words.size() % 2 == 1) return std::nullopt;
  const bool negative =
      std::ranges::any_of(words, [](auto word) { return WholeNumber(word) < -1; }) &&
      std::ranges::all_of(words, [](auto word) { return WholeNumber(word) < Game::kMaxSide; });
  const bool brackets = absl::StrContains(text, '(') || std::ranges::count(text, '[') > 1;
  if (words.size() == 2) return negative || brackets ? std::optional("") : std::nullopt;
  for (size_t i = 1; i + 1 < words.size() && !negative; ++i) {
    if ((gap(i) == gap(0)) != (i % 2 == 0) || (i % 2 == 1 && gap(i) == ",")) return std::nullopt;
  }
  return gap(0) == "," || brackets || negative || absl::StrContains(gap(1), ';')
             ? std::optional(gap(1))
             : std::nullopt;
}

struct Replayed {
  size_t games = 0;
  size_t legal = 0;
  size_t off_board = 0;
  size_t unreadable = 0;
  std::string example;  // The first illegal move.
};

Replayed Replay(const Sample& sample, const ColumnMapping& mapping, const Game& game) {
  Replayed all;
  std::vector<WrittenMove> moves;
  for (const FieldRow& row : sample.rows()) {
    const bool decoded = DecodeMoves(row, mapping, moves).empty();
    all.unreadable += !decoded && !moves.empty() ? 1 : 0;
    if (!decoded || moves.empty()) continue;
    Position position(game);
    const std::optional<IllegalMove> illegal = PlayMoves(moves, mapping, position);
    ++all.games;
    all.legal += illegal ? 0 : 1;
    all.off_board += illegal && illegal->foul == Foul::kOffBoard ? 1 : 0;
    if (illegal && all.example.empty())
      all.example = absl::StrCat("line ", row.line, ", ", illegal->ToString());
  }
  return all;
}

}  // namespace

std::optional<std::string> GapBetweenPairs(const Sample& sample, const ColumnMapping& mapping) {
  int lead = 0;
  std::optional<std::string> usual;
  std::vector<WrittenMove> moves;
  for (const FieldRow& row : sample.rows()) {
    if (!DecodeMoves(row, mapping, moves).empty() || moves.empty()) continue;
    const auto fields = std::span(row.fields).subspan(mapping.window.first);
    const std::optional<std::string> gap = GapBetweenPairsOf(
        absl::StrJoin(fields.first(std::min(mapping.window.count, fields.size())), ","));
    lead += gap ? 1 : moves.size() > 2 ? -1 : 0;
    if (gap > usual) usual = gap;
  }
  return lead > 0 ? usual : std::nullopt;
}

absl::StatusOr<ColumnMapping> ChooseNumbering(const Sample& sample, ColumnMapping mapping,
                                              const ReadOptions& options, const Game& game) {
  const std::optional<std::string> gap = GapBetweenPairs(sample, mapping);
  if (!mapping.places && (options.pairs || gap))
    mapping.pairs = options.pairs.value_or(Pairs::kRowCol);
  mapping.base = options.base.value_or(mapping.pairs ? 0 : 1);

  std::vector<std::pair<ColumnMapping, std::string>> rivals;
  const auto add = [&](std::optional<Pairs> pairs, int base, const std::string& option) {
    ColumnMapping& rival = rivals.emplace_back(mapping, option).first;
    rival.pairs = pairs;
    rival.base = base;
  };
  const bool open_pairs = mapping.pairs && !options.pairs;
  if (open_pairs && !options.base && game.cols() >= 9)
    add(Pairs::kOffsets, 0, Advice("{pairs=offsets}"));
  if (open_pairs && game.rows() != game.cols())
    add(Pairs::kXY, mapping.base, Advice("{pairs=x-y}"));
  if (!mapping.places && !options.base)
    add(mapping.pairs, 1 - mapping.base, OptionText("base", absl::StrCat(1 - mapping.base)));

  Replayed usual = Replay(sample, mapping, game);
  for (const auto& [rival, option] : rivals) {
    const Replayed other = Replay(sample, rival, game);
    const bool offsets = rival.pairs == Pairs::kOffsets;
    if (other.legal >= usual.legal + (offsets ? 1 : std::max(kLeastLead, other.games / 20))) {
      mapping = rival;
      usual = other;
      break;
    }
    if (other.legal == other.games && (usual.off_board > 0 || (offsets && gap == ", "))) {
      return absl::FailedPreconditionError(absl::StrCat(
          "it can be read in two ways: its games are all legal with ", option, "; give that, or ",
          offsets ? Advice("{pairs=row-col}") : OptionText("base", absl::StrCat(mapping.base))));
    }
  }

  if (options.board.empty() && mapping.window.count > 1 &&
      IsMany(usual.unreadable, sample.rows().size())) {
    return absl::FailedPreconditionError(absl::StrCat(
        Grouped(usual.unreadable), " of ", Counted(sample.rows().size(), "row"),
        Advice(
            " have something else among their moves; give the moves' columns, as in {board=1-9}")));
  }

  // Places count their rows from the bottom, so the usual size is only a guess for them.
  const bool too_small =
      mapping.places ? usual.off_board > 0
                     : usual.off_board * 2 > usual.games && (mapping.pairs || usual.games > 2);
  const bool misfit = usual.games >= 20 && usual.legal * 2 < usual.games && !options.base;
  if (!misfit && (options.game.size || !too_small)) return mapping;
  return absl::FailedPreconditionError(absl::StrCat(
      "its moves do not fit ", game.ToString(), ": ", Grouped(usual.games - usual.legal), " of ",
      Counted(usual.games, "game"), " go wrong, as at ", usual.example,
      Advice("; give {size}, {game}, {pairs} or the moves' columns ({board})"),
      misfit ? Advice(". If they are as they were played, give {base}") : ""));
}

}  // namespace noughts::internal
