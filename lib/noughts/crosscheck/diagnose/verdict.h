// Holds someone else's code to the rules, and says what is wrong with it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/engine/board.h"

namespace noughts::internal {

enum class VerdictKind : uint8_t { kPass, kWrong, kLoadError, kTimeout };

// "pass", "wrong", "load error" or "timeout".
const char* ToString(VerdictKind kind);

struct Fault {
  std::string cause;
  uint64_t count = 1;
  Board board;
  std::optional<std::vector<Cell>> moves;  // If a game reaches it.
  std::string expected;
  std::string got;
  std::string answer = {};  // As it was given.
  std::string call = {};    // That reproduces it.
  Questions::Truth truth = {};
};

struct Agreement {
  uint64_t boards = 0;
  uint64_t agreed = 0;
};

// The verdict under another convention.
struct Alternative {
  std::string convention;
  VerdictKind kind;
  uint64_t disagreements;
};

struct AgentResult {
  bool never_loses = true;  // A game that it could save.
  bool optimal = true;
  bool deterministic = true;

  // Of the positions in which some opponent can put it to move.
  struct AtPly {
    uint64_t positions = 0;
    uint64_t mistakes = 0;     // Its move is illegal, or does not keep the value.
    uint64_t missed_wins = 0;  // It could win at once, and plays on.
  };
  std::map<int, AtPly> plies = {};
  std::optional<Board> first_missed_win = std::nullopt;
};

// A statement of the file that did not run to its end.
struct GivenUp {
  std::string file;
  int line;
  std::string text;
  std::string why;
  std::vector<std::string> affects;  // What it could have changed of all that the checker reads.

  // "line 3 of a.py was given up (it waits for a person), and could have changed LINES".
  std::string ToString() const;
};

struct Verdict {
  Verdict() = default;
  Verdict(Game game, const VerifyOptions& options) : game(std::move(game)), options(options) {}

  std::string target;
  Game game;
  VerifyOptions options;
  VerdictKind kind = VerdictKind::kPass;
  std::string error;  // Why it did not load, or broke down.
  std::string log;    // The end of its standard error, after either.

  std::string convention;  // The options that would fix it.
  std::string words;       // Those whose meaning was learnt.
  std::string checked;     // How much it claims to tell.
  bool draws_checked = false;

  bool exhaustive = false;
  uint64_t boards = 0;
  uint64_t disagreements = 0;
  std::array<Agreement, 5> agreement{};  // By the expected Outcome.
  std::vector<Fault> findings;           // Smallest board first.
  std::vector<Alternative> alternatives;
  std::optional<AgentResult> agent;

  std::vector<GivenUp> given_up;
  std::string caveat;        // Any other reason why a pass is no proof.
  bool keeps_state = false;  // Its answers would differ, if the loaded state were not put back.
  bool names_lack = false;   // The error names a part of the file, or a module, that is not there.
  bool withdrawn = false;    // It was run, but the result rests on a guess.

  bool loaded = false;          // The file was loaded, whatever came of the search for a checker.
  bool target_missing = false;  // It holds nothing that could be verified.

  // If it has passed and was to be kept: the checker, ready to be asked again.
  std::shared_ptr<CheckerUnderTest> checker;

  // Whether it passed on every board, with nothing left out that could matter.
  bool IsProof() const;

  // Leaves no verdict, for this reason.
  void Withdraw(std::string why);

  // Ends it with a failure, on one of `questions` if the failure says which.
  void Fail(const RunFailure& failure, CheckerUnderTest* checker = nullptr,
            const Questions* questions = nullptr);
};

struct CheckerOptions {
  VerifyOptions boards = {};
  bool draws = false;          // Demand that draws are reported.
  bool stop_at_first = false;  // One disagreement ends it, with no findings.
};

// An error only if the job itself cannot be done; what the checker does is in the result.
absl::StatusOr<Verdict> VerifyChecker(const Game& game, CheckerUnderTest& checker,
                                      const CheckerOptions& options,
                                      const Resources& resources = {});

// The message for an answer that IsOurFailure.
std::string ExplainOurFailure(const std::string& answer);

// One legal game that reaches question i, ending with its last move.
std::optional<std::vector<Cell>> MovesOf(const Questions& questions, size_t i);

}  // namespace noughts::internal
