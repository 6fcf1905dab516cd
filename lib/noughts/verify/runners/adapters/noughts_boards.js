// Boards in each convention, and the conventions that a value shows.
'use strict';

const BOARD_NAME =
    /board|grid|state|square|cell|field|matrix|spot|slot|space|table|box|option|pos/i;

// A symbol as --symbols spells it, for the given cell.
function valueOf(symbol, cell, evaluate) {
  const named = new Map([
    ['number', cell + 1], ['index', cell], ['\'number\'', `${cell + 1}`], ['\'index\'', `${cell}`],
    ['None', null], ['null', null], ['undefined', undefined]
  ]);
  if (named.has(symbol)) return named.get(symbol);
  if (/^-?\d+$/.test(symbol)) return Number(symbol);
  if (/^'.*'$/.test(symbol)) return symbol.slice(1, -1);
  return /^@./.test(symbol) ? evaluate(symbol.slice(1)) : symbol;
}

function spellingOf(value) {
  if (typeof value === 'string') return `'${value}'`;
  if (value === null) return 'None';
  return value === undefined || Number.isInteger(value) ? `${value}` : undefined;
}

// A function from a flat list of cells to a board.
function builder(shape, rows, cols, filler, keys) {
  const nested = (flat) =>
      Array.from({length: rows}, (_, row) => flat.slice(row * cols, (row + 1) * cols));
  const keyed = (keyOf) => (flat) =>
      Object.fromEntries(flat.map((value, cell) => [keyOf(cell), value]));
  const build = {
    'nested': nested,
    'flat': (flat) => flat,
    'ten': (flat) => [filler, ...flat],
    'ten-filled': (flat) => ['#', ...flat],
    'dict': keyed((cell) => cell + 1),
    'dict-0': keyed((cell) => cell),
    'dict-own': keyed((cell) => keys[cell]),
    'string': (flat) => flat.join(''),
    'rows': (flat) => nested(flat).map((row) => row.join('')),
  }[shape];
  if (!build) throw new Error(`JavaScript has no ${shape} board`);
  return build;
}

// The `shape` and `cells` of a value that is a board of this game, or of tic-tac-toe.
function shapeOf(value, rows, cols) {
  if (value === null || typeof value !== 'object') return undefined;
  const list = Array.isArray(value);
  const items = list ? [...value] : Object.values(value);
  for (const [height, width] of [[rows, cols], [3, 3]]) {
    if (list && items.length === height &&
        items.every((row) => Array.isArray(row) && row.length === width)) {
      return {shape: 'nested', cells: items.flatMap((row) => [...row])};
    }
    if (items.some((item) => spellingOf(item) === undefined)) continue;
    if (items.length === height * width) return {shape: list ? 'flat' : 'dict-own', cells: items};
    if (list && items.length === height * width + 1) {
      return {shape: items[0] === items[1] ? 'ten' : 'ten-filled', cells: items.slice(1)};
    }
  }
  return undefined;
}

// The spelling of an empty cell, if these are the cells of an empty board.
function emptyOf(cells) {
  const numbered = ['number', 'index', '\'number\'', '\'index\''].find(
      (symbol) => cells.every((value, cell) => value === valueOf(symbol, cell)));
  const same = cells.every((value) => value === cells[0]) && !/^[xo]$/i.test(cells[0]);
  return numbered || (same ? spellingOf(cells[0]) : undefined);
}

module.exports = {
  BOARD_NAME,
  valueOf,
  spellingOf,
  builder,
  shapeOf,
  emptyOf
};
