// The board, and the words that say what is known of it.
/* exported drawStones, drawPosition, kindOf, resultOf */
/* global counted, say */
'use strict';

/** @param {Value|null} value */
function kindOf(value) {
  return value === null ? 'unknown' : value === 'draw' ? 'draw' : value[0].toLowerCase();
}

/** @param {string} value */
function resultOf(value) {
  return value === 'draw' ? 'it is a draw' : value;
}

/** @param {Score} score */
function distanceOf({value, plies_to_end: plies}) {
  return value !== 'draw' && plies ? plies : 0;
}

/**
 * @param {string} stone
 * @param {boolean} playable
 * @returns {CellLook}
 */
function lookOfStone(stone, playable) {
  const kind = stone ? `stone ${stone.toLowerCase()}` : 'vacant';
  return {kind, text: stone, label: stone || 'empty', playable};
}

/**
 * A board that is being set up.
 * @param {BoardView} board
 * @param {string[]} stones
 */
function drawStones(board, stones) {
  board.draw((cell) => lookOfStone(stones[cell], true));
  say('status', 'Choose cells to put stones there, or to take them off.');
  say('advice', '');
}

/**
 * The moves that are known to keep the value. In a lost position that is all, and so none is named.
 * @param {View} view
 * @param {Values|null} values
 */
function keepingMoves(view, values) {
  if (!values || (values.value !== 'draw' && values.value !== `${view.to_move} wins`)) return [];
  return values.moves.filter((move) => move.value === values.value).map((move) => move.cell);
}

/**
 * @param {View} view
 * @param {Values|null} values
 * @param {number} cell From 1.
 * @returns {CellLook}
 */
function lookOfCell(view, values, cell) {
  const look = lookOfStone(view.stones[cell - 1], view.choices[cell - 1] !== null);
  const move = values && values.moves.find((each) => each.cell === cell);
  if (move) {
    const plies = distanceOf(move);
    look.kind = kindOf(move.value);
    look.text = move.value || '?';
    look.note = plies ? `${plies}` : '';
    look.label = `${move.value || 'not known'}${plies ? ` in ${counted(plies, 'move')}` : ''}`;
  }
  /** @type {(kind: string, label: string, cells: (number|null|undefined)[]) => void} */
  const mark = (kind, label, cells) => {
    if (!cells.includes(cell)) return;
    look.kind += ` ${kind}`;
    look.label += `, ${label}`;
  };
  mark('line', 'in the line', view.line);
  mark('last', 'the last move', view.played.slice(-1));
  if (move && values && move.value === values.value)
    mark('best', 'keeps the value', keepingMoves(view, values));
  if (view.proof) {
    mark('zone', 'in the zone', view.proof.zone);
    mark('answer', 'the proof\'s move', [view.proof.move]);
    mark('ending', 'in the line that the proof completes', view.proof.line);
    (view.proof.pairs || []).forEach((pair, i) => {
      if (!pair.includes(cell)) return;
      Object.assign(look, {kind: 'pair', text: `${i + 1}`, note: ''});
      look.label += `, in pair ${i + 1}`;
    });
  }
  return look;
}

/**
 * @param {View} view
 * @param {number[]} cells
 */
function namesOf(view, cells) {
  const most = 12;
  const names = cells.slice(0, most).map((cell) => view.game.names[cell - 1]).join(', ');
  return cells.length > most ? `${names} and ${cells.length - most} more` : names;
}

/**
 * @param {View} view
 * @param {Values|null} values
 */
function statusOf(view, values) {
  if (!view.to_move) return `The game is over: ${resultOf(view.status)}.`;
  const turn = `${view.to_move} to move.`;
  if (!values) return turn;
  if (!values.value) return `${turn} The value is not known${values.done ? '' : ' yet'}.`;
  const plies = distanceOf(values);
  const distance = plies ? ` in ${counted(plies, 'move')}` : '';
  return `${turn} With perfect play, ${resultOf(values.value)}${distance}.`;
}

/**
 * @param {View} view
 * @param {Values|null} values
 */
function adviceOf(view, values) {
  if (!values || !view.to_move) return '';
  const keeping = keepingMoves(view, values);
  const open = values.moves.filter((move) => !move.value).length;
  const left = open > 0 ? `${counted(open, 'move')} not settled` : 'Some distances not found';
  const whole = open === 0 && values.moves.every((move) => move.plies_to_end !== null);
  return (keeping.length > 0 ? `To keep the value: ${namesOf(view, keeping)}. ` : '') +
      (whole ? '' : `${left}${values.done ? ' in the time allowed.' : '; searching.'}`);
}

/** @param {View} view */
function proofStepOf(view) {
  if (!view.to_move) return view.line.length > 0 ? 'The line is complete.' : 'The game is over.';
  if (!view.proof) return 'The proof\'s own play does not come to this position.';
  const {prover, move, zone, pairs, line} = view.proof;
  const other = prover === 'X' ? 'O' : 'X';
  if (pairs) {
    const paired = `${prover} answers a move in a numbered pair with its other cell. `;
    return `The proof ends here. ${pairs.length > 0 ? paired : ''}Any line of ${other}'s that ` +
        `holds no pair lacks so many stones that ${prover} can block it in time.`;
  }
  if (move) {
    const end = line.length > 0 ? `, and completes the line ${namesOf(view, line)}` : '';
    return `${prover} plays ${namesOf(view, [move])}${end}.`;
  }
  const others = view.choices.filter((each) => each !== null).length > zone.length;
  if (zone.length === 0) return `One answer serves for every move of ${other}'s. Try any.`;
  return `Try any move for ${other}. The proof lists its answers to the shaded zone: ` +
      `${namesOf(view, zone)}.${others ? ' One of its strategies covers each other move.' : ''}`;
}

/**
 * @param {BoardView} board
 * @param {View} view
 * @param {Values|null} values Null if they are hidden, or have not come yet.
 */
function drawPosition(board, view, values) {
  board.draw((cell) => lookOfCell(view, values, cell + 1));
  say('status', statusOf(view, values));
  say('advice', adviceOf(view, values));
  say('proof-step', proofStepOf(view));
}
