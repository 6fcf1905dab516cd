#include "noughts/sweep/sweep_context.h"

#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/sweep/memory_store.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

SweepContext::SweepContext(const Game& game, Resources resources)
    : game_(game),
      layout_(CanSweep(game) ? std::make_unique<Layout>(game) : nullptr),
      resources_(std::move(resources)) {}

int SweepContext::threads() const { return Sweeper::ThreadsFor(layout(), resources_); }

uint64_t SweepContext::Bytes(bool saving) const {
  // A ply's compressed pieces wait in memory.
  const uint64_t store = MemoryStore::Bytes(layout());
  return store + (saving ? store / 2 : 0) + Sweeper::Bytes(layout(), threads());
}

absl::StatusOr<Store*> SweepContext::store() {
  if (store_ == nullptr) {
    NOUGHTS_ASSIGN_OR_RETURN(store_, MemoryStore::Create(layout()));
  }
  return store_.get();
}

}  // namespace noughts::internal
