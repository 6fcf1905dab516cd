#pragma once

// The methods of counting, and what they need.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/census/census.h"
#include "noughts/census/paths.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/game.h"
#include "noughts/rules/symmetries.h"
#include "noughts/sweep/free_play/planes.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

struct MethodResult {
  Method method;
  std::vector<LayerCount> layers;
  std::optional<std::vector<PlyPaths>> paths = std::nullopt;  // If the method follows them.
};

// The census that one or more results amount to. Internal, naming the ply, if they differ.
absl::StatusOr<Census> Summarise(const Game& game, std::span<const MethodResult> results);

// For each ply, the chance that random play ends there with each outcome.
std::vector<Census::Odds> OddsByPly(const Game& game, std::span<const PlyPaths> paths);

// The `hash` method: breadth-first search on one thread, with a hash table for each ply. It keeps
// one position of each symmetry class, with the paths to the whole class. It holds for all rules.

inline constexpr int kMaxHashCells = 64;

// What a caller can take from the search, beside its counts.
struct HashOutputs {
  // Gets the canonical positions in progress of each ply, in rising order.
  std::vector<std::vector<SmallStones>>* in_progress = nullptr;
  // Sees the mover's stones after each move from a canonical position that completes a line, with
  // the paths through that move and its images.
  std::function<void(Bitboard<1> stones, const Paths& paths)> ending = nullptr;
  int last_ply = kMaxHashCells;  // It goes no further.
};

// The game is one that RequireCountable takes. ResourceExhausted if it outgrows the memory.
absl::StatusOr<MethodResult> HashSearch(const Game& game, const Resources& resources,
                                        const HashOutputs& outputs = {});

// An estimate from random boards. With `keeping`, it includes the positions in progress and a byte
// for each.
uint64_t HashSearchBytes(const Game& game, bool keeping = false);

// The same for a search whose largest ply is known to have so many classes.
uint64_t HashBytesFor(uint64_t classes);

// About how many classes of positions the game has.
double EstimateClasses(const Game& game);

// The `count` method. A position is reachable if the waiting player's stones have no line, and the
// last mover's have none or only lines that share a cell. So each ply is a number of pairs of
// disjoint sets, which a subset-sum transform counts. It makes no move and shares only the win
// masks with the sweep. Under the exact rule StoneOrders says which sets are reachable.

// These take a game without gravity, of at most 30 cells.
absl::StatusOr<std::vector<LayerCount>> SubsetCount(const Game& game, const Resources& resources);
uint64_t SubsetCountBytes(const Game& game, const Resources& resources);

// Turns the classes of `layers`, which are those under a group of the game's symmetries, into the
// classes under all of them. It counts the few positions that each other symmetry leaves unchanged.
absl::Status MergeClasses(const Game& game, std::span<const Permutation> group,
                          const Resources& resources, std::vector<LayerCount>& layers);

// For rules that allow any order. Sees each set of stones that can have just ended a game, with the
// number of positions of a ply in which the last mover has it. Threads call it at once, each with
// its own number below ThreadLimit.
using EndedVisitor = std::function<void(int worker, uint32_t set, int ply, uint64_t positions)>;
absl::Status ForEachEndedSet(const Game& game, const Resources& resources,
                             const EndedVisitor& visit);

// The census for a solve, which needs its figures and none of its bits. It counts as the `count`
// method does, but by the sweep's halves: one subset-sum transform over half B serves every ply,
// for each symmetry class of the last mover's stones on half A.

// For rules that allow any order of moves. Each position is a class of its own, for MergeClasses.
// The ranks share the work.
absl::StatusOr<std::vector<LayerCount>> CountByHalves(SweepContext& context);

// All the boards of a ply, reachable or not, by whether the player who moved last has a line.
struct BoardCount {
  uint64_t with_line;
  uint64_t without_line;
};

std::vector<BoardCount> CountBoards(const Game& game, const Planes& planes, int threads);

// Under gravity the number of games has no closed form, and a sweep's bits cannot count it.

// With more positions than this, `hash` runs only where it is asked for.
inline constexpr uint64_t kMostPositionsForGames = 100'000'000;

// Gives a census that has no games those of `hash`, or else the reason. Internal if that finds
// other positions. It releases the context's store, and all the ranks call it.
absl::Status AddGamesByHash(SweepContext& context, Census& census);

// Gives `census` the games of `other`, if only that has them. Internal, naming the ply, if the
// counts of the two differ.
absl::Status MergeCensus(const Census& other, Census& census);

// Which methods hold for a game, and what they need.

// The most cells that any method takes under the game's rules.
int MostCountableCells(const Game& game);

// OutOfRange if the board has more.
absl::Status RequireCountable(const Game& game);

// The methods, each once, or with none the fastest. InvalidArgument, by name, for one that does
// not hold for the game's rules.
absl::StatusOr<std::vector<Method>> ResolveMethods(const Game& game,
                                                   const std::vector<Method>& methods);

// The memory that a census needs, with the sweep in memory.
uint64_t MethodBytes(Method method, const SweepContext& context);

// ResourceExhausted, with what would do instead, if the `bytes` for a method are too many.
absl::Status RequireFit(Method method, uint64_t bytes, const SweepContext& context);

// By the sweep alone, as far as the context's goal. Under gravity it has no games.
absl::StatusOr<Census> CensusBySweep(SweepContext& context);

// TakeCensus by resolved methods, with the sweep in a context. Only the first rank runs the others.
absl::StatusOr<Census> TakeCensusAt(SweepContext& context, const std::vector<Method>& methods);

}  // namespace noughts::internal
