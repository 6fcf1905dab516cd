#include "noughts/report/results/position_rows.h"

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
    switch (format) {
      case RowFormat::kCsv:
        Put(stones_, ",", position_.ply(), ",", status, ",", mover, ",", Moves{" "}, ",",
            canonical_, "\n");
        break;
      case RowFormat::kJsonLines:
        Put(R"({"board": ")", stones_, R"(", "ply": )", position_.ply(), R"(, "status": ")", status,
            R"(", "to_move": )", over ? "null" : "\"", mover, over ? "" : "\"", R"(, "moves": [)",
            Moves{", "}, R"(], "canonical": ")", canonical_, "\"}\n");
        break;
      case RowFormat::kText:
        Put(stones_, "  ply ", position_.ply());
        PadTo(rules_->cells() + rules_->spec().rows + 10);
        Put(status, over ? "" : ", ", mover, over ? "" : " to move");
        PadTo(rules_->cells() + rules_->spec().rows + 34);
        Put("canonical ", canonical_, position_.ply() > 0 ? "  moves " : "", Moves{" "}, "\n");
        break;
    }
    return {text_.data(), end_};
  }

 private:
  struct Moves {
    std::string_view separator;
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
    for (int row = 0, cell = 0; row < spec.rows; ++row) {
      if (row > 0) *end++ = '/';
      for (int col = 0; col < spec.cols; ++col) *end++ = ".XO"[static_cast<int>(stones.at(cell++))];
    }
    end_ = end;
  }

  void PutOne(Moves moves) {
    const char* start = end_;
    ForEachMove(rules_, stones_, Mark::kX, [&](int cell) {
      if (end_ != start) PutOne(moves.separator);
      PutOne(cell + 1);
    });
  }

  void PadTo(int column) { end_ = std::fill_n(end_, text_.data() + column - end_, ' '); }

  RulesPtr rules_;
  const Position& position_;
  const Stones<Bits> stones_;
  const Stones<Bits> canonical_;
  // A cell takes at most two bytes in each board and five as a move.
  std::array<char, 9 * kMaxCells + 128> text_;
  char* end_ = text_.data();
};

}  // namespace

std::string PositionHeader(RowFormat format) {
  return format == RowFormat::kCsv ? "board,ply,status,to_move,moves,canonical\n" : "";
}

void AppendPosition(const Position& position, RowFormat format, std::string& out) {
  WithRules(position.game(), [&](auto rules) { out += RowWriter(rules, position).Write(format); });
}

}  // namespace noughts::internal
