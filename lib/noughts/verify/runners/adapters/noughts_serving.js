// Answers the command's requests, which targets/script.h defines, for a JavaScript file.
'use strict';

const fs = require('fs');
const {valueOf, builder} = require('./noughts_boards');
const {Program, Refusal} = require('./noughts_loading');
const {page} = require('./noughts_page');
const {Survey, candidates, construct} = require('./noughts_survey');

// An answer as text. Of what an object or a list holds, only the scalars count.
function textOf(value, outer = true) {
  if (typeof value === 'symbol') return value.description;
  if (value === null || !['object', 'function'].includes(typeof value)) return String(value);
  if (Array.isArray(value)) {
    // The cells of the winning line say only that there is one.
    const cells =
        value.length > 2 && value.every((each) => typeof each === 'number' || Array.isArray(each));
    if (cells || !outer || value.length === 0) return value.length > 0 ? 'line' : 'null';
    return value.map((each) => textOf(each, false)).join('|');
  }
  if (!outer) return 'line';
  return Object.entries(value).map(([name, each]) => `${name}=${textOf(each, false)}`).join('|');
}

function raised(error) {
  return `\x15${
      error instanceof Error ? `${error.name}: ${error.message}` :
                               `an exception: ${textOf(error)}`}`;
}

function fill(target, board) {
  board.forEach(
      (value, at) => (Array.isArray(value) ? fill(target[at], value) : (target[at] = value)));
}

// Calls the target in one convention.
class Caller {
  constructor(task, survey, convention) {
    this.task = task;
    this.instance = survey.instance;
    this.answerIn = convention.answer_in;
    this.cells = Array.from(
        {length: task.rows * task.cols},
        (_, cell) => Object.fromEntries(convention.symbols.map(
            (symbol, i) => ['XO.'[i], valueOf(symbol, cell, survey.evaluate)])));
    this.build = builder(convention.shape, task.rows, task.cols, this.cells[0]['.'], survey.keys);
    const setter = (place) => {
      if (place.endsWith(')')) return (self, value) => fill(survey.evaluate(place), value);
      return survey.evaluate(
          `(self, noughtsValue) => { ${place ? `${place} = noughtsValue;` : ''} }`);
    };
    this.setBoard = setter(convention.board_in);
    this.setPlayer = setter(convention.player_in);
    this.call = survey.evaluate(
        `(self, board, player, row, col, cell, rows, cols, k) => (${convention.call})`);
    // Flags that a call sets must not last into the next.
    this.names = survey.scalars;
    this.ours = [convention.board_in, convention.player_in];
    this.save = survey.evaluate(`(self) => [${this.names}]`);
    this.restore = survey.evaluate(`(self, noughtsValues) => { [${this.names}] = noughtsValues; }`);
    this.before = this.save(this.instance);
  }

  valuesFor(request) {
    const [cells, player, last] = request.split(' ');
    const cell = Number(last);
    return [
      this.build(this.cells.map((symbols, i) => symbols[cells[i]])), this.cells[0][player],
      Math.floor(cell / this.task.cols), cell % this.task.cols, cell
    ];
  }

  show(request) {
    return JSON.stringify(this.valuesFor(request).map((value) => JSON.stringify(value)));
  }

  answer(request) {
    const values = this.valuesFor(request);
    page.shown.length = 0;
    try {
      this.setBoard(this.instance, values[0]);
      this.setPlayer(this.instance, values[1]);
      const result =
          this.call(this.instance, ...values, this.task.rows, this.task.cols, this.task.k);
      if (this.answerIn === 'result') return textOf(result);
      // A drawn board has no word in it.
      if (this.answerIn === 'output')
        return [...new Set(page.shown)]
            .filter((line) => /[a-np-wyz].*[a-np-wyz]/i.test(line))
            .join('|')
            .replace(/=/g, ' ');
      const after = this.save(this.instance);
      return textOf(
          Object.fromEntries(this.names.map((name, i) => [name.split('.').pop(), after[i]])
                                 .filter(
                                     ([, value], i) => value !== this.before[i] &&
                                         !this.ours.includes(this.names[i]))));
    } catch (error) {
      return raised(error);
    } finally {
      this.restore(this.instance, this.before);
    }
  }
}

function stateOf(game, result) {
  const read = (...names) => {
    const name = names.find((each) => each in game);
    if (!name) throw new TypeError(`it has no ${names[0]}`);
    return typeof game[name] === 'function' ? game[name]() : game[name];
  };
  const cells = read('board').flat().map((cell) => String(cell || '.').trim() || '.').join('');
  return [
    textOf(result), cells, textOf(read('status')), textOf(read('current_player', 'currentPlayer'))
  ];
}

// Plays a new game, and gives its state before and after the last move.
function referee(make, request) {
  const moves = request.split(' ').map((move) => move.split(','));
  try {
    const game = make();
    const play = ([player, row, col]) => game.move(player, Number(row), Number(col));
    moves.slice(0, -1).forEach(play);
    return [...stateOf(game, '').slice(1), ...stateOf(game, play(moves.pop()))].join('\t');
  } catch (error) {
    return raised(error);
  }
}

function makeServer(task) {
  const program = new Program(task.path);
  if (!task.name && !task.call) {
    throw new Refusal(`name what to verify, as FILE:NAME; it has ${
        candidates(program, task.referee).join(', ') || 'nothing'}`);
  }
  const survey = new Survey(program, task);
  Object.assign(page, {wasRead: false, calling: true});
  let caller = '';
  let game;
  return (request) => {
    const rest = request.slice(1);
    if (request[0] === '?') return JSON.stringify({...survey.facts, in_page: page.wasRead});
    if (request[0] === '!') return referee(() => (game = construct(survey.target, task)), rest);
    if (request[0] === '+') return referee(() => game, rest);
    if (request[0] === '=') {
      try {
        caller = new Caller(task, survey, JSON.parse(rest));
      } catch (error) {
        caller = raised(error);
      }
      return undefined;
    }
    if (typeof caller === 'string') return caller;
    return request[0] === '$' ? caller.show(rest) : caller.answer(request);
  };
}

function main() {
  let reply;
  try {
    reply = makeServer(JSON.parse(process.env.NOUGHTS_TASK));
  } catch (error) {
    reply = () => JSON.stringify({error: error instanceof Refusal ? error.message : String(error)});
  }
  const chunk = Buffer.alloc(4096);
  let pending = Buffer.alloc(0);
  for (let count; (count = fs.readSync(3, chunk)) > 0;) {
    pending = Buffer.concat([pending, chunk.subarray(0, count)]);
    const end = pending.lastIndexOf('\n') + 1;
    const replies = pending.toString('utf8', 0, end).split('\n').slice(0, -1).map(reply);
    pending = pending.subarray(end);
    fs.writeFileSync(
        4,
        replies.filter((text) => text !== undefined)
            .map((text) => `${text.replace(/\n/g, ' ').slice(0, 20000)}\n`)
            .join(''));
  }
}

module.exports = {main};
