#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "noughts/search/dfpn/node_evaluator.h"
#include "noughts/search/dfpn/proof_parts.h"
#include "noughts/search/dfpn/proof_table.h"
#include "noughts/search/watch.h"

namespace noughts::internal {

// One thread of a depth-first proof-number search. Threads share only the table and the marks.
template <int Words>
class ProofWorker {
 public:
  using Bits = Bitboard<Words>;

  struct Shared {
    const RuleSet& rules;
    const SymmetryGroup<Words>& symmetries;
    ProofTable<Words>& table;
    BusyMarks& busy;
    ProofParts<Words>* parts;  // Null if no proof is wanted.
  };

  explicit ProofWorker(const Shared& shared)
      : shared_(shared),
        board_(shared.rules),
        maker_(shared.rules, board_, shared.parts == nullptr ? nullptr : &shared.parts->steps()),
        evaluator_(shared.rules, board_, maker_),
        frames_(shared.rules.spec().cells() + 1) {}
  ProofWorker(const ProofWorker&) = delete;
  ProofWorker& operator=(const ProofWorker&) = delete;

  void SetPosition(const Stones<Bits>& stones) {
    for (const int side : {0, 1}) {
      const Bits wanted = side == 0 ? stones.x : stones.o;
      for (const int cell : board_.stones(side).Without(wanted)) board_.Undo(side, cell);
    }
    for (const int side : {0, 1}) {
      const Bits wanted = side == 0 ? stones.x : stones.o;
      for (const int cell : wanted.Without(board_.stones(side))) board_.Play(side, cell);
    }
    ply_ = first_ply_ = stones.all().count();
    evaluator_.AllowLargePairing();
  }

  // Searches until the position is solved, the counter stops, or it has counted `nodes` more.
  NodeResult<Words> Run(const Question& question, NodeCounter& counter, uint64_t nodes) {
    counter_ = &counter;
    last_node_ = counter.nodes() + nodes;
    FindImages(ply_);
    return Visit(PlaceOf(question, kNoCell), question,
                 {ProofNumbers::kInfinite, ProofNumbers::kInfinite});
  }

 private:
  // Where the table has a position: under the key of its image by that symmetry.
  struct Place {
    ProofKey<Words> key;
    uint64_t hash;
    int symmetry;
  };

  struct Child {
    int cell;
    Place place;
    ProofNumbers numbers;
  };

  static constexpr ProofNumbers kUnvisited = {-1, -1};

  // The state of one node on the path.
  struct Frame {
    Bits unanswered;  // The moves that are not yet known to fail.
    std::vector<Answer<Words>> answers;
    std::vector<Child> children;
    bool symmetric = false;  // Moves that are images of others are then left out.
  };

  // Later positions seldom meet their images, and looking costs more than it saves.
  void FindImages(int ply) {
    constexpr int kLastPly = 12;
    const int count = ply <= kLastPly ? shared_.symmetries.size() : 1;
    images_.clear();
    for (int symmetry = 0; symmetry < count; ++symmetry) {
      images_.push_back({shared_.symmetries.Apply(symmetry, board_.stones(0)),
                         shared_.symmetries.Apply(symmetry, board_.stones(1))});
    }
  }

  // For the board's position with the move `cell`, or with none. `question` is for after it.
  Place PlaceOf(const Question& question, int cell) const {
    Place place = {{{}, question.key()}, 0, 0};
    for (int symmetry = 0; symmetry < std::ssize(images_); ++symmetry) {
      Stones<Bits> image = images_[symmetry];
      if (cell != kNoCell)
        (question.side == 1 ? image.x : image.o).Add(shared_.symmetries.Apply(symmetry, cell));
      if (symmetry > 0 && image >= place.key.stones) continue;
      place.key.stones = image;
      place.symmetry = symmetry;
    }
    place.hash = place.key.Hash();
    return place;
  }

  bool Load(const Place& place, NodeResult<Words>& result) const {
    const auto read = [&](const NodeResult<Words>& stored) {
      result.numbers = stored.numbers;
      result.under_threat = stored.under_threat;
      if (stored.numbers.solved()) result.strategy = stored.strategy;
    };
    bool found = shared_.table.Find(place.key, place.hash, read);
    const NodeResult<Words>* kept =
        shared_.parts == nullptr ? nullptr : shared_.parts->Find(place.key);
    if (kept != nullptr && (!found || kept->numbers.solved())) {
      read(*kept);
      found = true;
    }
    if (found && result.numbers.solved() && place.symmetry != 0)
      shared_.symmetries.Apply(shared_.symmetries.Inverse(place.symmetry), result.strategy);
    return found;
  }

  // A strategy that becomes a part is left citing that.
  void Save(const Place& place, NodeResult<Words>& found, uint64_t nodes) {
    NodeResult<Words> result = found;
    if (result.numbers.solved()) shared_.symmetries.Apply(place.symmetry, result.strategy);
    if (shared_.parts != nullptr) {
      shared_.parts->AfterVisit(place.key, result, nodes);
      found.strategy.proof.step = result.strategy.proof.step;
    }
    shared_.table.Store(place.key, place.hash, std::bit_width(nodes),
                        [&](NodeResult<Words>& stored) {
                          if (!stored.numbers.solved()) stored = std::move(result);
                        });
  }

  // Searches until a number reaches its limit.
  NodeResult<Words> Visit(const Place& place, const Question& question, ProofNumbers limits) {
    const uint64_t first_node = counter_->nodes();
    counter_->Count();
    NodeResult<Words> result;
    const bool known = Load(place, result);
    if (result.numbers.solved()) return result;
    if (std::optional<NodeResult<Words>> leaf = known ? std::nullopt : evaluator_.Solve(question)) {
      Save(place, *leaf, 1);
      return *std::move(leaf);
    }

    Frame& frame = frames_[ply_];
    frame.unanswered = board_.Playable();
    if (!known || result.under_threat) {
      std::optional<Answer<Words>> answer = evaluator_.AnswerToPass(question);
      result.under_threat = answer.has_value();
      if (answer) AddAnswer(frame, *std::move(answer));
    }
    std::optional<Answer<Words>> success = ListChildren(frame, question);
    while (!success && !frame.children.empty()) {
      result.numbers = NumbersOf(frame);
      if (result.numbers.proof >= limits.proof || result.numbers.disproof >= limits.disproof ||
          counter_->stopped() || counter_->nodes() >= last_node_)
        break;
      success = VisitBestChild(frame, question, result.numbers, limits);
    }

    if (success) {
      result = {ProofNumbers::Solved(true), false,
                maker_.Move(success->cell, std::move(success->strategy))};
    } else if (frame.children.empty()) {
      result = {ProofNumbers::Solved(false), false, maker_.Answers(frame.answers)};
    }
    frame.answers.clear();
    Save(place, result, counter_->nodes() - first_node);
    return result;
  }

  void AddAnswer(Frame& frame, Answer<Words> answer) const {
    frame.unanswered = maker_.Unanswered(frame.unanswered, answer);
    frame.answers.push_back(std::move(answer));
  }

  static void DropAnswered(Frame& frame) {
    std::erase_if(frame.children,
                  [&](const Child& child) { return !frame.unanswered.Has(child.cell); });
  }

  // Lists the unanswered moves, the most urgent first, and one of each set of images. It gives a
  // move that is known to succeed.
  std::optional<Answer<Words>> ListChildren(Frame& frame, const Question& question) {
    std::vector<Child>& children = frame.children;
    children.clear();
    FindImages(ply_ + 1);
    const Question next = question.AfterMove();
    for (const int cell : evaluator_.InOrder(frame.unanswered, question)) {
      children.push_back({cell, PlaceOf(next, cell), kUnvisited});
      shared_.table.Prefetch(children.back().place.hash);
    }
    NodeResult<Words> known;
    for (Child& child : children) {
      if (!frame.unanswered.Has(child.cell) || !Load(child.place, known)) continue;
      child.numbers = known.numbers;
      if (!child.numbers.solved()) continue;
      Answer<Words> answer = {child.cell, std::move(known.strategy)};
      if (child.numbers.disproof == 0) return answer;
      AddAnswer(frame, std::move(answer));
    }
    DropAnswered(frame);

    frame.symmetric = std::ranges::count(images_, images_[0]) > 1;
    for (size_t i = children.size(); frame.symmetric && i-- > 0;) {
      const auto same = [&](const Child& other) {
        return other.place.key == children[i].place.key;
      };
      if (std::any_of(children.begin(), children.begin() + i, same))
        children.erase(children.begin() + i);
    }

    Estimate(question, children);
    return std::nullopt;
  }

  // Gives numbers to the children that have none. A move is taken to be the less likely to succeed
  // the later it comes, which keeps the search on few moves where one will do. The figures were
  // fitted to the times of openings in free play.
  static void Estimate(const Question& question, std::span<Child> children) {
    const bool attacking = question.side == question.attacker;
    float cost = attacking ? 10 : 20;
    for (Child& child : children) {
      if (child.numbers.proof == kUnvisited.proof) child.numbers = {attacking ? 3.F : 1.F, cost};
      cost += attacking ? 20 : 60;
    }
  }

  static ProofNumbers NumbersOf(const Frame& frame) {
    ProofNumbers numbers = {ProofNumbers::kInfinite, 0};
    for (const Child& child : frame.children) {
      numbers.proof = std::min(numbers.proof, child.numbers.disproof);
      numbers.disproof += child.numbers.proof;
    }
    // Transpositions are counted many times over, and the sum must stay below infinity.
    constexpr float kMost = 1e20F;
    numbers.disproof = std::min(numbers.disproof, kMost);
    return numbers;
  }

  // It gives the move if that turns out to succeed.
  std::optional<Answer<Words>> VisitBestChild(Frame& frame, const Question& question,
                                              ProofNumbers numbers, ProofNumbers limits) {
    // A child is left only once it costs well more than the next, as coming back is not free.
    constexpr float kLeeway = 1.5;
    constexpr float kIfBusy = 3;
    // Near the root, each process takes first its own share of the moves that all need an answer.
    constexpr float kIfOthers = 100;
    constexpr int kPliesShared = 5;
    const bool shared_by_ranks = shared_.parts != nullptr && shared_.parts->rank().count > 1 &&
                                 ply_ <= first_ply_ + kPliesShared &&
                                 question.side == question.attacker;
    Child* best = nullptr;
    float best_cost = ProofNumbers::kInfinite;
    float second_cost = ProofNumbers::kInfinite;
    for (Child& child : frame.children) {
      float cost = child.numbers.disproof;
      if (cost >= limits.proof) continue;
      if (shared_by_ranks && !shared_.parts->rank().Owns(child.place.hash)) cost *= kIfOthers;
      if (cost < second_cost && shared_.busy.Has(child.place.hash)) cost *= kIfBusy;
      second_cost = std::min(second_cost, std::max(cost, best_cost));
      if (cost >= best_cost) continue;
      best = &child;
      best_cost = cost;
    }

    // Rounding must not leave the child without room to go on.
    const ProofNumbers child_limits = {
        std::max(limits.disproof - numbers.disproof + best->numbers.proof,
                 best->numbers.proof * 1.001F),
        std::min(limits.proof, second_cost * kLeeway + 1)};
    board_.Play(question.side, best->cell);
    ++ply_;
    shared_.busy.Add(best->place.hash);
    NodeResult<Words> result = Visit(best->place, question.AfterMove(), child_limits);
    shared_.busy.Remove(best->place.hash);
    --ply_;
    board_.Undo(question.side, best->cell);

    best->numbers = result.numbers;
    if (!result.numbers.solved()) return std::nullopt;
    Answer<Words> answer = {best->cell, std::move(result.strategy)};
    if (result.numbers.disproof == 0) return answer;
    AddAnswer(frame, std::move(answer));
    if (frame.symmetric) return ListChildren(frame, question);
    DropAnswered(frame);
    return std::nullopt;
  }

  const Shared shared_;
  LineCounts<Words> board_;
  const StrategyMaker<Words> maker_;
  NodeEvaluator<Words> evaluator_;
  std::vector<Frame> frames_;  // By ply.
  std::vector<Stones<Bits>> images_;
  int ply_ = 0;
  int first_ply_ = 0;
  NodeCounter* counter_ = nullptr;
  uint64_t last_node_ = 0;
};

}  // namespace noughts::internal
