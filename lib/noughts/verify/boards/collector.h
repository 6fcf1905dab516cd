#ifndef NOUGHTS_VERIFY_BOARDS_COLLECTOR_H_
#define NOUGHTS_VERIFY_BOARDS_COLLECTOR_H_

#include <functional>
#include <utility>

#include "noughts/verify/boards/cases.h"

namespace noughts::internal {

// Gathers boards, and hands them on in batches.
class Collector {
 public:
  // `take` returns false to stop.
  Collector(const Game& game, std::function<bool(const Cases&)> take)
      : cases_(game), take_(std::move(take)) {}

  // False if the job is to stop.
  template <typename Bits>
  bool Add(const Stones<Bits>& stones, History history) {
    cases_.Add(stones, history);
    return cases_.size() < Cases::kCapacity || Flush();
  }

  bool Flush() {
    const bool going = take_(cases_);
    cases_.clear();
    return going;
  }

  const Cases& cases() const { return cases_; }

 private:
  Cases cases_;
  std::function<bool(const Cases&)> take_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_COLLECTOR_H_
