// A win checker for any size, behind the line protocol: noughts verify -- build/example_checker

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

int FromEnvironment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? 3 : std::atoi(value);
}

// A mask for each line. Boards have at most 64 cells.
std::vector<uint64_t> Lines(int rows, int cols, int k) {
  std::vector<uint64_t> lines;
  for (const auto [down, right] : {std::array{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    for (int cell = 0; cell < rows * cols; ++cell) {
      const int last_row = cell / cols + (k - 1) * down;
      const int last_col = cell % cols + (k - 1) * right;
      if (last_row >= rows || last_col < 0 || last_col >= cols) continue;
      uint64_t& line = lines.emplace_back();
      for (int i = 0; i < k; ++i) line |= uint64_t{1} << (cell + i * (down * cols + right));
    }
  }
  return lines;
}

}  // namespace

int main() {
  const int rows = FromEnvironment("NOUGHTS_ROWS");
  const int cols = FromEnvironment("NOUGHTS_COLS");
  if (rows * cols > 64) {
    std::fputs("this example takes at most 64 cells\n", stderr);
    return 1;
  }
  const std::vector<uint64_t> lines = Lines(rows, cols, FromEnvironment("NOUGHTS_K"));
  // Every line has the same length.
  for (std::array<char, 65> board{};
       fread_unlocked(board.data(), rows * cols + 1, 1, stdin) == 1;) {
    uint64_t x = 0;
    uint64_t o = 0;
    bool full = true;
    for (int cell = 0; cell < rows * cols; ++cell) {
      x |= static_cast<uint64_t>(board[cell] == 'X') << cell;
      o |= static_cast<uint64_t>(board[cell] == 'O') << cell;
      full &= board[cell] != '.';
    }
    char answer = full ? 'D' : '-';
    for (const uint64_t line : lines) {
      if ((x & line) == line) answer = 'X';
      if ((o & line) == line) answer = 'O';
    }
    putchar_unlocked(answer);
    putchar_unlocked('\n');
  }
}
