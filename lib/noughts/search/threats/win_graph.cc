#include "noughts/search/threats/win_graph.h"

#include <algorithm>
#include <array>
#include <bit>

#include "noughts/base/word_reader.h"

namespace noughts::internal {
namespace {

// With the allocator's own, and a slot of a table that may double.
constexpr uint64_t kNodeBytes = sizeof(WinEntry) + 16 + 40;

}  // namespace

uint64_t WinBranches::Bytes() const {
  constexpr uint64_t kHeader = 24;
  uint64_t bytes = sizeof(WinBranches) + 3 * kHeader + defences.capacity() * sizeof(Defence) +
                   answers.capacity() * sizeof(WinAnswer);
  for (const Defence& defence : defences)
    bytes += defence.attacks.empty() ? 0 : kHeader + defence.attacks.capacity() * sizeof(Attack);
  for (const WinAnswer& answer : answers) {
    if (answer.quick != nullptr)
      bytes += sizeof(ThreatWin) + 2 * kHeader + answer.quick->tree.capacity() * sizeof(TreeNode);
  }
  return bytes;
}

WinGraph::Image WinGraph::ImageOf(const SideStones& stones, bool attacker_moves) const {
  Image least = {{stones, attacker_moves}, 0, 1};
  for (int symmetry = 1; symmetry < std::ssize(rules_.symmetries()); ++symmetry) {
    const Permutation& moved = rules_.symmetries()[symmetry];
    SideStones image;
    stones[kAttacker].ForEach([&](int cell) { image[kAttacker].Add(moved[cell]); });
    if (image[kAttacker] > least.key.stones[kAttacker]) continue;
    stones[kDefender].ForEach([&](int cell) { image[kDefender].Add(moved[cell]); });
    if (image == least.key.stones) ++least.images;
    if (image < least.key.stones) least = {{image, attacker_moves}, symmetry, 1};
  }
  return least;
}

WinEntry* WinGraph::Find(const WinKey& key) {
  const auto found = nodes_.find(key);
  return found == nodes_.end() ? nullptr : &*found;
}

WinEntry& WinGraph::Add(const Image& image, float cost) {
  const auto [entry, added] = nodes_.try_emplace(image.key);
  if (added) {
    entry->second.cost = std::max(cost, 1.F);
    entry->second.images = image.images;
  }
  return *entry;
}

void WinGraph::Account(WinNode& node) {
  if (node.branches == nullptr) return;
  const uint64_t bytes = node.done() ? 0 : node.branches->Bytes();
  branch_bytes_ += bytes - std::exchange(node.branches->counted_bytes, bytes);
  if (node.done()) node.branches = nullptr;
}

uint64_t WinGraph::bytes() const { return nodes_.size() * kNodeBytes + branch_bytes_; }

void WinGraph::Shrink(uint64_t bytes) {
  // A solved node is small, and worth more than its work says.
  const auto rank_of = [](const WinNode& node) {
    return static_cast<int>(std::bit_width(node.work)) + (node.solved() ? 3 : 0);
  };
  const auto branch_bytes_of = [](const WinNode& node) {
    return node.branches == nullptr ? 0 : node.branches->counted_bytes;
  };
  std::array<uint64_t, 36> by_rank{};
  for (const auto& [key, node] : nodes_)
    by_rank[rank_of(node)] += kNodeBytes + branch_bytes_of(node);
  int least = 0;
  for (uint64_t left = this->bytes(); left > bytes; ++least) left -= by_rank[least];

  for (auto& [key, node] : nodes_) {
    if (node.branches == nullptr || rank_of(node) < least) continue;
    for (WinBranches::Defence& defence : node.branches->defences) {
      for (WinBranches::Attack& attack : defence.attacks) {
        if (attack.next == nullptr || rank_of(attack.next->second) >= least) continue;
        attack.cost = std::max(std::exchange(attack.next, nullptr)->second.cost, 1.F);
      }
    }
  }
  for (auto each = nodes_.begin(); each != nodes_.end();) {
    const auto entry = each++;
    if (rank_of(entry->second) >= least) continue;
    branch_bytes_ -= branch_bytes_of(entry->second);
    nodes_.erase(entry);
  }
}

std::vector<uint64_t> WinGraph::NoteOf(const WinKey& key, float cost, uint32_t work, int move) {
  std::vector<uint64_t> words = {Note::kByThreats, key.attacker_moves ? 1U : 0U,
                                 std::bit_cast<uint32_t>(cost), work,
                                 static_cast<uint64_t>(move + 1)};
  for (const AnyBits& side : key.stones)
    words.insert(words.end(), side.words.begin(), side.words.end());
  return words;
}

void WinGraph::Learn(const Note& note) {
  WordReader reader(note.words);
  if (reader.Next() != Note::kByThreats) return;
  const bool attacker_moves = reader.Next(1) != 0;
  const auto cost = std::bit_cast<float>(static_cast<uint32_t>(reader.Next(UINT32_MAX)));
  const auto work = static_cast<uint32_t>(reader.Next(UINT32_MAX));
  const int move = reader.NextInt(rules_.spec().cells()) - 1;
  SideStones stones;
  for (AnyBits& side : stones) {
    for (uint64_t& word : side.words) word = reader.Next();
  }
  if (!reader.sound() || !AnyBits::Below(rules_.spec().cells()).Contains(stones[0] | stones[1]))
    return;

  WinNode& node = Add(ImageOf(stones, attacker_moves), 1).second;
  if (node.solved() || (note.part == 0 && (work <= node.work || !(cost >= 1)))) return;
  node.cost = note.part != 0 ? 0 : cost;
  node.work = std::max(node.work, work);
  node.part = note.part;
  node.move = static_cast<int16_t>(move);
  Account(node);
}

}  // namespace noughts::internal
