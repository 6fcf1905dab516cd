#include "noughts/sweep/free_play/half.h"

#include <algorithm>
#include <bit>
#include <map>

#include "noughts/base/parallel.h"
#include "noughts/engine/bitboard.h"

namespace noughts::internal {

// Every pattern's place, in the form of MoveSources::sources, by its base-3 number.
class Half::Directory {
 public:
  explicit Directory(int cells) : base3_(size_t{1} << cells) {
    for (size_t bits = 1; bits < base3_.size(); ++bits)
      base3_[bits] = 3 * base3_[bits / 2] + bits % 2;
    places_.resize(2 * size_t{base3_.back()} + 1);
  }

  uint32_t& operator[](Pattern pattern) { return places_[NumberOf(pattern)]; }
  uint32_t operator[](Pattern pattern) const { return places_[NumberOf(pattern)]; }

 private:
  uint32_t NumberOf(Pattern pattern) const { return base3_[pattern.x] + 2 * base3_[pattern.o]; }

  std::vector<uint32_t> base3_;
  std::vector<uint32_t> places_;
};

Half::Half(const Planes& planes, const HalfLayout& layout, SweepDirection way, int threads)
    : images_(planes.images.size()) {
  for (const int cell : Bitboard<1>{{layout.cells()}}) cells_.push_back(cell);
  for (int g = 0; g < std::ssize(images_); ++g) {
    std::vector<HalfBits>& images = images_[g];
    images.resize(size_t{1} << size());
    for (int i = 0; i < size(); ++i) {
      const HalfBits image = Part(uint64_t{1} << planes.images[g][cells_[i]]);
      for (int rest = 0; rest < 1 << i; ++rest) images[1 << i | rest] = images[rest] | image;
    }
  }

  Directory directory(size());
  ParallelFor(threads, size() + 1, [&](int, size_t x_stones) {
    ListPatterns(static_cast<int>(x_stones), directory);
    return true;
  });
  ParallelFor(threads, ByClass<PatternClass>::kCount, [&](int, size_t index) {
    const StoneCounts counts = ByClass<PatternClass>::CountsAt(index);
    for (const Mark player : {Mark::kX, Mark::kO}) {
      classes_[counts].move_sources[player] = ListMoveSources(counts, player, way, directory);
    }
    return true;
  });
}

uint64_t Half::Bytes(const HalfLayout& layout) {
  uint64_t directory = sizeof(uint32_t);
  uint64_t lists = 0;
  for (int x = 0; x <= layout.size(); ++x) {
    if (x > 0) directory *= 3;
    for (int o = 0; o <= layout.size(); ++o) {
      lists += layout.Patterns({x, o}) * (sizeof(Pattern) + layout.size() * sizeof(uint32_t));
    }
  }
  return directory + lists;
}

HalfBits Half::Part(uint64_t cells) const {
  unsigned part = 0;
  for (int i = 0; i < size(); ++i) part |= (cells >> cells_[i] & 1) << i;
  return static_cast<HalfBits>(part);
}

uint32_t Half::OnBoard(HalfBits bits) const {
  uint32_t cells = 0;
  for (int i = 0; i < size(); ++i) cells |= (bits >> i & 1U) << cells_[i];
  return cells;
}

// A canonical pattern has the least X set among its images, and with it the least O set.
void Half::ListPatterns(int x_stones, Directory& directory) {
  const int symmetries = static_cast<int>(images_.size());
  const unsigned all = (1U << size()) - 1;
  // The symmetries among `candidates` that fix `bits`, or none if one of them lowers it.
  const auto fixing = [&](unsigned candidates, unsigned bits) {
    unsigned stabiliser = 0;
    for (; candidates != 0; candidates &= candidates - 1) {
      const int g = std::countr_zero(candidates);
      if (images_[g][bits] < bits) return 0U;
      if (images_[g][bits] == bits) stabiliser |= 1U << g;
    }
    return stabiliser;
  };

  std::map<unsigned, std::vector<Pattern>> by_stabiliser;
  for (unsigned x = 0; x <= all; ++x) {
    const unsigned fixing_x = std::popcount(x) == x_stones ? fixing((1U << symmetries) - 1, x) : 0;
    if (fixing_x == 0) continue;
    const unsigned free = all & ~x;
    for (unsigned o = 0;; o = (o - free) & free) {
      if (const unsigned stabiliser = fixing(fixing_x, o); stabiliser != 0) {
        by_stabiliser[stabiliser].push_back({static_cast<HalfBits>(x), static_cast<HalfBits>(o)});
      }
      if (o == free) break;
    }
  }

  for (const auto& [stabiliser, patterns] : by_stabiliser) {
    for (const Pattern pattern : patterns) {
      PatternClass& home = classes_[{x_stones, std::popcount(pattern.o)}];
      for (int h = symmetries - 1; h >= 0; --h) {
        directory[{Image(h, pattern.x), Image(h, pattern.o)}] = 8 * home.patterns.size() + h;
      }
      if (home.runs.empty() || home.runs.back().stabiliser != stabiliser) {
        home.runs.push_back({0, static_cast<uint8_t>(stabiliser)});
      }
      home.patterns.push_back(pattern);
      home.runs.back().end = static_cast<int>(home.patterns.size());
    }
  }
}

MoveSources Half::ListMoveSources(StoneCounts counts, Mark player, SweepDirection way,
                                  const Directory& directory) const {
  constexpr size_t kGroup = MoveSources::kGroup;
  const std::vector<Pattern>& patterns = classes_[counts].patterns;
  const int degree = way == SweepDirection::kForwards ? counts.of(player)
                                                      : std::max(0, size() - counts.x - counts.o);
  const size_t groups = (patterns.size() + kGroup - 1) / kGroup;
  MoveSources move_sources = {degree, std::vector<uint32_t>(groups * kGroup * degree),
                              std::vector<uint8_t>(groups, degree)};
  for (size_t i = 0; i < patterns.size() && degree > 0; ++i) {
    uint32_t* const own = &move_sources.sources[i / kGroup * kGroup * degree + i % kGroup];
    uint8_t plain = 0;
    int shuffled = degree;
    const uint64_t empty = ((uint64_t{1} << size()) - 1) & ~(patterns[i].x | patterns[i].o);
    for (const int cell :
         Bitboard<1>{{way == SweepDirection::kForwards ? patterns[i].of(player) : empty}}) {
      Pattern before = patterns[i];
      (player == Mark::kX ? before.x : before.o) ^=
          static_cast<uint32_t>(Bitboard<1>::Of(cell).words[0]);
      const uint32_t source = directory[before];
      own[kGroup * (source % 8 == 0 ? plain++ : --shuffled)] = source;
    }
    move_sources.plain[i / kGroup] = std::min(move_sources.plain[i / kGroup], plain);
  }
  return move_sources;
}

}  // namespace noughts::internal
