#include <string>

#include "tests/foreign/verify.h"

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

TEST(JavaScript, ItsSemanticsAreItsOwn) {
  const std::string wins = "return LINES.some(l => l.every(i => b[i] === p)); }";
  EXPECT_THAT(
      Js("function check(b, p) { 'use strict'; if (b[1] === p && b[3] === p) seen = 1; " + wins),
      HasSubstr("wrong; raises ReferenceError"));
  EXPECT_THAT(
      Js("const n = 0; function check(b, p) { if (b[1] === p && b[3] === p) n = 1; " + wins),
      HasSubstr("wrong; raises TypeError"));
  EXPECT_EQ(Js("function check(b, p) { if (b[1] === p && b[3] === p) seen = 1; " + wins),
            "pass, winner");
}

TEST(JavaScript, ModulesOfEitherKindImportEachOther) {
  const Folder folder;
  folder.Write("lines.json", "[[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8]]");
  folder.Write("straight.cjs", "exports.lines = require('./lines.json');");
  folder.Write("all.mjs", R"(import {lines} from './straight.cjs';
    lines.push(await Promise.resolve([0, 4, 8]));
    export {lines as default};
    export * from './more.mjs';)");
  folder.Write("more.mjs", "export const last = [2, 4, 6];");
  folder.Write("a.js", R"(import lines, * as rest from './all.mjs';
    export default (b, p) => [...lines, rest.last].some(l => l.every(i => b[i] === p));)");
  EXPECT_EQ(Summary(Shell("noughts verify a.js --format json", folder).Json()), "pass, winner");
}

TEST(JavaScript, TheBoardMayBePrivateOrAFieldOfAnArgument) {
  EXPECT_EQ(Js(R"(class Game { #cells = Array(9).fill(null);
    won(p) { return LINES.some(l => l.every(i => this.#cells[i] === p)); } })",
               "Game.won"),
            "pass, winner");
  EXPECT_EQ(
      Js("const check = (state, p) => LINES.some(l => l.every(i => state.squares[i] === p));"),
      "pass, winner");
  EXPECT_EQ(
      Js("const check = ({board, turn}) => LINES.some(l => l.every(i => board[i] === turn));"),
      "pass, winner");
}

TEST(JavaScript, TheBoardMayBeInThePage) {
  const std::string by_id = R"(function check() {
    const text = (i) => document.getElementById('b' + (i + 1)).value;
    for (const [a, b, c] of LINES.map(l => l.map(text))) if (a && a == b && b == c) alert(a + ' wins'); })";
  EXPECT_EQ(Js(by_id), "pass, winner");
  const std::string passed =
      "const check = (cells, p) => LINES.some(l => l.every(i => cells[i].innerText == p));\n";
  EXPECT_EQ(Js(passed + "const cells = document.querySelectorAll('td');\ncheck(cells, 'X');"),
            "pass, winner");
  EXPECT_THAT(
      Js("const check = (cells) => LINES.some(([a, b]) => cells[a].mark === cells[b].mark);"),
      AllOf(StartsWith("load error"), HasSubstr("needs cells with the field mark")));
  const Folder folder;
  folder.Write(
      "index.html",
      R"(<p id=say></p><div id=grid></div><script src="lines.js"></script><script src="a.js"></script>)");
  folder.Write("lines.js", kJsLines + std::string("LINES.pop();"));
  folder.Write("a.js", R"(for (let i = 0; i < 9; ++i) grid.appendChild(document.createElement('b'));
    const cells = document.querySelectorAll('#grid b');
    const check = (p) => LINES.some(l => l.every(i => cells[i].classList.contains(p)));)");
  EXPECT_EQ(Summary(Shell("noughts verify a.js:check --format json", folder).Json()),
            "wrong; never sees diagonal 2");
}

TEST(TypeScript, RunsWithItsEnumsAndNamesTheToolThatItNeeds) {
  const std::string source = std::string(kJsLines) + R"(enum Cell { Empty, X, O }
    export class Game { private cells: Cell[] = Array(9).fill(Cell.Empty);
      winner(): Cell | null {
        for (const [a, b, c] of LINES)
          if (this.cells[a] !== Cell.Empty && this.cells[a] === this.cells[b] && this.cells[b] === this.cells[c]) return this.cells[a];
        return null; } })";
  EXPECT_EQ(Summary(VerifySource("a.ts:winner", source)), "pass, winner");
  EXPECT_THAT(Summary(VerifySource("a.ts:winner", "let a: = 1;")),
              AllOf(HasSubstr("does not compile"), HasSubstr("a.ts:1:7")));
  const Folder folder;
  folder.Write("a.ts", source);
  ExpectRefused(
      "mkdir bin; ln -s $(command -v node noughts) bin; PATH=$PWD/bin noughts verify a.ts:winner",
      "TypeScript needs esbuild", folder);
  folder.Write(
      "a.js",
      "const cells = document.querySelectorAll('td');\nconst check = () => cells[0].innerText;");
  ExpectRefused("NODE_PATH= noughts verify a.js:check", "node-jsdom", folder);
}

TEST(JavaScript, FaultsAndRefusals) {
  const nlohmann::json classic =
      VerifySource("a.js:check", std::string(kJsLines) +
                                     "function check(b) { for (const [i, j, k] of LINES) if (b[i] "
                                     "=== b[j] && b[j] === b[k]) return b[i]; return null; }");
  EXPECT_EQ(classic["disagreements"], 18);
  EXPECT_EQ(classic["findings"][0]["call"], R"(check(["","","","X","X","X","O","O",""]))");
  EXPECT_EQ(Js("const c = document.querySelectorAll('td');\nfunction check() { return "
               "LINES.some(l => l.every(i => c[i].innerText == 'X')); }"),
            "wrong; for O, never sees a win");
  EXPECT_THAT(Js("function check(b) { return b[0] + ; }"),
              HasSubstr("load error: line 2: SyntaxError"));
  EXPECT_THAT(Js("const won = b => 1; function full(b) {}"), HasSubstr("it has won, full"));
}

TEST(JavaScript, APagesScriptGetsThePagesEvent) {
  EXPECT_EQ(Js(R"(function check(board, p) {
    document.body.dispatchEvent(new Event('checked'));
    return LINES.some(l => l.every(i => board[i] === p)); })"),
            "pass, winner");
}

TEST(JavaScript, RequiresAModuleWhereNodeDoes) {
  const Folder folder;
  folder.Write("lines.mjs", std::string("export ") + kJsLines);
  folder.Write("a.cjs", R"(const {LINES} = require('./lines.mjs');
    function check(board, p) { return LINES.some(l => l.every(i => board[i] === p)); })");
  EXPECT_THAT(Summary(Shell("noughts verify a.cjs --format json", folder).Json()),
              StartsWith(Shell("node a.cjs", folder).exit == 0 ? "pass, winner" : "load error"));
}

}  // namespace
}  // namespace noughts::test
