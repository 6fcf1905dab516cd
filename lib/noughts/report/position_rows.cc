#include "noughts/report/describe.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "noughts/engine/dispatch.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {
namespace {

// One row, built in place.
template <typename RulesPtr>
class RowWriter {
 public:
  using Bits = BitsOf<RulesPtr>;

  RowWriter(RulesPtr rules, const Position& position)
      : rules_(rules),
        position_(position),
        stones_(Access::StonesOf<Bits>(position)),
        canonical_(SymmetriesOf<Bits>(position.game()).Canonical(stones_)) {}

  std::string_view Write(RowFormat format) {
    const std::string_view status = ToString(position_.outcome());
    const bool over = position_.to_move() == Mark::kEmpty;
    const std::string_view mover = over ? "" : ToString(position_.to_move());
    const bool gravity = rules_->gravity();
    const BoardSpec spec = rules_->spec();
    const int width = spec.cells() + spec.all_rows() + spec.layers - 1;
    switch (format) {
      case RowFormat::kCsv:
        Put(stones_, ",", position_.ply(), ",", status, ",", mover, ",", Moves{" "}, ",",
            canonical_);
        if (gravity) Put(",", Moves{" ", true});
        Put("\n");
        break;
      case RowFormat::kJsonLines:
        Put(R"({"board": ")", stones_, R"(", "ply": )", position_.ply(), R"(, "status": ")", status,
            R"(", "to_move": )", over ? "null" : "\"", mover, over ? "" : "\"", R"(, "moves": [)",
            Moves{", "}, R"(], "canonical": ")", canonical_, "\"");
        if (gravity) Put(R"(, "columns": [)", Moves{", ", true}, "]");
        Put("}\n");
        break;
      case RowFormat::kText:
        Put(stones_, "  ply ", position_.ply());
        PadTo(width + 10);
        Put(status, over ? "" : ", ", mover, over ? "" : " to move");
        PadTo(width + 34);
        Put("canonical ", canonical_,
            position_.ply() == 0 ? ""
            : gravity            ? "  columns "
                                 : "  moves ",
            Moves{" ", gravity}, "\n");
        break;
    }
    return {text_.data(), end_};
  }

 private:
  struct Moves {
    std::string_view separator;
    bool columns = false;
  };

  template <typename... Pieces>
  void Put(const Pieces&... pieces) {
    (PutOne(pieces), ...);
  }

  void PutOne(std::string_view text) { end_ = std::ranges::copy(text, end_).out; }
  void PutOne(int number) { end_ = std::to_chars(end_, end_ + 3, number).ptr; }

  void PutOne(const Stones<Bits>& stones) {
    const BoardSpec spec = rules_->spec();
    char* end = end_;
    for (int row = 0, cell = 0; row < spec.all_rows(); ++row) {
      if (row > 0) *end++ = '/';
      if (spec.layers > 1 && row > 0 && row % spec.rows == 0) *end++ = '/';
      for (int col = 0; col < spec.cols; ++col) *end++ = ".XO"[static_cast<int>(stones.at(cell++))];
    }
    end_ = end;
  }

  void PutOne(Moves moves) {
    const char* start = end_;
    ForEachMove(rules_, stones_, Mark::kX, [&](int cell) {
      if (end_ != start) PutOne(moves.separator);
      PutOne((moves.columns ? cell % rules_->spec().cols : cell) + 1);
    });
  }

  void PadTo(int column) { end_ = std::fill_n(end_, text_.data() + column - end_, ' '); }

  RulesPtr rules_;
  const Position& position_;
  const Stones<Bits> stones_;
  const Stones<Bits> canonical_;
  // A cell takes at most three bytes in each board, five as a move and four as a column.
  std::array<char, 15 * kMaxCells + 128> text_;
  char* end_ = text_.data();
};

}  // namespace

std::string PositionHeader(const Game& game, RowFormat format) {
  if (format != RowFormat::kCsv) return "";
  return std::string("board,ply,status,to_move,moves,canonical") +
         (game.rules().gravity ? ",columns\n" : "\n");
}

void AppendPosition(const Position& position, RowFormat format, std::string& out) {
  WithRules(position.game(), [&](auto rules) { out += RowWriter(rules, position).Write(format); });
}

}  // namespace noughts::internal
