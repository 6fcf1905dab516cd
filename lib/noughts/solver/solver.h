#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/random.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"
#include "noughts/proof/proof.h"
#include "noughts/solve/analysis.h"

namespace noughts {

class Solver;

namespace internal {
class Cluster;
class MoveScores;
class ScoreFinder;
class ScoreTable;
// As ScoreFinder::ScoresFor, for loops in which a call for each position would be too slow.
absl::StatusOr<const ScoreTable*> ScoreTableOf(const Solver& solver, uint64_t demand);
}  // namespace internal

struct ProveOptions {
  bool distance = false;                           // Also find plies_to_end.
  std::optional<double> seconds = std::nullopt;    // There is no limit by default.
  std::optional<std::string> save = std::nullopt;  // A file for a proof, which is checked first.
  // A folder that keeps what is proved so far. A later call for the same game goes on from there.
  std::optional<std::string> work_dir = std::nullopt;
  bool best_move = true;
  // Is told now and then how far the work in that folder is.
  std::function<void(const std::string&)> note = nullptr;
  internal::Cluster* cluster = nullptr;  // For noughts-mpi.
};

struct Proved {
  Outcome value = Outcome::kInProgress;  // So it stays if time runs out.
  std::optional<int> plies_to_end = std::nullopt;
  uint64_t steps = 0;  // Of the proof, if one was saved.
  // One that keeps the value. There is none if the game is over, if the side to move loses, or if
  // time runs out.
  std::optional<Cell> best_move = std::nullopt;
};

// Whether a position with that value has a Proved::best_move.
bool HasBestMove(const Position& position, Outcome value);

// An analysis that Solver::Continue does a little at a time, so that it can be shown as it grows.
class OpenAnalysis {
 public:
  explicit OpenAnalysis(const Position& position);
  OpenAnalysis(OpenAnalysis&& other) noexcept;
  OpenAnalysis& operator=(OpenAnalysis&& other) noexcept;
  ~OpenAnalysis();

  // What is known so far.
  Analysis analysis() const;

  // Whether it has every value and distance, or has had the time that Solver::Analyze would take.
  bool done() const { return done_; }

 private:
  friend class Solver;

  std::unique_ptr<internal::MoveScores> scores_;
  double seconds_ = 0;
  bool done_ = false;
};

// Perfect play in one game. For each call it takes a table, a search or a sweep of the whole game,
// whichever should be the quickest. Threads may share a solver, and its copies share what it has
// found.
//
// Each call gives InvalidArgument for a position of another game. Where the game is too large to
// solve whole, each position is searched for up to 60 s, and one that this does not settle is
// DeadlineExceeded.
class Solver {
 public:
  explicit Solver(Game game, Resources resources = {});

  // It looks values up in a table that Solve has saved, and goes on as above where an opening book
  // ends. A cut, damaged, foreign or newer file is refused by name.
  static absl::StatusOr<Solver> Open(const std::string& path, Resources resources = {});

  // A solver that also answers from that proof. InvalidArgument if it is for another game.
  absl::StatusOr<Solver> WithProof(std::shared_ptr<const Proof> proof) const;

  // A solver with the same table, proof and limit, which shares nothing that this one has found.
  Solver WithResources(Resources resources) const;

  // A copy that takes about that long for each position at most, or by default as long as this one.
  // It gives what it has found by then, with kInProgress for the rest.
  Solver WithTimeLimit(std::optional<double> seconds = std::nullopt) const;

  // The same, with the limit that ChooseMove has.
  Solver ForPlay() const;

  // The same, but with only a moment for each position of a game that is too large to solve, unless
  // a limit has been given.
  Solver AtAGlance() const;

  const Game& game() const;
  const Resources& resources() const;
  const Proof* proof() const;  // Null if it has none.

  // Whether it has been given a time limit.
  bool has_time_limit() const { return seconds_.has_value(); }

  // Whether a batch of positions costs at most one sweep, and not a search for each.
  bool SolvesWholeGame() const;

  // A finished game's value is its outcome.
  absl::StatusOr<Outcome> Value(const Position& position) const;

  // As noughts::Prove. Its time limit is the options', or else the solver's.
  absl::StatusOr<Proved> Prove(const Position& position, const ProveOptions& options = {}) const;

  // Also gives plies_to_end, wherever it finds that in time.
  absl::StatusOr<Analysis> Analyze(const Position& position) const;

  // Works on it for about that long. Where the search is slow, one call may sweep the whole game,
  // which takes a few times as long as all the calls before it.
  absl::Status Continue(OpenAnalysis& open, double seconds) const;

  // Without a table, each call may cost a sweep, so ask about many positions at once. These give
  // no plies_to_end.
  absl::StatusOr<std::vector<Outcome>> Values(std::span<const Position> positions) const;
  absl::StatusOr<std::vector<Analysis>> AnalyzeAll(std::span<const Position> positions) const;

  // The same for grading: it settles the moves that were `played` in each position, which must be
  // legal. Where there are many others, they get only a little time, unless a limit has been given.
  absl::StatusOr<std::vector<Analysis>> AnalyzePlayed(
      std::span<const Position> positions, std::span<const std::vector<Cell>> played) const;

  // Adds each position's own plies_to_end to its analysis, wherever it finds that in time.
  absl::Status AddDistances(std::span<const Position> positions,
                            std::span<Analysis> analyses) const;

  // The best move that the time allows, which is 5 s by default where the game is too large to
  // solve. If no value is found, it is a likely move that the search cannot refute. `random`, if it
  // is given, chooses among equal moves. InvalidArgument if the game is over.
  absl::StatusOr<MoveValue> ChooseMove(const Position& position, Random* random = nullptr) const;

  // Best play from a position and its analysis, with the fastest win and the slowest loss wherever
  // they are found in time. It goes to the end, or as far as the time allows.
  absl::StatusOr<std::vector<Cell>> BestLine(const Position& position, const Analysis& analysis,
                                             Random* random = nullptr) const;

 private:
  friend absl::StatusOr<const internal::ScoreTable*> internal::ScoreTableOf(const Solver&,
                                                                            uint64_t);

  explicit Solver(std::shared_ptr<internal::ScoreFinder> finder);

  std::shared_ptr<internal::ScoreFinder> finder_;
  std::optional<double> seconds_;
  bool gives_unsettled_ = false;
};

// The value of one position, on a board of any size.
absl::StatusOr<Proved> Prove(const Position& position, const ProveOptions& options = {},
                             const Resources& resources = {});

}  // namespace noughts
