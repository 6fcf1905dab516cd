#include "tests/support/support.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "noughts/base/instruction_set.h"

namespace noughts::test {

std::string ErrorOf(const absl::Status& status) {
  return status.ok() ? "OK" : std::string(status.message());
}

Game MakeGame(int rows, int cols, int k, bool misere) {
  return Must(Game::Create(rows, cols, k, misere));
}

Board MakeBoard(const std::string& text, std::optional<int> k, bool misere) {
  const Game shown = Must(ParseBoard(text)).game();
  return Must(ParseBoardOf(Must(Game::Create(shown.rows(), shown.cols(), k, misere)), text));
}

std::vector<Game> AllGames(int least, int most) {
  std::vector<Game> games;
  for (int rows = 1; rows <= Game::kMaxSide; ++rows) {
    for (int cols = 1; cols <= Game::kMaxSide && rows * cols <= most; ++cols) {
      for (int k = 1; k <= std::max(rows, cols) && rows * cols >= least; ++k) {
        games.push_back(MakeGame(rows, cols, k));
      }
    }
  }
  return games;
}

void ForEachBoard(const Game& game, const std::function<void(const Board&)>& use) {
  std::vector<Mark> marks(game.cells());
  for (bool more = true; more;) {
    use(Must(Board::Create(game, marks)));
    more = false;
    for (size_t i = 0; i < marks.size() && !more; ++i) {
      marks[i] = static_cast<Mark>((static_cast<int>(marks[i]) + 1) % 3);
      more = marks[i] != Mark::kEmpty;
    }
  }
}

std::vector<Position> AllPositions(const Game& game, const PositionFilter& filter) {
  std::vector<Position> positions;
  const auto keep = [&](const Position& position) {
    positions.push_back(position);
    return true;
  };
  EXPECT_EQ(ErrorOf(ForEachPosition(game, filter, keep)), "OK");
  return positions;
}

void ForEachInstructionSet(const std::function<void()>& check) {
  for (const std::string& name : internal::InstructionSets()) {
    SCOPED_TRACE(name);
    ASSERT_TRUE(internal::PinInstructionSet(name).ok());
    ASSERT_EQ(internal::CurrentInstructionSet(), name);
    check();
  }
  ASSERT_TRUE(internal::PinInstructionSet("").ok());
}

Analysis SearchOnly::Prove(const Position& position, bool distance) {
  const Resources resources;
  internal::Progress progress(resources, "", 0);
  internal::Watch watch(progress, std::nullopt);
  internal::ScoreRange range = internal::ScoreRangeOf(position);
  search_.Narrow(position, distance, watch, range);
  return {ValueOf(position, range), {}, PliesToEnd(position, range)};
}

Folder::Folder() : path_(::testing::TempDir() + "noughts-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) std::abort();
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Folder::Write(const std::string& name, const std::string& text) const {
  const std::filesystem::path file = std::filesystem::path(path_) / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

std::string DataFile(const std::string& name) {
  return std::filesystem::absolute("tests/data/" + name);
}

std::string SharedFolder() { return std::filesystem::absolute("../shared"); }

std::string ReadFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace noughts::test
