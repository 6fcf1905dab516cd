#include "noughts/testing/callable.h"

#include <exception>
#include <span>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/random.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/crosscheck/diagnose/answer_map.h"
#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/document/render.h"
#include "noughts/engine/position.h"
#include "noughts/report/describe.h"

namespace noughts::internal {
namespace {

using CellKind = Callable::Cells;

std::string Spelled(const Symbol& symbol) {
  const char* quote = symbol.kind == Symbol::Kind::kChar ? "'" : "\"";
  return symbol.kind == Symbol::Kind::kNumber
             ? symbol.text
             : absl::StrCat(quote, absl::CEscape(symbol.text), quote);
}

class CallableChecker final : public CheckerUnderTest {
 public:
  CallableChecker(const Callable& callable, CellValues symbols)
      : callable_(&callable), symbols_(std::move(symbols)) {
    traits_.per_player = callable.per_player;
    traits_.symbols = {symbols_[0].text, symbols_[1].text, symbols_[2].text};
  }

  const CheckerTraits& traits() const override { return traits_; }
  const AnswerTable& table() const override { return table_; }

  Replies Ask(const Questions& questions) override {
    Replies replies;
    for (size_t i = 0; i < questions.size(); ++i) {
      const Board board = questions.board(i);
      for (size_t call = 0; call < traits_.calls(); ++call)
        replies.answers.push_back(table_.Intern(Answer(board, call == 0 ? Mark::kX : Mark::kO)));
    }
    return replies;
  }

  std::string Reproduce(const Questions& questions, size_t i) override {
    const Board board = questions.board(i);
    const bool o_won = ExpectedOf(questions, i) == Outcome::kOWins;
    if (callable_->cells != CellKind::kBits) {
      return absl::StrCat("checker(", board.ToString(),
                          traits_.per_player ? ", " + Spelled(symbols_[o_won ? 1 : 0]) : "", ")");
    }
    const auto stones = [&](Mark player) {
      return absl::StrCat("0x", absl::Hex(BitboardOf(board, player)));
    };
    return absl::StrCat("checker(",
                        traits_.per_player ? stones(o_won ? Mark::kO : Mark::kX)
                                           : stones(Mark::kX) + ", " + stones(Mark::kO),
                        ")");
  }

  Fit FitOn(const Questions& plain) {
    const Replies replies = Ask(plain);
    return AnswerMap(plain, replies.answers, table_, traits_).FitOn(plain, replies.answers);
  }

 private:
  std::string Answer(const Board& board, Mark player) const {
    try {
      return callable_->answer(board, player, symbols_)
          .value_or(kCallFailed +
                    absl::StrCat("its array is no board of ", board.game().ToString()));
    } catch (const std::exception& error) {
      return kRaised + absl::StrCat("an exception: ", error.what());
    }
  }

  const Callable* callable_;
  CellValues symbols_;
  CheckerTraits traits_;
  AnswerTable table_;
};

// X, O and an empty cell, the most usual first.
std::vector<CellValues> UsualSymbols(const Callable& callable) {
  std::vector<CellValues> usual;
  const auto add = [&](auto x, auto o, auto empty) {
    usual.push_back({Symbol::Of(x), Symbol::Of(o), Symbol::Of(empty)});
  };
  switch (callable.cells) {
    case CellKind::kChar:
      for (const char* marks : {"XO", "xo"}) {
        for (const char empty : {' ', '.', '-', '_', '\0'}) add(marks[0], marks[1], empty);
      }
      break;
    case CellKind::kText:
      for (const char* empty : {"", " ", ".", "-", "_"}) add("X", "O", empty);
      break;
    case CellKind::kNumber:
      add(1, -1, 0);
      add(1, 2, 0);
      break;
    case CellKind::kEnum:
    case CellKind::kTextOrRows:
      if (callable.own.size() == 3) usual = {callable.own};
      break;
    default:
      add("X", "O", "");
  }
  return usual;
}

CellValues ForEachCell(CellValues symbols, const Game& game, bool numbered) {
  symbols[2].empty = true;
  symbols.resize(2 + game.cells(), Symbol(symbols[2]));
  for (int cell = 0; numbered && cell < game.cells(); ++cell) {
    const Symbol::Kind kind = symbols[0].kind;
    symbols[2 + cell] = kind == Symbol::Kind::kChar   ? Symbol::Of(static_cast<char>('1' + cell))
                        : kind == Symbol::Kind::kText ? Symbol::Of(absl::StrCat(cell + 1))
                                                      : Symbol::Of(cell + 1);
  }
  return symbols;
}

// The first under which it is right on the plain boards, or else the one that it does best with.
CellValues ChooseAmong(const std::vector<CellValues>& candidates, const Callable& callable,
                       const Game& game) {
  const Questions plain = PlainBoards(game);
  const CellValues* best = &candidates.front();
  Fit best_fit;
  for (const CellValues& symbols : candidates) {
    const Fit fit = CallableChecker(callable, symbols).FitOn(plain);
    // `3 - cell` swaps 1 and 2. Under 1 and -1 it would give 2 and 4, which could be learnt as
    // words.
    if (fit.sees_wins && fit.swaps_symbols) return symbols;
    if (&symbols == &candidates.front() || (fit.sees_wins && fit.Beats(best_fit))) {
      best = &symbols;
      best_fit = fit;
    }
    if (best_fit.perfect() && callable.cells != CellKind::kNumber) break;
  }
  return *best;
}

std::string Refusal(const Callable& callable, const Game& game, const CallableOptions& options) {
  constexpr int kDigits = 9;
  if (const absl::Status checkable = RequireCheckable(game); !checkable.ok())
    return std::string(checkable.message());
  if (callable.cells == CellKind::kBits && game.cells() > 64)
    return absl::StrCat("bitboards hold 64 cells, and ", game.ToString(), " has more; take a grid");
  if (options.numbered && game.cells() > kDigits && callable.cells == CellKind::kChar)
    return absl::StrCat("a character can number 9 cells, and ", game.ToString(), " has more");
  if (!options.symbols.empty() || !UsualSymbols(callable).empty()) return "";
  return callable.cells == CellKind::kEnum
             ? "the enum's names do not tell its symbols; give them with WithSymbols(x, o, empty)"
             : R"(each string may be a row or a cell; say which with WithSymbols('X', 'O', ' ') or WithSymbols("X", "O", ""))";
}

}  // namespace

CallableResult VerifyCallable(const Callable& callable, const Game& game,
                              const CallableOptions& options) {
  if (const std::string refusal = Refusal(callable, game, options); !refusal.empty())
    return {false, refusal};
  std::vector<CellValues> candidates =
      options.symbols.empty() ? UsualSymbols(callable) : std::vector<CellValues>{options.symbols};
  for (CellValues& each : candidates) each = ForEachCell(std::move(each), game, options.numbered);
  const CellValues symbols = ChooseAmong(candidates, callable, game);
  CallableChecker checker(callable, symbols);
  absl::StatusOr<Verdict> verdict = VerifyChecker(game, checker, {.draws = options.draws});
  if (!verdict.ok()) return {false, std::string(verdict.status().message())};
  if (verdict->kind == VerdictKind::kLoadError) return {false, verdict->error};
  verdict->target = "The checker";
  if (callable.cells != CellKind::kFixed && callable.cells != CellKind::kBits) {
    verdict->convention =
        absl::StrCat("WithSymbols(", Spelled(symbols[0]), ", ", Spelled(symbols[1]), ", ",
                     Spelled(symbols[2]), options.numbered ? ").WithNumberedCells()" : ")");
  }
  return {verdict->kind == VerdictKind::kPass, Render(Describe(*verdict), Format::kText), symbols};
}

std::vector<Board> BoardsToTime(const Game& game) {
  // Too many for a branch predictor to learn, and few enough to stay in the cache.
  const size_t count = game.cells() <= 64 ? 1 << 14 : 1 << 11;
  Random random(1);
  std::vector<Board> boards;
  for (Position position(game); boards.size() < count;) {
    const std::vector<Cell> moves = position.LegalMoves();
    position = moves.empty() ? Position(game) : *position.Play(moves[random.Below(moves.size())]);
    boards.push_back(position.ToBoard());
  }
  random.Shuffle(std::span(boards));
  return boards;
}

}  // namespace noughts::internal
