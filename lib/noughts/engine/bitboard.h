#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <utility>

#include "noughts/engine/game.h"
#include "noughts/rules/board_spec.h"

namespace noughts::internal {

inline constexpr int kMaxWords = (kMaxCells + 63) / 64;

// A set of cells: cell i is bit i % 64 of word i / 64. Iterating gives the cells in rising order.
template <int Words>
struct Bitboard {
  static constexpr int kWords = Words;

  std::array<uint64_t, Words> words{};

  static constexpr Bitboard Of(int cell) {
    Bitboard bits;
    bits.Add(cell);
    return bits;
  }

  // Cells 0 to count - 1.
  static constexpr Bitboard Below(int count) {
    Bitboard bits;
    for (int i = 0; i < Words && count > 0; ++i, count -= 64) {
      bits.words[i] = count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
    }
    return bits;
  }

  // The same cells, which must fit, in another number of words.
  template <int Other>
  static constexpr Bitboard From(const std::array<uint64_t, Other>& other) {
    Bitboard bits;
    for (int i = 0; i < std::min(Words, Other); ++i) bits.words[i] = other[i];
    return bits;
  }

  constexpr void Add(int cell) { words[WordOf(cell)] |= uint64_t{1} << (cell & 63); }
  constexpr bool Has(int cell) const { return (words[WordOf(cell)] >> (cell & 63) & 1) != 0; }
  constexpr bool Contains(const Bitboard& other) const { return other.Without(*this).empty(); }

  // Cells first to first + Width - 1, as a number. Width divides both 64 and `first`.
  template <int Width>
  constexpr unsigned Field(int first) const {
    return words[WordOf(first)] >> (first & 63) & ((1U << Width) - 1);
  }

  constexpr bool empty() const {
    uint64_t any = 0;
    for (const uint64_t word : words) any |= word;
    return any == 0;
  }

  constexpr int count() const {
    int sum = 0;
    for (const uint64_t word : words) sum += std::popcount(word);
    return sum;
  }

  // kNoCell if the set is empty.
  constexpr int highest() const {
    for (int i = Words - 1; i >= 0; --i) {
      if (words[i] != 0) return i * 64 + 63 - std::countl_zero(words[i]);
    }
    return kNoCell;
  }

  // The cell that has `n` others below it in the set.
  constexpr int Nth(int n) const {
    auto cell = begin();
    for (; n > 0; --n) ++cell;
    return *cell;
  }

  // For a few cells in many words, this is quicker than iterating.
  template <typename Visit>
  constexpr void ForEach(Visit visit) const {
    for (int i = 0; i < Words; ++i) {
      for (uint64_t rest = words[i]; rest != 0; rest &= rest - 1)
        visit(i * 64 + std::countr_zero(rest));
    }
  }

  constexpr Bitboard Without(const Bitboard& other) const {
    Bitboard bits;
    for (int i = 0; i < Words; ++i) bits.words[i] = words[i] & ~other.words[i];
    return bits;
  }

  friend constexpr Bitboard operator|(Bitboard a, const Bitboard& b) {
    for (int i = 0; i < Words; ++i) a.words[i] |= b.words[i];
    return a;
  }

  friend constexpr Bitboard operator&(Bitboard a, const Bitboard& b) {
    for (int i = 0; i < Words; ++i) a.words[i] &= b.words[i];
    return a;
  }

  // These two take a shift of 1 to 63.
  friend constexpr Bitboard operator>>(Bitboard a, int shift) {
    for (int i = 0; i < Words; ++i)
      a.words[i] = a.words[i] >> shift | (i + 1 < Words ? a.words[i + 1] << (64 - shift) : 0);
    return a;
  }

  friend constexpr Bitboard operator<<(Bitboard a, int shift) {
    for (int i = Words - 1; i >= 0; --i)
      a.words[i] = a.words[i] << shift | (i > 0 ? a.words[i - 1] >> (64 - shift) : 0);
    return a;
  }

  friend constexpr bool operator==(const Bitboard& a, const Bitboard& b) {
    return std::is_eq(a <=> b);
  }

  // As numbers.
  friend constexpr std::strong_ordering operator<=>(const Bitboard& a, const Bitboard& b) {
    for (int i = Words - 1; i > 0; --i) {
      if (a.words[i] != b.words[i]) return a.words[i] <=> b.words[i];
    }
    return a.words[0] <=> b.words[0];
  }

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Bitboard& bits) {
    return Hash::combine(std::move(hash), bits.words);
  }

  class Iterator {
   public:
    explicit constexpr Iterator(const std::array<uint64_t, Words>& all) : rest_(all) { Skip(); }

    constexpr int operator*() const { return word() * 64 + std::countr_zero(rest_[word()]); }
    constexpr bool operator!=(std::nullptr_t) const { return rest_[word()] != 0; }
    constexpr void operator++() {
      rest_[word()] &= rest_[word()] - 1;
      Skip();
    }

   private:
    constexpr int word() const { return Words == 1 ? 0 : word_; }
    constexpr void Skip() {
      while (word() + 1 < Words && rest_[word()] == 0) ++word_;
    }

    std::array<uint64_t, Words> rest_;
    int word_ = 0;
  };

  constexpr Iterator begin() const { return Iterator(words); }
  constexpr std::nullptr_t end() const { return nullptr; }

 private:
  // A constant index lets a one-word board stay in a register.
  static constexpr int WordOf(int cell) { return Words == 1 ? 0 : cell >> 6; }
};

// Both players' stones.
template <typename Bits>
struct Stones {
  Bits x;
  Bits o;

  template <typename Other>
  static constexpr Stones From(const Stones<Other>& other) {
    return {Bits::template From<Other::kWords>(other.x.words),
            Bits::template From<Other::kWords>(other.o.words)};
  }

  constexpr Bits& of(Mark player) { return player == Mark::kX ? x : o; }
  constexpr const Bits& of(Mark player) const { return player == Mark::kX ? x : o; }
  constexpr Bits all() const { return x | o; }
  constexpr Stones Swapped() const { return {o, x}; }

  constexpr Mark at(int cell) const {
    return static_cast<Mark>(int{x.Has(cell)} + 2 * int{o.Has(cell)});
  }

  constexpr Stones With(Mark player, int cell) const {
    const Bits stone = Bits::Of(cell);
    return player == Mark::kX ? Stones{x | stone, o} : Stones{x, o | stone};
  }

  friend constexpr std::strong_ordering operator<=>(const Stones&, const Stones&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Stones& stones) {
    return Hash::combine(std::move(hash), stones.x, stones.o);
  }
};

// Wide enough for any game.
using AnyBits = Bitboard<kMaxWords>;
using AnyStones = Stones<AnyBits>;

// For code that takes at most 64 cells.
using SmallStones = Stones<Bitboard<1>>;

}  // namespace noughts::internal
