#include "noughts/foreign/conventions/shapes.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace noughts::internal {
namespace {

struct ShapeRow {
  const char* name;
  const char* form;
  bool nested;
};

constexpr std::array<ShapeRow, 23> kShapeRows = {{
    {"nested", "list", true},        {"flat", "list", false},         {"ten", "list", false},
    {"ten-filled", "list", false},   {"dict", "dict", false},         {"dict-0", "dict", false},
    {"dict-text", "dict", false},    {"dict-pairs", "dict", false},   {"dict-own", "dict", false},
    {"string", "text", false},       {"rows", "text", true},          {"tuples", "tuples", true},
    {"numpy", "numpy", true},        {"numpy-flat", "numpy", false},  {"columns", "list", true},
    {"flat-columns", "list", false}, {"padded", "list", true},        {"bits", "bits", false},
    {"flags", "flags", false},       {"cells", "cells", false},       {"cells-1", "cells", false},
    {"layers", "list", true},        {"numpy-layers", "numpy", true},
}};

const ShapeRow& RowOfShape(const std::string& shape) {
  return *std::ranges::find_if(kShapeRows, [&](const ShapeRow& row) { return shape == row.name; });
}

std::string KeyOfCell(const std::string& shape, int cell, int cols) {
  if (shape == "dict-pairs") return absl::StrCat("@(", cell / cols, ", ", cell % cols, ")");
  return EmptyAt(shape == "dict-0" ? "index" : shape == "dict" ? "number" : "'number'", cell);
}

// A grid with types may be larger than its board, and the length of some is not fixed.
bool HasRoom(const Slot& grid, int dim, int wanted) {
  return dim == wanted ||
         (!grid.cell.empty() && (dim == 0 || (dim > wanted && grid.cells.empty())));
}

Names NestedShapesOf(const Slot& grid, int rows, int cols) {
  const auto fits = [&](int outer, int inner) {
    return HasRoom(grid, grid.dims[0], outer) && HasRoom(grid, grid.dims[1], inner);
  };
  if (grid.form != "list") {
    return fits(rows, cols) ? Names{grid.form == "text" ? "rows" : grid.form} : Names{};
  }
  Names shapes;
  if (fits(rows, cols)) shapes.emplace_back("nested");
  if (fits(cols, rows) && rows != cols) shapes.emplace_back("columns");
  if (fits(rows + 1, cols + 1)) shapes.emplace_back("padded");
  return shapes;
}

Names FlatShapesOf(const Slot& grid, int rows, int cols) {
  const auto fits = [&](int cells) { return HasRoom(grid, grid.dims[0], cells); };
  Names shapes;
  if (fits(rows * cols)) {
    shapes.emplace_back(grid.form == "dict"    ? "dict-own"
                        : grid.form == "text"  ? "string"
                        : grid.form == "numpy" ? "numpy-flat"
                                               : "flat");
    if (shapes[0] == "flat" && rows != cols) shapes.emplace_back("flat-columns");
  }
  if (fits(rows * cols + 1) && grid.form != "dict") {
    if (grid.cells.empty() || grid.cells[0] == grid.cells[1]) shapes.emplace_back("ten");
    if (grid.cells.empty() || grid.cells[0] != grid.cells[1]) shapes.emplace_back("ten-filled");
  }
  if (grid.cell == "text" && grid.cells.empty() && fits(rows)) shapes.emplace_back("rows");
  return shapes;
}

class CallWriter {
 public:
  explicit CallWriter(Language language) : language_(language) {}

  std::string Symbol(const std::string& symbol) const {
    if (symbol.starts_with('@')) return symbol.substr(1);
    if (language_ == Language::kPython) return symbol == "undefined" ? "None" : symbol;
    if (symbol == "None") return "null";
    const bool letter = language_ != Language::kJavaScript && symbol.size() == 3;
    return IsTextSymbol(symbol) && !letter ? absl::StrCat("\"", Unquoted(symbol), "\"") : symbol;
  }

  std::string List(const Names& items, const std::string& form = "list") const {
    const std::string text = absl::StrJoin(items, language_ == Language::kJavaScript ? "," : ", ");
    const bool braces = language_ == Language::kJava || language_ == Language::kNative;
    if (form == "tuples") return absl::StrCat("(", text, ")");
    return braces || form == "dict" ? absl::StrCat("{", text, "}") : absl::StrCat("[", text, "]");
  }

  std::string Row(std::span<const std::string> symbols, const BoardLayout& layout) const {
    Names items;
    std::string text;
    for (const std::string& symbol : symbols) {
      const size_t at = items.size();
      items.push_back((at < layout.keys.size() ? Symbol(layout.keys[at]) + ": " : "") +
                      Symbol(symbol));
      text += Unquoted(symbol);
    }
    return layout.form == "text" ? Symbol("'" + text + "'") : List(items, layout.form);
  }

  std::string Board(const Convention& convention, const BoardLayout& layout,
                    absl::string_view cells) const {
    Names symbols;
    for (const int cell : layout.order) {
      const char letter = cell < 0 ? '.' : cells[cell];
      symbols.push_back(cell == BoardLayout::kOtherFiller ? "'#'"
                        : letter == '.' ? EmptyAt(convention.symbols[2], std::max(cell, 0))
                                        : convention.symbols[letter == 'X' ? 0 : 1]);
    }
    Names rows;
    for (size_t at = 0; layout.width > 0 && at < symbols.size(); at += layout.width)
      rows.push_back(Row(std::span(symbols).subspan(at, layout.width), layout));
    Names layers;
    for (auto row = rows.begin(); layout.height > 0 && row != rows.end(); row += layout.height)
      layers.push_back(List({row, row + layout.height}));
    if (!layers.empty()) rows = layers;
    const std::string text = rows.empty() ? Row(symbols, layout) : List(rows, layout.form);
    return layout.form == "numpy" ? absl::StrCat("numpy.array(", text, ")") : text;
  }

  std::string Stones(const BoardLayout& layout, absl::string_view cells, char letter) const {
    Names items;
    std::string bits;
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      bits.insert(0, cells[cell] == letter ? "1" : "0");
      if (layout.form == "flags") items.push_back(bits.substr(0, 1));
      if (layout.form == "cells" && cells[cell] == letter)
        items.push_back(absl::StrCat(cell + layout.width));
    }
    return layout.form == "bits" ? "0b" + bits : List(items);
  }

 private:
  Language language_;
};

}  // namespace

Names BoardShapes() {
  Names names;
  for (const ShapeRow& row : kShapeRows) names.emplace_back(row.name);
  return names;
}

bool HoldsOnePlayer(const std::string& shape) {
  return shape == "bits" || shape == "flags" || shape.starts_with("cells");
}

bool AreAlike(const std::string& shape, const std::string& other) {
  return RowOfShape(shape).nested == RowOfShape(other).nested &&
         absl::string_view(RowOfShape(shape).form) == RowOfShape(other).form;
}

BoardLayout LayoutOf(const Convention& convention, const Game& game) {
  const std::string& shape = convention.shape;
  const ShapeRow& row = RowOfShape(shape);
  const bool by_column = shape.ends_with("columns");
  const int pad = shape == "padded" ? 1 : 0;
  const int rows = game.layers() * game.rows();
  const int outer = by_column ? game.cols() : rows;
  const int inner = by_column ? rows : game.cols();
  BoardLayout layout = {row.form, row.nested ? inner + pad : shape == "cells-1" ? 1 : 0, {}, {}};
  if (shape.ends_with("layers")) layout.height = game.rows();
  if (shape.starts_with("ten"))
    layout.order = {shape == "ten" ? BoardLayout::kEmptyFiller : BoardLayout::kOtherFiller};
  for (int i = -pad; i < outer; ++i) {
    for (int j = -pad; j < inner; ++j) {
      layout.order.push_back(i < 0 || j < 0 ? BoardLayout::kEmptyFiller
                             : by_column    ? j * game.cols() + i
                                            : i * game.cols() + j);
    }
  }
  for (int cell = 0; layout.form == "dict" && cell < game.cells(); ++cell) {
    const bool own = shape == "dict-own" && cell < std::ssize(convention.keys);
    layout.keys.push_back(own ? convention.keys[cell] : KeyOfCell(shape, cell, game.cols()));
  }
  return layout;
}

Names ShapesOf(const Slot& grid, const Game& game) {
  if (grid.kind != "grid") return {};
  const int rows = game.layers() * game.rows();
  return grid.dims.size() == 2 ? NestedShapesOf(grid, rows, game.cols())
                               : FlatShapesOf(grid, rows, game.cols());
}

std::string CallText(const Convention& convention, Language language, const Questions& questions,
                     size_t i, Mark mover) {
  const Game& game = questions.game();
  const CallWriter writer(language);
  const BoardLayout layout = LayoutOf(convention, game);
  const Questions one = questions.Slice(i, 1);
  const Questions sent = convention.bottom_up ? one.UpsideDown() : one;
  const absl::string_view cells = sent.cells(0);
  const int last = std::max<int>(sent.truth(0).last_move, 0);
  const size_t player = mover == Mark::kX ? 0 : 1;
  const NamePairs values = {
      {"board", HoldsOnePlayer(convention.shape) ? "" : writer.Board(convention, layout, cells)},
      {"player", writer.Symbol(convention.players.empty() ? convention.symbols[player]
                                                          : convention.players[player])},
      {"row", absl::StrCat(last / game.cols())},
      {"col", absl::StrCat(last % game.cols())},
      {"cell", absl::StrCat(last)},
      {"ply", absl::StrCat(game.cells() - std::ranges::count(cells, '.'))},
      {"stones", writer.Stones(layout, cells, "XO"[player])},
      {"x_stones", writer.Stones(layout, cells, 'X')},
      {"o_stones", writer.Stones(layout, cells, 'O')},
      {"rows", absl::StrCat(game.rows())},
      {"cols", absl::StrCat(game.cols())},
      {"k", absl::StrCat(game.k())}};
  std::string text;
  for (const auto& [target, expression] : convention.Assignments())
    absl::StrAppend(&text, target, " = ", Substitute(expression, values), "; ");
  return text + Substitute(convention.call, values);
}

}  // namespace noughts::internal
