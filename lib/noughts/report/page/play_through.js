// The report's board to click through. It looks each board up in ReportData::values.
/* global BoardView */
'use strict';
{
  const find = (/** @type {string} */ selector) =>
      /** @type {HTMLButtonElement} */ (document.querySelector(selector));
  /** @type {BoardShape & {lines: number[][], flanks: number[][], values: string}} */
  const data = JSON.parse(find('#data').textContent || '');
  const {rows, cols, gravity, lines, flanks, values} = data;
  /** @type {Record<string, string[]>} */
  const RESULTS = {x: ['x', 'X wins'], o: ['o', 'O wins'], d: ['draw', 'draw']};
  const [undo, restart] = [find('#undo'), find('#restart')];
  /** @type {number[]} */
  const moves = [];

  const letterAfter = (/** @type {number[]} */ cells) =>
      values[cells.reduce((number, cell, ply) => number + (1 + ply % 2) * 3 ** cell, 0)];

  // Where a stone that is played at the cell comes to rest, or -1.
  const landing = (/** @type {number} */ cell) => {
    if (moves.includes(cell) || !(letterAfter(moves) in RESULTS)) return -1;
    const column = [...Array(rows).keys()].map((row) => row * cols + cell % cols).reverse();
    return gravity ? column.filter((each) => !moves.includes(each))[0] : cell;
  };

  const show = (/** @type {BoardView} */ board) => {
    const letter = letterAfter(moves);
    const movers = moves.filter((_, ply) => (moves.length - ply) % 2 === 1).map((cell) => cell + 1);
    const own = (/** @type {number} */ cell) => movers.includes(cell);
    const marked = lines.filter((line, i) => line.every(own) && !flanks[i].some(own)).flat();
    board.draw((cell) => {
      const ply = moves.indexOf(cell);
      let [kind, text] = ['vacant', ''];
      if (ply >= 0) {
        [kind, text] = ply % 2 ? ['stone o', 'O'] : ['stone x', 'X'];
      } else if (landing(cell) === cell) {
        [kind, text] = RESULTS[letterAfter([...moves, cell]).toLowerCase()];
      }
      const inLine = marked.includes(cell + 1);
      const label = `${text || 'empty'}${inLine ? ', in the line' : ''}`;
      return {kind: inLine ? `${kind} line` : kind, text, label, playable: landing(cell) >= 0};
    });
    const result = letter.toLowerCase() === 'd' ? 'it is a draw' : RESULTS[letter.toLowerCase()][1];
    find('#explorer [role=status]').textContent = letter in RESULTS ?
        `${'XO'[moves.length % 2]} to move. With perfect play, ${result}.` :
        `The game is over: ${result}.`;
    if (moves.length === 0 && [undo, restart].some((each) => each === document.activeElement))
      board.focus();
    undo.disabled = restart.disabled = moves.length === 0;
  };

  if (values) {
    /** @type {BoardView} */
    const board = new BoardView(find('#explorer .boards'), data, (cell, {detail}) => {
      // The second click of a double click would play for the other side.
      if (detail <= 1) moves.push(landing(cell));
      show(board);
    }, false);
    undo.onclick = () => {
      moves.pop();
      show(board);
    };
    restart.onclick = () => {
      moves.splice(0);
      show(board);
    };
    find('#explorer').hidden = false;
    show(board);
  }
}
