#pragma once

#include <cstdlib>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "noughts/noughts.h"
#include "noughts/search/search.h"

namespace noughts {

inline void PrintTo(const Board& board, std::ostream* out) { *out << board.ToString(); }
inline void PrintTo(const Tally& tally, std::ostream* out) {
  *out << tally.x_wins << "/" << tally.o_wins << "/" << tally.draws << "/" << tally.in_progress;
}

namespace test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) {
    std::cerr << result.status() << "\n";
    std::abort();
  }
  return *std::move(result);
}

// The error's message, or "OK".
std::string ErrorOf(const absl::Status& status);
template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return ErrorOf(result.status());
}

Game MakeGame(int rows, int cols, int k, bool misere = false);
Board MakeBoard(const std::string& text, std::optional<int> k = std::nullopt, bool misere = false);

// Every size of `least` to `most` cells, with every k.
std::vector<Game> AllGames(int least, int most);
// All 3^cells boards.
void ForEachBoard(const Game& game, const std::function<void(const Board&)>& use);
std::vector<Position> AllPositions(const Game& game, const PositionFilter& filter = {});

// Runs `check` with each of this machine's instruction sets pinned.
void ForEachInstructionSet(const std::function<void()>& check);

// A Solver may sweep where that is quicker. This only searches, so that each can check the other.
class SearchOnly {
 public:
  explicit SearchOnly(const Game& game, const Resources& resources = {})
      : search_(Must(internal::Search::Create(game, resources))) {}

  Analysis Prove(const Position& position, bool distance);

 private:
  internal::Search search_;
};

// A folder that lasts as long as this does.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  const std::string& path() const { return path_; }
  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& text) const;

 private:
  std::string path_;
};

std::string ReadFile(const std::string& path);

// The full path of a file in tests/data. Tests run in the project's root.
std::string DataFile(const std::string& name);

// Where other people's data sets are, if they are anywhere.
std::string SharedFolder();

}  // namespace test
}  // namespace noughts
