#include "noughts/input/detect/choose.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/dispatch.h"
#include "noughts/input/detect/rows.h"
#include "noughts/input/formats/column_names.h"

namespace noughts::internal {
namespace {

struct Attempt {
  size_t row;
  RawBoard board;
  BoardSize size;
};

bool HasToken(const RawBoard& board, Token token) {
  return std::ranges::count(board.cells, token, &RawBoard::Piece::token) > 0;
}

bool IsNothing(const RawBoard& board) {
  return std::ranges::count(board.cells, kNothing, &RawBoard::Piece::token) ==
         std::ssize(board.cells);
}

// 0, 1, 2... or 1, 2, 3...
bool CountsUp(const RawBoard& board) {
  const auto& cells = board.cells;
  for (size_t i = 1; i < cells.size(); ++i) {
    if (cells[i].token != cells[0].token + static_cast<int>(i)) return false;
  }
  return cells.size() > 3 && IsNumber(cells[0].token);
}

class Trials {
 public:
  Trials(const Sample& sample, const ReadOptions& options, GameCache& games)
      : sample_(&sample), options_(&options), spelling_(SpellingOf(options)), games_(&games) {}

  std::vector<Trial> Run() && {
    const FileFormat& format = sample_->format();
    const bool by_key =
        format.kind == FileFormat::Kind::kJson && format.take != FileFormat::Take::kItemsOfValue;
    if (!options_->board.empty() && format.kind != FileFormat::Kind::kJson) {
      if (std::optional<Window> window = NamedWindow(*sample_, options_->board)) {
        Try(*window);
        window->each = Window::Each::kRow;
        if (trials_.empty() && window->count > 1) Try(*window);
      }
      return std::move(trials_);
    }
    for (size_t column = 0; column < (by_key ? 1 : sample_->width()); ++column) Try({column});
    if (by_key && (!trials_.empty() || format.take == FileFormat::Take::kKeyItself)) {
      return std::move(trials_);
    }
    TryRuns(Window::Each::kCell);
    TryRuns(Window::Each::kRow);
    return std::move(trials_);
  }

 private:
  template <typename Test>
  bool MostRows(size_t column, const Test& test) const {
    size_t rows = 0;
    size_t passed = 0;
    for (const FieldRow& row : sample_->rows()) {
      if (column >= row.fields.size() || row.blank()) continue;
      ++rows;
      passed += test(row.fields[column]) ? 1 : 0;
    }
    // A title and a header may outnumber the rows of a short file.
    return passed * 2 >= rows || (passed > 0 && rows - passed <= 3);
  }

  // Finds each run of columns that look like cells, or like rows of cells.
  void TryRuns(Window::Each each) {
    const auto looks_right = [&](absl::string_view text) {
      const Token token = spelling_.TokenOf(text);
      if (each == Window::Each::kCell) return token != kUnknown;
      text = Bare(text);
      return text.size() >= 2 && text.size() <= Game::kMaxSide &&
             (token == kUnknown || token > 9) &&
             spelling_.TokenOf(spelling_.FirstCell(text)) != kUnknown;
    };
    // The bars at the ends of "| |X| |" are a frame, and those of "|X||" are not.
    const bool framed =
        sample_->format().delimiter == '|' &&
        std::ranges::all_of(sample_->rows(), [](const FieldRow& row) {
          return row.fields.size() < 3 ||
                 (row.fields.front().empty() && std::ranges::count(row.fields, "") <= 2 &&
                  row.fields.back().empty());
        });
    const size_t end = sample_->width() - (framed && sample_->width() > 0 ? 1 : 0);
    for (size_t start = framed ? 1 : 0, column = start; column <= end; ++column) {
      if (column < end && MostRows(column, looks_right)) continue;
      TryRun({start, column - start, each});
      start = column + 1;
    }
  }

  bool IsAlwaysEmpty(size_t column) const {
    return std::ranges::all_of(sample_->rows(),
                               [&](auto& row) { return row.field(column).empty(); });
  }

  void TryRun(Window run) {
    constexpr size_t kMostSpare = 12;
    const bool cells = run.each == Window::Each::kCell;
    for (size_t side = Game::kMaxSide; side >= 3; --side) {
      size_t count = cells ? side * side : side;
      if (const auto& size = spelling_.size) count = cells ? size->rows * size->cols : size->rows;
      count *= PlanesOf(spelling_.layout);
      if (count > run.count || count < 2) continue;
      // A delimiter at either end of every line makes no cell.
      while (run.count > count && IsAlwaysEmpty(run.end() - 1)) --run.count;
      while (run.count > count && IsAlwaysEmpty(run.first))
        run = {run.first + 1, run.count - 1, run.each};
      if (run.count > count + kMostSpare && !spelling_.size) return;
      for (size_t shift = 0; shift <= std::min(run.count - count, kMostSpare); ++shift) {
        Try({run.first + shift, count, run.each});
      }
      const auto serves = [&](const Trial& trial) {
        return trial.mapping.window.count == count && trial.readable >= trial.unreadable &&
               Fits(trial, *options_) && (side != 4 || run.count != 18);  // 3x3 and its moves.
      };
      if (spelling_.size || std::ranges::any_of(trials_, serves)) return;
    }
  }

  std::vector<Attempt> Split(const Window& window) const {
    const std::vector<FieldRow>& rows = sample_->rows();
    const bool all_blank = std::ranges::all_of(rows, &FieldRow::blank);
    const bool table = sample_->format().kind == FileFormat::Kind::kTable;
    std::vector<Attempt> attempts;
    RawBoard board;
    for (size_t i = 0; i < rows.size(); ++i) {
      if ((table && rows[i].blank() && !all_blank) ||
          (table && rows[i].fields.size() < window.end()) ||
          !SplitWindow(rows[i], window, spelling_, board)) {
        continue;
      }
      const BoardSize size = *board.SizeIn(spelling_);
      // Long lines of equal length are more likely whole boards than the rows of one.
      constexpr int kWidestOblong = 7;
      if (sample_->format().kind == FileFormat::Kind::kGrids && !spelling_.size &&
          size.rows != size.cols && size.cols > kWidestOblong && !IsDrawn(rows[i].field(0))) {
        continue;
      }
      // Only a slash makes a scrap of text a board.
      if (!spelling_.size && size.rows * size.cols < 9 && (size.cols == 1 || window.count > 1) &&
          !absl::StrContains(rows[i].field(window.first), '/'))
        continue;
      attempts.push_back({i, board, size});
    }
    // Empty fields are everywhere, so a board of nothing else is no evidence for a reading.
    const auto nothing = [](const Attempt& attempt) { return IsNothing(attempt.board); };
    if (table && !std::ranges::all_of(attempts, nothing)) std::erase_if(attempts, nothing);
    // Numbered columns make a header, unless other rows number their empty cells too.
    const auto numbered = [](const Attempt& attempt) {
      return std::ranges::any_of(attempt.board.cells, [](auto cell) { return cell.token > 2; });
    };
    if (table && attempts.size() > 1 && CountsUp(attempts[0].board) &&
        std::none_of(attempts.begin() + 1, attempts.end(), numbered)) {
      attempts.erase(attempts.begin());
    }
    return attempts;
  }

  // Whether a row before the first board is a board with a slip in it, and no title or header.
  bool IsNearMiss(const FieldRow& row, const ColumnMapping& mapping) const {
    if (mapping.format.kind == FileFormat::Kind::kJson) return row.problem.empty() || row.line > 1;
    RawBoard board;
    SplitWindow(row, mapping.window, spelling_, board);
    const int cells = mapping.size.rows * mapping.size.cols;
    const int count = static_cast<int>(board.cells.size());
    const int known = count - static_cast<int>(board.unknown());
    const bool stones = HasToken(board, mapping.alphabet.x) || HasToken(board, mapping.alphabet.o);
    return stones && !CountsUp(board) && known * 3 >= cells * 2 &&
           std::abs(count - cells) * 3 <= cells;
  }

  bool CouldBeCell(size_t column, const Trial& trial) const {
    const std::vector<std::string>& names = trial.mapping.names;
    if (column >= sample_->width() || IsAlwaysEmpty(column) ||
        HasReserved({column}, names, sample_->width(), *options_) ||
        (column < names.size() &&
         (NamesLabel(names[column]) || NamesSomethingElse(names[column])))) {
      return false;
    }
    RawBoard cell;
    std::vector<Mark> marks;
    size_t misfits = 0;
    for (size_t i = trial.mapping.preamble; i < sample_->rows().size(); ++i) {
      cell.Clear();
      cell.Add(sample_->rows()[i].field(column), spelling_);
      misfits += trial.mapping.alphabet.Decode(cell, marks) == 0 ? 1 : 0;
    }
    return misfits * 10 <= trial.readable;
  }

  void Try(const Window& window) {
    const std::vector<Attempt> attempts = Split(window);
    if (attempts.empty()) return;
    std::map<BoardSize, size_t> sizes;
    BoardSize usual = attempts[0].size;
    for (const Attempt& attempt : attempts) {
      const size_t count = ++sizes[attempt.size];
      if (count > sizes[usual]) usual = attempt.size;
    }
    const bool threes =
        std::ranges::any_of(attempts, [](auto& at) { return HasToken(at.board, 3); });
    for (const Alphabet& alphabet : Alphabets()) {
      if (alphabet.o == 3 && !threes) continue;
      Trial trial;
      trial.mapping.window = window;
      trial.mapping.size = usual;
      trial.mapping.alphabet = alphabet;
      Score(attempts, trial);
      if (trial.readable > 0 && Place(trial)) trials_.push_back(std::move(trial));
    }
  }

  void Score(const std::vector<Attempt>& attempts, Trial& trial) const {
    ColumnMapping& mapping = trial.mapping;
    bool minus = false;
    bool ones_won = false;         // The mover never has.
    std::array<size_t, 3> ones{};  // Boards on which the stones written 1 are behind, level, ahead.
    std::vector<Mark> marks;
    for (const Attempt& attempt : attempts) {
      const RawBoard& board = attempt.board;
      if (!IsCredible(attempt.size, mapping.size) ||
          mapping.alphabet.Decode(board, marks) < board.cells.size()) {
        continue;
      }
      if (trial.readable++ == 0) mapping.preamble = attempt.row;
      trial.lines += sample_->rows()[attempt.row].lines;
      minus |= HasToken(board, -1);
      const auto x = std::ranges::count(marks, Mark::kX);
      const auto o = std::ranges::count(marks, Mark::kO);
      trial.x_ahead += x > o ? 1 : 0;
      trial.with_o += o > 0 ? 1 : 0;
      if (x + o > 0) ++ones[x == o ? 1 : (x > o) == (mapping.alphabet.x == 1) ? 2 : 0];
      const bool floats = !std::equal(
          marks.begin() + attempt.size.cols, marks.end(), marks.begin(),
          [](Mark below, Mark above) { return below != Mark::kEmpty || above == Mark::kEmpty; });
      trial.floating += floats && spelling_.gravity ? 1 : 0;
      trial.resting += !floats && x + o >= 4 ? 1 : 0;
      mapping.zeros |= HasToken(board, 0);
      mapping.blank_rows |= HasToken(board, kNothing);
      for (const Mark mark : marks)
        trial.digest = trial.digest * 1000003 + static_cast<int>(mark) + 1;
      const absl::StatusOr<Game>& game = games_->Of(attempt.size);
      if (!game.ok()) continue;
      const Board made = Access::MakeBoard(*game, marks);
      if (!made.Defects(options_->first).empty()) continue;
      ++trial.reachable;
      ones_won = ones_won || (mapping.alphabet.o == 1 && Classify(made) == Outcome::kOWins);
    }
    const Alphabet& alphabet = mapping.alphabet;
    trial.may_be_relative = (alphabet.x == 1 || alphabet.o == 1) && ones[0] > 0 && ones[1] > 0 &&
                            ones[2] == 0 && !ones_won && options_->first == Starter::kX;
    trial.usual = alphabet.letters() ? alphabet.empty != 0 : minus && alphabet.o == -1;
  }

  // Finds where the boards start, and what the columns are called. False if the names rule it out.
  bool Place(Trial& trial) const {
    ColumnMapping& mapping = trial.mapping;
    const Window& window = mapping.window;
    const std::vector<FieldRow>& rows = sample_->rows();
    mapping.format = sample_->format();
    mapping.width = std::max(sample_->width(), window.end());
    const bool nothing_is_empty = mapping.blank_rows;
    mapping.blank_rows &= window.first == 0 && window.end() == mapping.width;
    RawBoard board;
    for (size_t i = mapping.preamble; i-- > 0;) {
      const bool empty_board = (rows[i].blank() ? mapping.blank_rows : nothing_is_empty) &&
                               rows[i].fields.size() == mapping.width &&
                               SplitWindow(rows[i], window, spelling_, board) && IsNothing(board);
      if (empty_board || IsNearMiss(rows[i], mapping)) {
        mapping.preamble = i;
      } else if (!rows[i].blank()) {
        break;
      }
    }
    trial.unreadable = rows.size() - mapping.preamble - trial.readable;
    mapping.names = NamesAbove(*sample_, mapping.preamble, window);
    FindOneHot(trial);
    if (!options_->board.empty()) return true;
    if (HasReserved(window, mapping.names, mapping.width, *options_)) return false;
    for (size_t i = window.first; i < std::min(window.end(), mapping.names.size()); ++i) {
      const std::string& name = mapping.names[i];
      if (window.each == Window::Each::kWhole) trial.name_rank += BoardRank(name);
      if (window.each == Window::Each::kCell && BoardRank(name) == 0 &&
          (NamesLabel(name) || NamesSomethingElse(name)) && !IsTitle(mapping.names)) {
        return false;
      }
    }
    if (window.each != Window::Each::kCell || spelling_.size || mapping.one_hot) return true;
    for (size_t i = window.end(); CouldBeCell(i, trial); ++i) ++trial.spare_cells;
    for (size_t i = window.first; i > 0 && CouldBeCell(i - 1, trial); --i) ++trial.spare_cells;
    return true;
  }

  // Looks just after the board, and then just before it.
  void FindOneHot(Trial& trial) const {
    ColumnMapping& mapping = trial.mapping;
    const size_t moves =
        spelling_.gravity ? mapping.size.cols : mapping.size.rows * mapping.size.cols;
    for (const size_t first : {mapping.window.end(), mapping.window.first - moves}) {
      if (first >= mapping.width || first + moves > mapping.width || mapping.one_hot) continue;
      const auto hot = std::ranges::count_if(sample_->rows(), [&](const FieldRow& row) {
        return HotColumn(row, {first, moves}).has_value();
      });
      if (hot * 10 >= static_cast<int64_t>(trial.readable) * 9 &&
          !HasReserved({first, moves}, mapping.names, mapping.width, *options_))
        mapping.one_hot = {first, moves};
    }
    if (mapping.one_hot) trial.name_rank = 1;
  }

  // A spreadsheet fills a title's row with empty fields.
  static bool IsTitle(const std::vector<std::string>& names) {
    return std::ranges::count(names, "") * 2 > std::ssize(names) ||
           std::ranges::count(names, names.back()) == std::ssize(names);
  }

  const Sample* sample_;
  const ReadOptions* options_;
  Spelling spelling_;
  GameCache* games_;
  std::vector<Trial> trials_;
};

}  // namespace

std::vector<Trial> TryMappings(const Sample& sample, const ReadOptions& options, GameCache& games) {
  return Trials(sample, options, games).Run();
}

}  // namespace noughts::internal
