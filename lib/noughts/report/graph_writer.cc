#include "noughts/report/graph_writer.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/describe.h"

namespace noughts::internal {
namespace {

std::string GraphHead(const Game& game, GraphFormat format) {
  if (format == GraphFormat::kDot)
    return "digraph positions {\n  node [shape=box, fontname=monospace];\n";
  if (format == GraphFormat::kJson) {
    std::string head;
    AppendJson(Preamble(game), head);
    head.pop_back();
    return head + ",\n\"nodes\": [";
  }
  return R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="board" for="node" attr.name="board" attr.type="string"/>
<key id="status" for="node" attr.name="status" attr.type="string"/>
<key id="value" for="node" attr.name="value" attr.type="string"/>
<key id="move" for="edge" attr.name="move" attr.type="int"/>
<key id="column" for="edge" attr.name="column" attr.type="int"/>
<graph id="positions" edgedefault="directed">
)";
}

// No field holds a user's text, so none needs escaping.
std::string GraphNode(uint64_t node, const Position& position, Outcome value, GraphFormat format) {
  const std::string board = position.ToBoard().ToString();
  const std::string status(ToString(position.outcome()));
  const bool settled = value != Outcome::kInProgress;
  const std::string worth(settled ? ToString(value) : "?");
  if (format == GraphFormat::kDot) {
    return absl::StrFormat("  %d [label=\"%s\\n%s\"%s];\n", node,
                           absl::StrReplaceAll(board, {{"/", "\\n"}}), worth,
                           position.outcome() == Outcome::kInProgress ? "" : ", peripheries=2");
  }
  if (format == GraphFormat::kJson) {
    return absl::StrFormat(R"(%s{"id": %d, "board": "%s", "status": "%s", "value": %s})",
                           node == 0 ? "\n" : ",\n", node, board, status,
                           settled ? '"' + worth + '"' : "null");
  }
  return absl::StrFormat(
      "<node id=\"%d\"><data key=\"board\">%s</data><data key=\"status\">%s</data>%s</node>\n",
      node, board, status, settled ? "<data key=\"value\">" + worth + "</data>" : "");
}

std::string GraphEdge(const Game& game, uint64_t from, uint64_t to, Cell cell, GraphFormat format) {
  const uint64_t move = NumberOf(game, cell).number;
  const bool gravity = game.rules().gravity;
  if (format == GraphFormat::kDot) {
    return absl::StrFormat("  %d -> %d [label=\"%s\"];\n", from, to,
                           SpokenMoves(game, {&cell, 1}).front().Readable());
  }
  if (format == GraphFormat::kJson) {
    return absl::StrFormat(R"(%s{"from": %d, "to": %d, "move": %d%s})",
                           to == 1 && from == 0 ? "\n" : ",\n", from, to, move,
                           gravity ? absl::StrCat(", \"column\": ", cell.col + 1) : "");
  }
  return absl::StrFormat(
      "<edge source=\"%d\" target=\"%d\"><data key=\"move\">%d</data>%s</edge>\n", from, to, move,
      gravity ? absl::StrCat("<data key=\"column\">", cell.col + 1, "</data>") : "");
}

}  // namespace

absl::StatusOr<uint64_t> WriteGraph(const PositionGraph& graph, GraphFormat format,
                                    const Sink& sink) {
  uint64_t unsettled = 0;
  sink.write(GraphHead(graph.game(), format));
  NOUGHTS_RETURN_IF_ERROR(
      graph.ForEachNode([&](uint64_t node, const Position& position, Outcome value) {
        unsettled += value == Outcome::kInProgress ? 1 : 0;
        return sink.write(GraphNode(node, position, value, format));
      }));
  if (format == GraphFormat::kJson) sink.write("\n],\n\"edges\": [");
  NOUGHTS_RETURN_IF_ERROR(graph.ForEachEdge([&](uint64_t from, uint64_t to, Cell cell) {
    return sink.write(GraphEdge(graph.game(), from, to, cell, format));
  }));
  sink.write(format == GraphFormat::kDot    ? "}\n"
             : format == GraphFormat::kJson ? "\n]}\n"
                                            : "</graph>\n</graphml>\n");
  return unsettled;
}

}  // namespace noughts::internal
