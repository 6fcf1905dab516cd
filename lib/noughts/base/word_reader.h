#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace noughts::internal {

// Reads the words of a stored file. Past the end, or after a word that is too large, it gives zeros
// and remembers that.
class WordReader {
 public:
  explicit WordReader(std::span<const uint64_t> words) : rest_(words) {}

  uint64_t Next(uint64_t most = UINT64_MAX) {
    sound_ &= !rest_.empty() && rest_.front() <= most;
    if (!sound_) return 0;
    return std::exchange(rest_, rest_.subspan(1)).front();
  }
  int NextInt(int most) { return static_cast<int>(Next(most)); }
  // The number of items that follow, each of at least a word.
  uint64_t NextCount() { return Next(rest_.size()); }

  bool sound() const { return sound_; }
  bool done() const { return !sound_ || rest_.empty(); }

 private:
  std::span<const uint64_t> rest_;
  bool sound_ = true;
};

}  // namespace noughts::internal
