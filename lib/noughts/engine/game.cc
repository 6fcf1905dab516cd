#include "noughts/engine/game.h"

#include <algorithm>
#include <array>
#include <ostream>

#include "absl/strings/str_format.h"
#include "noughts/engine/dispatch.h"

namespace noughts {
namespace {

template <int Words>
std::shared_ptr<const internal::Tables> MakeTables(internal::BoardSpec spec) {
  return std::make_shared<const internal::TablesOf<Words>>(spec);
}

}  // namespace

std::string_view ToString(Mark mark) {
  constexpr std::array<std::string_view, 3> kNames = {".", "X", "O"};
  return kNames[static_cast<size_t>(mark)];
}

std::string_view ToString(Outcome outcome) {
  constexpr std::array<std::string_view, 5> kNames = {"in progress", "X wins", "O wins", "both",
                                                      "draw"};
  return kNames[static_cast<size_t>(outcome)];
}

std::ostream& operator<<(std::ostream& out, Mark mark) { return out << ToString(mark); }
std::ostream& operator<<(std::ostream& out, Outcome outcome) { return out << ToString(outcome); }

absl::StatusOr<Game> Game::Create(int rows, int cols, std::optional<int> k, bool misere) {
  if (std::min(rows, cols) < 1 || std::max(rows, cols) > kMaxSide) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "size %dx%d is out of range: rows and columns must each be 1 to %d", rows, cols, kMaxSide));
  }
  const int run = k.value_or(std::min({rows, cols, 5}));
  if (run < 1 || run > std::max(rows, cols)) {
    return absl::InvalidArgumentError(
        absl::StrFormat("k=%d does not fit a %dx%d board: k must be 1 to %d, the longer side", run,
                        rows, cols, std::max(rows, cols)));
  }
  return Game(rows, cols, run, misere);
}

Game::Game(int rows, int cols, int k, bool misere)
    : rows_(rows),
      cols_(cols),
      k_(k),
      misere_(misere),
      tables_(internal::WithWords(
          rows * cols, [&](auto words) { return MakeTables<words>({rows, cols, k}); })) {}

std::string Game::ToString() const {
  return absl::StrFormat("%dx%d, k=%d%s", rows_, cols_, k_, misere_ ? ", misère" : "");
}

}  // namespace noughts
