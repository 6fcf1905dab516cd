#include "noughts/search/threats/win_worker.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "noughts/search/locked_table.h"
#include "noughts/search/threats/win_text.h"

namespace noughts::internal {
namespace {

// The attacker's moves that are kept. Leaving out the rest can lose a win, but makes no false one.
constexpr size_t kMostAttacks = 16;
// A node that has had this many steps tests its idle defences, in case one of them holds.
constexpr uint32_t kWorkForIdle = 24;
// The journal hears of a node at each doubling of its work, from this on.
constexpr uint32_t kWorkForNote = 256;

// What the steps that went to other moves than the best add to a cost.
constexpr float kWeightOfWaste = 3;

// Lets go of a lock for as long as it lasts.
class Unlocked {
 public:
  explicit Unlocked(std::unique_lock<std::mutex>& lock) : lock_(lock) { lock_.unlock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() {
    // It is held for far less time than it takes to sleep and wake.
    for (int tries = 0; tries < 2000; ++tries) {
      if (lock_.try_lock()) return;
    }
    lock_.lock();
  }

 private:
  std::unique_lock<std::mutex>& lock_;
};

SideStones AfterDefence(const WinKey& key, int cell) {
  return cell == kNoCell ? key.stones : WithStone(key.stones, kDefender, cell);
}

std::vector<std::shared_ptr<const ThreatWin>> QuickWinsOf(const WinBranches& branches) {
  std::vector<std::shared_ptr<const ThreatWin>> wins;
  for (const WinAnswer& answer : branches.answers) {
    if (answer.quick != nullptr) wins.push_back(answer.quick);
  }
  return wins;
}

// How evenly the steps are spread over a side's moves. While the work is small beside the cost that
// is expected, it pays to look about; later the search keeps to the moves that decide.
float Spread(float work, float cost) { return 2 / (1 + 64 * work / cost); }

}  // namespace

bool WinWorker::Step(WinEntry& root, std::unique_lock<std::mutex>& lock) {
  lock_ = &lock;
  return VisitNode(root);
}

bool WinWorker::VisitNode(WinEntry& entry) {
  WinNode& node = entry.second;
  if (node.done()) return true;
  // Another thread may solve the node, and drop its branches, while this one is below it.
  if (const std::shared_ptr<WinBranches> branches = node.branches) {
    if (!VisitBranches(entry, *branches)) return false;
  } else {
    if (node.busy) return false;
    Expand(entry);
  }
  Update(entry);
  node.work += node.work < UINT32_MAX ? 1 : 0;
  Journal* journal = graph_.journal();
  if (journal != nullptr && journal->wants_notes() && !node.solved() && node.work >= kWorkForNote &&
      (std::has_single_bit(node.work) || node.work % (64 * kWorkForNote) == 0))
    journal->AddEstimate(WinGraph::NoteOf(entry.first, node.cost, node.work, kNoCell));
  return true;
}

bool WinWorker::VisitBranches(WinEntry& entry, WinBranches& branches) {
  const WinNode& node = entry.second;
  const float spread = Spread(static_cast<float>(node.work), node.cost);
  const auto priority_of = [&](const Defence& defence) {
    constexpr float kIfBusy = 8;
    constexpr float kIfOthers = 1e4;
    constexpr float kWorthSharing = 2000;
    if (defence.state == Defence::kAnswered) return 0.F;
    const float share = defence.work == 0 ? 1 : std::pow(1.F + defence.work, -spread);
    return defence.move.expected() * share / (1 + kIfBusy * static_cast<float>(defence.threads)) /
           (defence.ours || node.cost < kWorthSharing ? 1 : kIfOthers);
  };
  if (!branches.idle_tested && !branches.idle.empty() && node.work >= kWorkForIdle && !node.busy) {
    AnswerIdle(entry, branches, false);
    return true;
  }
  AnyBits blocked;  // By index.
  while (true) {
    int best = -1;
    float best_priority = 0;
    for (int i = 0; i < std::ssize(branches.defences); ++i) {
      const float priority = priority_of(branches.defences[i]);
      if (priority <= best_priority || blocked.Has(i)) continue;
      best = i;
      best_priority = priority;
    }
    if (best < 0) break;
    if (VisitDefence(entry, branches, best)) {
      ++branches.defences[best].work;
      return true;
    }
    blocked.Add(best);
  }
  if (!blocked.empty() || node.busy) return false;
  AnswerIdle(entry, branches, true);
  return true;
}

bool WinWorker::VisitDefence(WinEntry& entry, WinBranches& branches, size_t index) {
  const WinKey& key = entry.first;
  // The list may grow, and so move, whenever the lock is let go.
  const auto defence = [&]() -> Defence& { return branches.defences[index]; };
  if (defence().state == Defence::kUntested) {
    if (defence().threads > 0) return false;
    ++defence().threads;
    TestDefence(key, branches, index);
    --defence().threads;
    Update(branches, index);
    graph_.Account(entry.second);
    return true;
  }

  // Its moves may have been searched by way of other nodes.
  Update(branches, index);
  if (defence().state == Defence::kAnswered || defence().move.cost >= kGivenUp) return true;
  Attack* best = nullptr;
  float best_priority = HUGE_VALF;
  const float spread = Spread(static_cast<float>(defence().work), defence().move.cost);
  bool any_new = false;  // The new ones come in order.
  for (Attack& attack : defence().attacks) {
    if (attack.cost >= kGivenUp || (attack.next == nullptr && std::exchange(any_new, true)))
      continue;
    const float work = attack.next == nullptr ? 0 : static_cast<float>(attack.next->second.work);
    const float priority = attack.cost * std::pow(1 + work, spread);
    if (priority >= best_priority) continue;
    best = &attack;
    best_priority = priority;
  }
  if (best == nullptr) return true;
  if (best->next == nullptr) {
    const SideStones stones =
        WithStone(AfterDefence(key, defence().move.cell), kAttacker, best->cell);
    best->next = &graph_.Add(graph_.ImageOf(stones, false), best->cost);
  }
  ++defence().threads;
  const bool visited = VisitNode(*best->next);
  --defence().threads;
  if (visited) Update(branches, index);
  return visited;
}

void WinWorker::Expand(WinEntry& entry) {
  const WinKey& key = entry.first;
  WinNode& node = entry.second;
  auto branches = std::make_shared<WinBranches>();
  node.busy = true;
  if (key.attacker_moves) {
    branches->defences.push_back({{kNoCell, node.cost}});
  } else {
    const Unlocked unlocked(*lock_);
    std::optional<Defences> defences = lister_.DefencesOf(key.stones);
    const Rank rank = graph_.journal() == nullptr ? Rank() : graph_.journal()->rank();
    if (defences) {
      branches->defences.reserve(defences->real.size());
      for (const CostedMove& move : defences->real) {
        Defence& defence = branches->defences.emplace_back(Defence{move});
        if (rank.count == 1) continue;
        const SideStones stones = graph_.ImageOf(AfterDefence(key, move.cell), true).key.stones;
        defence.ours = rank.Owns(MixStonesIntoHash(0, stones[kAttacker], stones[kDefender]));
      }
      branches->idle = defences->idle;
      if (defences->after_pass)
        branches->answers.push_back(
            {.quick = std::make_shared<ThreatWin>(*std::move(defences->after_pass))});
    } else {
      branches = nullptr;
    }
  }
  node.busy = false;
  if (node.solved()) return;
  if (branches == nullptr) node.cost = kGivenUp;
  node.branches = std::move(branches);
  graph_.Account(node);
}

// A win that held against other defences is tried first, if this one takes no cell that it needs.
std::shared_ptr<const ThreatWin> WinWorker::QuickWin(const WinKey& key, int cell,
                                                     const Wins& known) {
  constexpr size_t kMostTrees = 3;
  constexpr int kNodesAtRoot = 2000;
  std::vector<const ThreatTree*> trees;
  for (size_t i = 0; i < known.size() && trees.size() < kMostTrees; ++i) {
    if (!known[i]->core.Has(cell)) trees.push_back(&known[i]->tree);
  }
  std::optional<ThreatWin> win = lister_.QuickWin(
      AfterDefence(key, cell), trees, key.attacker_moves ? kNodesAtRoot : MoveLister::kQuickNodes);
  return win ? std::make_shared<ThreatWin>(*std::move(win)) : nullptr;
}

void WinWorker::TestDefence(const WinKey& key, WinBranches& branches, size_t index) {
  const int cell = branches.defences[index].move.cell;
  const Wins known = QuickWinsOf(branches);
  std::shared_ptr<const ThreatWin> win;
  AnyBits counters;
  std::vector<std::pair<CostedMove, WinGraph::Image>> attacks;
  {
    const Unlocked unlocked(*lock_);
    win = QuickWin(key, cell, known);
    const SideStones stones = AfterDefence(key, cell);
    if (win != nullptr) counters = lister_.CountersIn(key.stones);
    const bool symmetric = win == nullptr && graph_.ImageOf(stones, true).images > 1;
    for (CostedMove move : win != nullptr ? std::vector<CostedMove>() : lister_.Attacks(stones)) {
      if (!symmetric && attacks.size() == kMostAttacks) break;
      const WinGraph::Image image = graph_.ImageOf(WithStone(stones, kAttacker, move.cell), false);
      const auto same = [&](const auto& other) { return other.second.key == image.key; };
      move.cost = std::max(1.F, move.cost / static_cast<float>(image.images));
      if (!symmetric || std::ranges::none_of(attacks, same)) attacks.emplace_back(move, image);
    }
  }
  Defence& defence = branches.defences[index];
  if (defence.state == Defence::kAnswered) return;
  if (win != nullptr) return AddAnswer(branches, index, {.cell = cell, .quick = win}, counters);
  defence.state = Defence::kOpen;
  defence.move.chance = 1;
  defence.attacks.reserve(std::min(attacks.size(), kMostAttacks));
  std::ranges::stable_sort(attacks, {}, [](const auto& each) { return each.first.cost; });
  for (const auto& [move, image] :
       std::span(attacks).first(std::min(attacks.size(), kMostAttacks))) {
    defence.attacks.push_back(
        {move.cell, static_cast<uint8_t>(image.symmetry), move.cost, graph_.Find(image.key)});
  }
}

// A quick win also answers the defences outside its zone, and makes idle of those that miss it.
void WinWorker::AddAnswer(WinBranches& branches, size_t index, WinAnswer answer,
                          const AnyBits& counters) {
  const auto drop = [](Defence& defence) {
    defence.state = Defence::kAnswered;
    defence.attacks = std::vector<Attack>();
  };
  drop(branches.defences[index]);
  if (answer.quick != nullptr) {
    answer.covered = branches.idle.Without(answer.quick->zone);
    branches.idle = branches.idle.Without(answer.covered);
    for (Defence& other : branches.defences) {
      if (other.state == Defence::kAnswered) continue;
      const int cell = other.move.cell;
      if (!answer.quick->zone.Has(cell)) {
        answer.covered.Add(cell);
        drop(other);
      } else if (other.state == Defence::kUntested && !(answer.quick->core | counters).Has(cell)) {
        constexpr float kChanceIfMissed = 0.02;
        other.move.chance = std::min(other.move.chance, kChanceIfMissed);
      }
    }
  }
  branches.answers.push_back(std::move(answer));
}

// Idle defences that find no quick answer become real ones. With `finish`, all others have their
// answers, and so the node is solved if these do. Otherwise the answers are not kept, as they are
// large and soon found again.
void WinWorker::AnswerIdle(WinEntry& entry, WinBranches& branches, bool finish) {
  const WinKey& key = entry.first;
  WinNode& node = entry.second;
  Journal* journal = graph_.journal();
  AnyBits left = branches.idle;
  Wins known = QuickWinsOf(branches);
  std::vector<WinAnswer> answers = finish ? branches.answers : std::vector<WinAnswer>();
  std::vector<CostedMove> real;
  const uint32_t work = node.work;
  const int move = !finish || !key.attacker_moves ? kNoCell
                   : answers[0].quick != nullptr  ? answers[0].quick->tree[0].cell
                                                  : answers[0].move;
  uint64_t part = 0;
  node.busy = true;
  {
    const Unlocked unlocked(*lock_);
    while (!left.empty()) {
      const int cell = *left.begin();
      left = left.Without(AnyBits::Of(cell));
      const std::shared_ptr<const ThreatWin> win = QuickWin(key, cell, known);
      if (win == nullptr) {
        real.push_back(lister_.CostOf(key.stones, cell));
        continue;
      }
      answers.push_back({cell, left.Without(win->zone), win});
      left = left & win->zone;
      if (std::ranges::none_of(known, [&](const auto& old) { return old->core == win->core; }))
        known.push_back(win);
    }
    if (finish && real.empty() && journal != nullptr) {
      const WinText text = TextOf(key, answers);
      part = journal->AddPart(text.text, text.cited, WinGraph::NoteOf(key, 0, work, move));
    }
  }
  node.busy = false;
  branches.idle_tested = true;
  for (const CostedMove& each : real) {
    if (!branches.idle.Has(each.cell)) continue;
    branches.idle = branches.idle.Without(AnyBits::Of(each.cell));
    branches.defences.push_back({each});
  }
  if (journal == nullptr) branches.idle = {};
  if (finish && real.empty()) {
    node.cost = 0;
    node.part = part;
    node.move = static_cast<int16_t>(move);
  }
  graph_.Account(node);
}

void WinWorker::Update(WinBranches& branches, size_t index) {
  Defence& defence = branches.defences[index];
  if (defence.state != Defence::kOpen) return;
  defence.move.cost = kGivenUp;
  uint32_t best_work = 0;
  uint64_t all_work = 0;
  for (Attack& attack : defence.attacks) {
    if (attack.next != nullptr) attack.cost = attack.next->second.cost;
    if (attack.next != nullptr && attack.next->second.solved()) {
      return AddAnswer(branches, index,
                       {.cell = defence.move.cell,
                        .move = attack.cell,
                        .then = {attack.next->second.part, attack.symmetry}},
                       {});
    }
    const uint32_t work = attack.next == nullptr ? 0 : attack.next->second.work;
    all_work += work;
    if (attack.cost >= defence.move.cost) continue;
    defence.move.cost = attack.cost;
    best_work = work;
  }
  // Where many moves have disappointed, the next is likely to as well.
  defence.move.cost += kWeightOfWaste * static_cast<float>(all_work - best_work);
}

void WinWorker::Update(WinEntry& entry) {
  WinNode& node = entry.second;
  if (node.branches == nullptr) return;
  float sum = node.branches->idle.empty() ? 0 : 4;
  for (const Defence& defence : node.branches->defences)
    sum += defence.state == Defence::kAnswered ? 0 : defence.move.expected();
  node.cost = sum >= kGivenUp ? kGivenUp : 1 + sum / static_cast<float>(node.images);
  if (node.done()) graph_.Account(node);
}

}  // namespace noughts::internal
