#include "noughts/notation/chances.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"

namespace noughts::internal {

absl::Status ToChances(const Position& position, Answers answers, std::span<double> row) {
  const bool weights = answers == Answers::kProbabilities;
  for (const double weight : row) {
    if (!weights || (weight >= 0 && std::isfinite(weight))) continue;
    return absl::InvalidArgumentError(absl::StrCat("the weight ", weight,
                                                   std::isnan(weight) ? " is not a number"
                                                   : weight < 0       ? " is negative"
                                                                      : " is too large"));
  }
  std::array<bool, kMaxCells> legal;
  std::fill_n(legal.begin(), row.size(), false);
  WithRules(position.game(), [&]<typename R>(R rules) {
    for (const int cell : rules->Moves(Access::StonesOf<BitsOf<R>>(position).all()))
      legal[rules->gravity() ? cell % row.size() : cell] = true;
  });
  double top = -HUGE_VAL;
  for (size_t i = 0; i < row.size(); ++i) top = legal[i] && row[i] > top ? row[i] : top;
  // Weights are taken beside the top one, so that their sum cannot overflow.
  double sum = 0;
  for (size_t i = 0; i < row.size(); ++i)
    sum += row[i] = !legal[i] ? 0 : !weights ? (row[i] == top ? 1 : 0) : top > 0 ? row[i] / top : 0;
  if (sum == 0)
    return absl::InvalidArgumentError(weights ? "no legal move has any weight"
                                              : "it names no legal move");
  for (double& chance : row) chance /= sum;
  return absl::OkStatus();
}

std::vector<MoveChance> ListChances(const Position& position, std::span<const double> row) {
  std::vector<MoveChance> chances;
  for (int number = 0; number < std::ssize(row); ++number) {
    if (row[number] > 0) chances.push_back({MoveOfNumber(position, number), row[number]});
  }
  return chances;
}

std::vector<Cell> LikeliestMoves(std::span<const MoveChance> chances) {
  const double top = std::ranges::max(chances, {}, &MoveChance::chance).chance;
  std::vector<Cell> cells;
  for (const MoveChance& move : chances) {
    if (move.chance == top) cells.push_back(move.cell);
  }
  return cells;
}

absl::Status InPosition(const Position& position, const absl::Status& error) {
  return error.ok() ? error : Blame("at " + position.ToBoard().ToString(), error);
}

}  // namespace noughts::internal
