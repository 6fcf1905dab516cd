#ifndef NOUGHTS_JOBS_ROUND_STORE_H_
#define NOUGHTS_JOBS_ROUND_STORE_H_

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
//   shelf ──strips──> moves in A ──strips──> shelf
//     │                   ^
//     └─> turntable       └── turntable
//             └──bands──> moves in B ──┘
//
// A strip leaves the shelf once. It serves one block's moves in A on its way to the turntable, from
// which the next block of the chain takes its moves in B.
class RoundStore : public Store {
 public:
  RoundStore(RoundContext context, StripStore& strip_store)
      : context_(std::move(context)), strip_store_(strip_store) {}

  absl::Status Make(const PlyWork& work) override;
  absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) override;

 private:
  absl::Status TurnSource(const Block& source);
  absl::Status MakeBands(const PlyWork& work, const Pass& pass);
  absl::Status FinishStrips(const PlyWork& work, const Pass& pass);
  absl::Status RunRound(const PlyWork& work, const Pass& pass, int round,
                        std::optional<BlockTransposer>& from);
  void Expect(const Block& source, int round);

  const RoundContext context_;
  StripStore& strip_store_;
  std::optional<BlockTransposer> source_;  // From strips to bands.
  std::optional<BlockTransposer> moved_;   // From bands to strips.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_JOBS_ROUND_STORE_H_
