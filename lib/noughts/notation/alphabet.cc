#include "noughts/notation/board_text.h"

#include <array>

#include "absl/strings/str_cat.h"

namespace noughts::internal {

size_t Alphabet::Decode(const RawBoard& board, std::vector<Mark>& marks) const {
  marks.resize(board.cells.size());
  const int first_number = empty == 0 ? 0 : 1;
  for (size_t i = 0; i < marks.size(); ++i) {
    const Token token = board.cells[i].token;
    if (token == x) {
      marks[i] = Mark::kX;
    } else if (token == o || (token == 0 && letters() && empty != 0)) {
      marks[i] = Mark::kO;
    } else if (token == empty || token == kBlank || token == kNothing ||
               (letters() && token == static_cast<int>(i) + first_number)) {
      marks[i] = Mark::kEmpty;
    } else {
      return i;
    }
  }
  return marks.size();
}

std::string Alphabet::ToString() const {
  if (letters()) return empty == 0 ? "X,O,0" : "X,0,.";
  return absl::StrCat(x, ",", o, ",", empty);
}

std::span<const Alphabet> Alphabets() {
  static constexpr std::array<Alphabet, 16> kAlphabets = {{{kLetterX, kLetterO, kBlank},
                                                           {kLetterX, kLetterO, 0},
                                                           {1, -1, 0},
                                                           {1, 2, 0},
                                                           {1, 0, -1},
                                                           {-1, 1, 0},
                                                           {2, 1, 0},
                                                           {0, 1, -1},
                                                           {1, 0, 2},
                                                           {0, 1, 2},
                                                           {2, 0, 1},
                                                           {0, 2, 1},
                                                           {1, 2, -1},
                                                           {2, 1, -1},
                                                           {1, 3, 2},
                                                           {2, 3, 1}}};
  return kAlphabets;
}

}  // namespace noughts::internal
