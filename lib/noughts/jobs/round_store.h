#pragma once

#include <map>
#include <optional>
#include <vector>

#include "noughts/jobs/block_transposer.h"
#include "noughts/jobs/round_context.h"
#include "noughts/jobs/strip_store.h"
#include "noughts/sweep/store.h"

namespace noughts::internal {

// The store of a job that is on disk, on several ranks, or both. It makes one block at a time, in
// rounds of a few slices, so it needs no more than a few slices in memory:
//
//   strip store ──strips──> moves in A ──strips──> strip store
//     │                         ^
//     └─> transposer            └── transposer
//             └──bands──> moves in B ──┘
//
// A strip leaves the strip store once. It serves one block's moves in A on its way to the
// transposer, from which the next block of the chain takes its moves in B.
//
// Under gravity a strip stays in the strip store, and each draft has a transposer:
//
//   strip store ──strips──> draft ──bands──> transposer ──strips──> block ──strips──> strip store
class RoundStore : public Store {
 public:
  RoundStore(RoundContext context, StripStore& strip_store)
      : context_(std::move(context)), strip_store_(strip_store) {}

  absl::Status Make(const PlyWork& work) override;
  absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) override;
  std::vector<Row*> LocateNext(Slice slice) override;
  void Drop(const Block& block) override;

 private:
  struct PassId {
    int chain;
    int stage;
  };

  absl::Status TurnSource(const Pass& pass);
  absl::Status MakeBands(const PlyWork& work, PassId id);
  absl::Status FinishStrips(const PlyWork& work, PassId id);
  absl::Status RunRound(const PlyWork& work, PassId id, int round);
  void Expect(const Block& source, int round);

  const RoundContext context_;
  StripStore& strip_store_;
  std::optional<BlockTransposer> source_;     // From strips to bands.
  std::map<Content, BlockTransposer> moved_;  // From bands to strips.
};

}  // namespace noughts::internal
