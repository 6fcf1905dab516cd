// Fits the weights of the threat search's guide, from nothing but its own play at five in a row.
//
//   fit_guide ROUNDS > lib/noughts/search/threats/guide_weights.cc
//
// A round plays some games, and then learns from the latest. The attacker mostly takes the move
// that the guide thinks cheapest, and the defender one of the dearest. A position is taught the
// cost that follows from its moves: the least for the attacker, and the sum for the defender. With
// `more` after ROUNDS, it goes on from the weights that it was built with.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/random.h"
#include "noughts/search/threats/move_lister.h"

namespace noughts::internal {
namespace {

using Weights = std::array<float, kGuideWeights>;

float Uniform(Random& random) { return static_cast<float>(random.Next() >> 40) * 0x1p-24F; }

struct Lesson {
  std::vector<std::array<PatternPair, kDirections>> cells;
  GuideWeights::Output output;
  float target;
};

// Plays games on one size of board.
class SelfPlay {
 public:
  SelfPlay(int side, const GuideWeights& weights)
      : rules_(*RuleSet::Create({.rows = side, .cols = side, .k = 5})),
        table_(rules_),
        board_(table_),
        lister_(rules_, table_, weights, 1) {}

  std::vector<Lesson> Play(Random random) {
    random_ = random;
    const SideStones stones = random_.Below(3) == 0 ? MiddleGame() : Opening();
    if (!Test(stones, {})) Attack(stones, 0);
    return std::exchange(samples_, {});
  }

 private:
  // How much of a target comes from the rest of the game, and not from the guide.
  static constexpr float kLookAhead = 0.7;
  static constexpr int kMostMoves = 24;

  SideStones Opening() {
    const int side = rules_.spec().rows;
    const bool central = random_.Below(2) == 0;
    const int width = central ? 3 + 2 * random_.Below(2) : std::min(side, 5 + random_.Below(4));
    const auto place = [&] {
      return central ? (side - width) / 2 : random_.Below(side - width + 1);
    };
    const Cell corner = {place(), place()};
    SideStones stones;
    const auto add = [&](int player, Cell from, int within) {
      const int cell = rules_.spec().IndexOf(
          {from.row + random_.Below(within), from.col + random_.Below(within)});
      if (!(stones[0] | stones[1]).Has(cell)) stones[player].Add(cell);
    };
    for (int pairs = 1 + random_.Below(central ? 2 : 4); pairs > 0; --pairs) {
      add(kAttacker, corner, width);
      const bool anywhere = random_.Below(4) == 0;
      add(kDefender, anywhere ? Cell{0, 0} : corner, anywhere ? side : width);
    }
    return stones;
  }

  // The next position of a long game, in which both sides attack in turn and defend with care.
  SideStones MiddleGame() {
    constexpr int kMostStones = 100;
    for (int plies = 1 + random_.Below(3); plies > 0; --plies) {
      const SideStones turned = {game_[kDefender], game_[kAttacker]};
      const std::optional<Defences> defences = lister_.DefencesOf(turned);
      const std::vector<CostedMove> attacks = lister_.Attacks(game_);
      const bool over = !defences || defences->real.empty() || attacks.empty() ||
                        game_[kAttacker].empty() || (game_[0] | game_[1]).count() > kMostStones;
      if (over) {
        game_ = Opening();
        continue;
      }
      const bool defends = defences->after_pass || random_.Below(3) == 0;
      const CostedMove move =
          defends ? defences->real[Draw(defences->real, 2)] : attacks[Draw(attacks, -0.5)];
      game_ = WithStone(turned, kDefender, move.cell);
    }
    return game_;
  }

  void Teach(const SideStones& stones, GuideWeights::Output output, float target) {
    board_.Set(stones);
    Lesson& sample = samples_.emplace_back(Lesson{{}, output, std::min(target, kHopelessCost)});
    for (const int cell : board_.empty()) {
      auto& pairs = sample.cells.emplace_back();
      for (int direction = 0; direction < kDirections; ++direction)
        pairs[direction] = board_.PairAt(cell, direction);
    }
  }

  bool Test(const SideStones& stones, std::span<const ThreatTree* const> trees) {
    const bool wins = lister_.QuickWin(stones, trees).has_value();
    if (random_.Below(3) == 0) Teach(stones, GuideWeights::kQuickWin, wins ? 1 : 0);
    return wins;
  }

  // One of the moves, with a chance in proportion to a power of its cost.
  size_t Draw(std::span<const CostedMove> moves, float power) {
    size_t drawn = 0;
    double sum = 0;
    for (size_t i = 0; i < moves.size(); ++i) {
      const double weight = std::pow(double{moves[i].expected()}, power);
      sum += weight;
      if (Uniform(random_) * sum < weight) drawn = i;
    }
    return drawn;
  }

  // These two give the position's cost.
  float Attack(const SideStones& stones, int moves) {
    const std::vector<CostedMove> attacks = lister_.Attacks(stones);
    if (attacks.empty() || moves == kMostMoves) return kHopelessCost;
    float cost = std::log(attacks[0].expected());
    if (cost < kHopelessCost - 3 || random_.Below(2) == 0) {
      const size_t tried = random_.Below(2) == 0 ? 0 : Draw(attacks, -0.8);
      const float found = Defend(WithStone(stones, kAttacker, attacks[tried].cell), moves + 1);
      if (tried == 0) cost += kLookAhead * (found - cost);
      // A search would turn to the next move, though not for nothing.
      if (attacks.size() > 1) cost = std::min(cost, std::log(attacks[1].expected()) + 2);
    }
    Teach(stones, GuideWeights::kAttackerCost, cost);
    return std::min(cost, kHopelessCost);
  }

  float Defend(const SideStones& stones, int moves) {
    float cost = kHopelessCost;
    if (std::optional<Defences> defences = lister_.DefencesOf(stones)) {
      std::vector<const ThreatTree*> trees;
      if (defences->after_pass) trees.push_back(&defences->after_pass->tree);
      // The hardest are put to the test, until the rest hardly count.
      std::vector<CostedMove>& real = defences->real;
      float tested = 0;
      int hard = 0;
      for (CostedMove& move : real) {
        if (hard == 4 || move.expected() < tested / 16) break;
        move.chance = Test(WithStone(stones, kDefender, move.cell), trees) ? 0 : 1;
        tested += move.expected();
        hard += move.chance > 0 ? 1 : 0;
      }
      float sum = 2 + static_cast<float>(defences->idle.count()) / 8;
      for (const CostedMove& move : real) sum += move.expected();
      std::erase_if(real, [](const CostedMove& move) { return move.chance == 0; });
      if (hard > 0) {
        const CostedMove move = real[Draw(real, 0.7)];
        const SideStones next = WithStone(stones, kDefender, move.cell);
        if (move.chance == 1 || !Test(next, trees)) {
          const float found = Attack(next, moves);
          const float guess = std::log(move.cost);
          sum = std::max(sum - move.chance * move.cost, 2.F) +
                move.chance * std::exp(guess + kLookAhead * (found - guess));
        }
      }
      cost = std::min(std::log(sum), kHopelessCost);
    }
    Teach(stones, GuideWeights::kDefenderCost, cost);
    return cost;
  }

  RuleSet rules_;
  PatternTable table_;
  PatternBoard board_;
  MoveLister lister_;
  Random random_{0};
  SideStones game_;
  std::vector<Lesson> samples_;
};

// Gradient descent, by Adam.
class Learner {
 public:
  explicit Learner(const GuideWeights& start) : weights_(start) {}

  const GuideWeights& weights() const { return weights_; }

  // It gives the mean error in the costs.
  float Learn(const std::deque<Lesson>& samples, int batches, float rate) {
    constexpr int kBatch = 128;
    errors_ = costs_ = 0;
    for (int batch = 0; batch < batches && !samples.empty(); ++batch) {
      GuideWeights gradient{};
      for (int i = 0; i < kBatch; ++i)
        AddGradient(samples[random_.Below(samples.size())], gradient);
      Step(std::bit_cast<Weights>(gradient), rate);
    }
    return errors_ / std::max(costs_, 1.F);
  }

 private:
  void AddGradient(const Lesson& sample, GuideWeights& gradient) {
    GuideWeights::Features sums{};
    inputs_.assign(sample.cells.size(), {});
    for (size_t cell = 0; cell < sample.cells.size(); ++cell) {
      GuideWeights::Features input{};
      for (const PatternPair pair : sample.cells[cell]) {
        for (size_t i = 0; i < input.size(); ++i) input[i] += weights_.of_patterns[pair][i];
      }
      for (size_t i = 0; i < input.size(); ++i) sums[i] += input[i] > 0 ? input[i] : 0;
      inputs_[cell] = input;
    }
    const GuideWeights::Hidden hidden = weights_.HiddenOf(sums);
    const float output = weights_.OutputsOf(hidden)[sample.output];
    float error = 3 * (1 / (1 + std::exp(-output)) - sample.target);
    if (sample.output != GuideWeights::kQuickWin) {
      const bool beyond = sample.target >= kHopelessCost && output > kHopelessCost;
      error = beyond ? 0 : output - sample.target;
      errors_ += std::abs(error);
      ++costs_;
      error = std::clamp(error, -3.F, 3.F);
    }

    gradient.output_bias[sample.output] += error;
    GuideWeights::Hidden by_hidden{};
    for (size_t j = 0; j < hidden.size(); ++j) {
      gradient.of_hidden[j][sample.output] += error * hidden[j];
      by_hidden[j] = hidden[j] > 0 ? error * weights_.of_hidden[j][sample.output] : 0;
      gradient.hidden_bias[j] += by_hidden[j];
    }
    GuideWeights::Features by_sum{};
    for (size_t i = 0; i < sums.size(); ++i) {
      for (size_t j = 0; j < hidden.size(); ++j) {
        gradient.of_features[i][j] += by_hidden[j] * sums[i];
        by_sum[i] += by_hidden[j] * weights_.of_features[i][j];
      }
    }
    for (size_t cell = 0; cell < sample.cells.size(); ++cell) {
      GuideWeights::Features by_input = by_sum;
      for (size_t i = 0; i < sums.size(); ++i) by_input[i] = inputs_[cell][i] > 0 ? by_input[i] : 0;
      for (const PatternPair pair : sample.cells[cell]) {
        for (size_t i = 0; i < sums.size(); ++i) gradient.of_patterns[pair][i] += by_input[i];
      }
    }
  }

  void Step(const Weights& gradient, float rate) {
    auto all = std::bit_cast<Weights>(weights_);
    for (size_t i = 0; i < all.size(); ++i) {
      means_[i] += 0.1F * (gradient[i] - means_[i]);
      squares_[i] += 0.005F * (gradient[i] * gradient[i] + 1e-4F - squares_[i]);
      if (std::abs(means_[i]) < 1e-20F) means_[i] = 0;  // Or it would sink to slow denormals.
      all[i] -= rate * (means_[i] / std::sqrt(squares_[i]) + 0.002F * all[i]);
    }
    weights_ = std::bit_cast<GuideWeights>(all);
  }

  GuideWeights weights_;
  Weights means_{};
  Weights squares_{};
  Random random_{1};
  std::vector<GuideWeights::Features> inputs_;
  float errors_ = 0;
  float costs_ = 0;
};

// Cells far from every stone start with no features.
GuideWeights RandomWeights() {
  Random random(2);
  Weights all;
  for (float& weight : all) weight = 0.3F * (Uniform(random) - 0.5F);
  auto weights = std::bit_cast<GuideWeights>(all);
  for (int pair = 0; pair < kPatternPairs; ++pair) {
    const bool weak = std::max(PatternOf(pair, kAttacker), PatternOf(pair, kDefender)) < kClosedTwo;
    for (float& weight : weights.of_patterns[pair]) weight = weak ? -0.02F : weight;
  }
  weights.output_bias = {6, 5, 0, 0};
  return weights;
}

void Print(const GuideWeights& weights) {
  std::puts("// Written by tools/fit_guide.cc.\n\n#include \"noughts/search/threats/guide.h\"\n");
  std::puts("namespace noughts::internal {\n\n// clang-format off");
  std::printf("const std::array<int16_t, kGuideWeights> kFittedGuideWeights = {");
  int count = 0;
  for (const float weight : std::bit_cast<Weights>(weights)) {
    std::printf("%s%ld,", count++ % GuideWeights::kFeatures == 0 ? "\n" : "",
                std::lround(std::clamp(weight / kGuideWeightUnit, -32000.F, 32000.F)));
  }
  std::puts("};\n// clang-format on\n\n}  // namespace noughts::internal");
}

void Fit(int rounds, const GuideWeights& start) {
  constexpr size_t kGames = 256;
  constexpr size_t kKept = 300'000;
  constexpr std::array kSides = {15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 14, 13, 12, 11, 9, 7};
  Learner learner(start);
  GuideWeights playing = start;
  const int threads = UsableCores();
  std::vector<std::array<std::unique_ptr<SelfPlay>, 16>> players(threads);
  std::deque<Lesson> samples;
  for (int round = 0; round < rounds; ++round) {
    const float rate = 2e-3F * std::min(1.F, 0.03F + 1.5F * (rounds - round) / rounds);
    std::vector<std::vector<Lesson>> games(kGames);
    float error = 0;
    ParallelFor(threads, 1 + kGames, [&](int worker, size_t task) {
      if (task == 0) {
        error = learner.Learn(samples, 200, rate);
        return true;
      }
      const int side = kSides[task % kSides.size()];
      std::unique_ptr<SelfPlay>& player = players[worker][side];
      if (player == nullptr) player = std::make_unique<SelfPlay>(side, playing);
      games[task - 1] = player->Play(Random(Random(round * kGames + task).Next()));
      return true;
    });
    playing = learner.weights();
    const size_t before = samples.size();
    for (std::vector<Lesson>& game : games) std::ranges::move(game, std::back_inserter(samples));
    std::fprintf(stderr, "round %d: %zu samples, mean error %.2f\n", round + 1,
                 samples.size() - before, error);
    // Early targets are soon out of date.
    while (samples.size() > std::min<size_t>(kKept, 20'000 + 500 * round)) samples.pop_front();
  }
  Print(learner.weights());
}

}  // namespace
}  // namespace noughts::internal

int main(int argc, char** argv) {
  using noughts::internal::GuideWeights;
  int rounds = 0;
  const bool more = argc == 3 && std::string_view(argv[2]) == "more";
  if ((argc != 2 && !more) || !absl::SimpleAtoi(argv[1], &rounds)) {
    std::fputs("usage: fit_guide ROUNDS [more]\n", stderr);
    return 2;
  }
  noughts::internal::Fit(rounds,
                         more ? GuideWeights::Fitted() : noughts::internal::RandomWeights());
  return 0;
}
