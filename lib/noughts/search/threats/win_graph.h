#pragma once

// The positions that the search for a win has met. A node has the defender to move, so that the
// attacker's turns are within their parents.

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "noughts/search/journal.h"
#include "noughts/search/threats/move_lister.h"

namespace noughts::internal {

// The cost of a position that the search has given up.
inline constexpr float kGivenUp = 1e30F;

// The least of a position's images.
struct WinKey {
  SideStones stones;
  bool attacker_moves = false;  // Only a root has that, and its one defence is to do nothing.

  friend bool operator==(const WinKey&, const WinKey&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const WinKey& key) {
    return Hash::combine(std::move(hash), key.stones, key.attacker_moves);
  }
};

struct WinNode;
using WinEntry = std::pair<const WinKey, WinNode>;

// How the attacker wins after a defence, or after a pass, which is kNoCell.
struct WinAnswer {
  int cell = kNoCell;
  AnyBits covered = {};  // Other defences that it answers too.
  // A quick win; or else a move, and the part that goes on from there.
  std::shared_ptr<const ThreatWin> quick = nullptr;
  int move = kNoCell;
  Citation then = {};
};

// What a node has from its first visit until it is solved.
struct WinBranches {
  struct Attack {
    int16_t cell;
    uint8_t symmetry;  // That takes the position after it to its key.
    float cost;
    WinEntry* next;  // Null until it is visited.
  };

  struct Defence {
    enum State : uint8_t { kUntested, kOpen, kAnswered };

    CostedMove move;
    State state = kUntested;
    bool ours = true;  // Or another process takes it first.
    uint16_t threads = 0;
    uint32_t work = 0;
    std::vector<Attack> attacks = {};
  };

  uint64_t Bytes() const;

  std::vector<Defence> defences;
  std::vector<WinAnswer> answers;
  AnyBits idle;  // Defences that a known quick win should answer. They are left until last.
  bool idle_tested = false;
  uint64_t counted_bytes = 0;
};

struct WinNode {
  bool solved() const { return cost == 0; }
  bool done() const { return solved() || cost >= kGivenUp; }

  float cost = 1;     // An estimate of the steps of search that are left.
  uint32_t work = 0;  // The steps that have gone through it.
  uint64_t part = 0;
  int16_t move = kNoCell;  // That wins, in a root that is solved.
  uint8_t images = 1;      // The symmetries that leave it unchanged.
  bool busy = false;
  std::shared_ptr<WinBranches> branches;
};

class WinGraph {
 public:
  struct Image {
    WinKey key;
    int symmetry;
    int images;
  };

  WinGraph(const RuleSet& rules, Journal* journal) : rules_(rules), journal_(journal) {}

  const RuleSet& rules() const { return rules_; }
  Journal* journal() const { return journal_; }
  Image ImageOf(const SideStones& stones, bool attacker_moves) const;

  // For all below, and for the nodes.
  std::mutex& mutex() { return mutex_; }

  WinEntry* Find(const WinKey& key);
  WinEntry& Add(const Image& image, float cost);

  // Counts the memory of a node's branches anew; or drops them, if it is done.
  void Account(WinNode& node);
  uint64_t bytes() const;

  // Drops the nodes that took least work, down to that size. No thread may be searching.
  void Shrink(uint64_t bytes);

  static std::vector<uint64_t> NoteOf(const WinKey& key, float cost, uint32_t work, int move);
  void Learn(const Note& note);

 private:
  const RuleSet& rules_;
  Journal* const journal_;
  std::mutex mutex_;
  absl::node_hash_map<WinKey, WinNode> nodes_;
  uint64_t branch_bytes_ = 0;
};

}  // namespace noughts::internal
