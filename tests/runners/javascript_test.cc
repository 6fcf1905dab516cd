#include <string>

#include "tests/runners/verify.h"

namespace noughts::test {
namespace {

std::string Js(const std::string& source, const std::string& name = "check") {
  return Summary(VerifySource("a.js:" + name, kJsLines + source));
}

TEST(JavaScript, FindsWhatIsNotExported) {
  EXPECT_EQ(Js(R"(
    const cells = document.querySelectorAll('.cell');
    document.addEventListener('DOMContentLoaded', () => {
      let state = ["", "", "", "", "", "", "", "", ""], active = true
      const say = (text) => { document.getElementById('status').textContent = text }
      function check() {
        if (!active) return
        const line = LINES.find(([a, b, c]) => state[a] && state[a] === state[b] && state[b] === state[c])
        if (line) { say(`${state[line[0]]} has won!`); active = false; }
        else if (!state.includes("")) { say("Game ended in a draw!"); active = false }
      }
      while (true) {}
    });)"),
            "pass, status");
}

TEST(JavaScript, ModulesWithJsx) {
  EXPECT_EQ(Js(R"(
    import React, { useState } from 'react';
    export default function Board() {
      const [squares, setSquares] = useState(Array(9).fill(null));
      return <div className="board">It's {check(squares) ? 'over' : <b>on</b>}<br/></div>;
    }
    export const check = squares => {
      for (const [a, b, c] of LINES) {
        if (/[XO]/.test(squares[a]) && squares[a] === squares[b] && squares[a] === squares[c]) return {winner: squares[a], line: [a, b, c]};
      }
      return null;
    };)"),
            "pass, winner");
}

TEST(JavaScript, Methods) {
  const std::string body =
      "{ return LINES.some(l => l.every(i => this.grid[i / 3 | 0][i % 3] === mark)); }";
  const std::string grid = "[[0, 0, 0], [0, 0, 0], [0, 0, 0]]";
  EXPECT_EQ(Js("class G { constructor() { this.grid = " + grid + "; } check(mark) " + body + " }",
               "G.check"),
            "pass, winner");
  EXPECT_EQ(Js("const game = { grid: " + grid + ", check: function(mark) " + body + " };"),
            "pass, winner");
  EXPECT_EQ(
      Js("function G() { this.grid = " + grid + "; }\nG.prototype.check = function(mark) " + body,
         "G.check"),
      "pass, winner");
  EXPECT_EQ(Js("module.exports = { check(b) { return LINES.some(l => Math.abs(b[l[0]] + b[l[1]] + "
               "b[l[2]]) == 3); } };"),
            "pass, someone won");
  EXPECT_EQ(
      Js(R"(const Board = (() => { const spots = Array(9).fill(''); return { getBoard: () => spots }; })();
                  const Game = (() => { const check = (p) => LINES.some(l => l.every(i => Board.getBoard()[i] == p)); })();)",
         "Game.check"),
      "pass, winner");
}

TEST(JavaScript, FaultsAndRefusals) {
  const nlohmann::json classic =
      VerifySource("a.js:check", std::string(kJsLines) +
                                     "function check(b) { for (const [i, j, k] of LINES) if (b[i] "
                                     "=== b[j] && b[j] === b[k]) return b[i]; return null; }");
  EXPECT_EQ(classic["disagreements"], 18);
  EXPECT_EQ(classic["findings"][0]["call"], R"(check(["","","","X","X","X","O","O",""]))");
  EXPECT_THAT(Js("const c = document.querySelectorAll('td');\nfunction check() { return "
                 "LINES.some(l => l.every(i => c[i].innerText == 'X')); }"),
              AllOf(StartsWith("load error"), HasSubstr("lives only in the page")));
  EXPECT_THAT(Js("function check(b) { return b[0] + ; }"),
              HasSubstr("load error: check does not load: line 2: SyntaxError"));
  EXPECT_THAT(Js("const won = b => 1; function full(b) {}"), HasSubstr("it has won, full"));
}

}  // namespace
}  // namespace noughts::test
