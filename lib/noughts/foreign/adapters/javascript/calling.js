// Calls a target in the convention that a `=` request gives; see runners/adapter.h.
'use strict';

const {NoModule, NotLoaded, Stopped, runTimers, state} = require('./outside');
const {flattened, isList, writeField} = require('./slots');

const VARIABLES = 'board, player, row, col, cell, ply, stones, x_stones, o_stones, rows, cols, k';

// An answer as text. Of what an object or a list holds, only the scalars count.
function textOf(value, outer = true) {
  if (typeof value === 'symbol') return value.description;
  if (value === null || !['object', 'function'].includes(typeof value)) return String(value);
  if (Array.isArray(value)) {
    // The cells of the winning line say only that there is one.
    const cells = value.length > 2 &&
        value.every((each) => typeof each === 'number' || Object(each) === each);
    if (cells || !outer || value.length === 0) return value.length > 0 ? 'line' : 'null';
    return value.map((each) => textOf(each, false)).join('|');
  }
  if (!outer) return 'line';
  return Object.entries(value).map(([name, each]) => `${name}=${textOf(each, false)}`).join('|');
}

// The answer as text, if it is an array of scores.
function scoresOf(answer) {
  const items = ArrayBuffer.isView(answer) ? Array.from(answer) : [answer].flat(Infinity);
  const scores =
      items.every((each) => each === null || ['number', 'boolean'].includes(typeof each));
  return scores && items.length > 2 ? `[${items.map(String)}]` : null;
}

// `files` are the user's. An error that passed through none of them is ours.
function raised(error, files) {
  if (error instanceof NoModule) return `\x18it needs ${error.message}`;
  if (error instanceof NotLoaded) return `\x17it needs ${error.message}`;
  if (!(error instanceof Error)) return `\x15an exception: ${textOf(error)}`;
  const frames = String(error.stack)
                     .split('\n')
                     .filter((line) => /^\s+at /.test(line) && !line.includes('(eval at '));
  const theirs = frames.some((line) => files.some((file) => line.includes(file)));
  return `${theirs ? '\x15' : '\x16'}${error.name}: ${error.message}`;
}

function chunks(items, size) {
  return Array.from({length: items.length / size}, (_, i) => items.slice(i * size, (i + 1) * size));
}

// `sides` is a row's width, after a layer's height if there are layers.
function builder(form, sides, keys) {
  const width = sides[sides.length - 1];
  if (form === 'dict')
    return (flat) => Object.fromEntries(flat.map((value, i) => [keys[i], value]));
  if (form !== 'list' && form !== 'text') throw new TypeError(`JavaScript has no board of ${form}`);
  const row = form === 'text' ? (flat) => flat.join('') : (flat) => flat;
  if (!width) return row;
  if (sides.length === 2) return (flat) => chunks(chunks(flat, width), sides[0]);
  return (flat) => chunks(flat, width).map(row);
}

function stonesOf(form, base, cells, letter) {
  const flags = [...cells].map((cell) => Number(cell === letter));
  if (form === 'flags') return flags;
  const held = flags.flatMap((flag, at) => (flag ? [at] : []));
  return form === 'bits' ? held.reduce((sum, at) => sum + 2 ** at, 0) : held.map((at) => at + base);
}

// Puts the board into the old one, so that a constant and other names for it see it too.
function fill(old, board) {
  if (Object(old) !== old || Object(board) !== board || isList(old) !== isList(board) ||
      Object.isFrozen(old))
    return false;
  const ownRows = isList(old) && new Set(old).size === old.length;
  if (Array.isArray(old)) old.length = board.length;
  for (const [key, value] of Object.entries(board)) {
    if (!(ownRows && fill(old[key], value))) old[key] = value;
  }
  return true;
}

// Runs `action`, and gives the first of `names` that it reads of a string or a number, which have
// no such field. JavaScript would give undefined, and the checker would seem to be wrong.
function fieldMissedBy(action, names) {
  let missed = '';
  const inherit =
      (parent) => [String, Number].forEach((kind) => Object.setPrototypeOf(kind.prototype, parent));
  const get = (usual, name, value) => {
    const text = names.has('textContent') && ['innerText', 'innerHTML'].includes(name);
    if (!(name in usual) && (text || names.has(name))) missed = missed || name;
    return Reflect.get(usual, name, value);
  };
  inherit(new Proxy(Object.prototype, {get, set: () => true}));
  action();
  inherit(Object.prototype);
  return missed;
}

class Caller {
  constructor(binding, request) {
    const fields = request.split('\t');
    const [call, answerIn, players, restores, form, width, order] = fields;
    Object.assign(
        this, {binding, answerIn, players, form, width: Number(width), restores: restores === '1'});
    this.files = binding.loader.sources.map(({file}) => file);
    try {
      const [x, o, X, O] = fields.slice(7, 11).map((symbol) => this.valueOf(symbol));
      const [empties, keys] = fields.slice(11, 13).map(
          (field) => field.split('\x1f').filter(Boolean).map((symbol) => this.valueOf(symbol)));
      this.playerValues = {X, O};
      // For each place in the board: its cell, and its value by that cell's letter.
      this.places = order.split(' ').map(Number).map((at) => {
        const filler = at === -1 ? empties[0] : '#';
        return at < 0 ? [0, {'X': filler, 'O': filler, '.': filler}] :
                        [at, {'X': x, 'O': o, '.': empties[at]}];
      });
      this.build = /^(bits|flags|cells)$/.test(form) ?
          null :
          builder(form, width.split(' ').map(Number), keys);
      this.targets = fields.slice(13).filter((_, i) => i % 2 === 0);
      this.steps = this.targets.map((target, i) => this.assignment(target, fields[14 + 2 * i]));
      this.call = this.compile(VARIABLES, `(${call})`);
      this.tried = false;
    } catch (error) {
      this.error = `\x16${error.name}: ${error.message}`;
    }
  }

  // A function in the target's scope, or in that of the hidden variable that the code starts with.
  compile(parameters, code) {
    const {locals, variables, scope} = this.binding;
    const [path, name] = /^\w+::([\w$]+)/.exec(code) || [];
    const home = path ? (variables.get(path) || {}).scope : scope;
    if (!home) throw new ReferenceError(`${path} is not defined`);
    const text = path ? name + code.slice(path.length) : code;
    return home.evaluate(`(${Object.keys(locals)}) => (${parameters}) => ${text}`)(
        ...Object.values(locals));
  }

  valueOf(symbol) {
    if (symbol === 'None' || symbol === 'undefined') return symbol === 'None' ? null : undefined;
    if (symbol[0] === '@') return this.compile('', symbol.slice(1))();
    return symbol[0] === '\'' ? symbol.slice(1, -1) : Number(symbol);
  }

  assignment(target, expression) {
    const [place, field] = target.split('[].');
    const value = this.compile(VARIABLES, `(${expression})`);
    const [, owner, hidden] = /^(.*)\.(#[\w$]+)$/.exec(place) || [];
    const privately = (object, name) =>
        this.binding.privateFields(object).find((each) => each.name === name);
    const holder = hidden && this.compile('', owner);
    const get = hidden ? () => privately(holder(), hidden).get() : this.compile('', place);
    if (field) {
      const write =
          field[0] === '#' ? (cell, _, mark) => privately(cell, field).set(mark) : writeField;
      return (values) => {
        const marks = flattened(value(...values));
        flattened(get()).forEach((cell, i) => i < marks.length && write(cell, field, marks[i]));
      };
    }
    const set = hidden      ? (made) => privately(holder(), hidden).set(made) :
        place.endsWith(')') ? null :
                              this.compile('__value', `${place} = __value`);
    const fills = expression !== 'player' && place[0] !== '[';
    const current = () =>
        (/^[\w$]+$/.test(place) && !this.binding.scope.evaluate(`typeof ${place} !== 'undefined'`) ?
             undefined :
             get());
    const known = this.binding.variables.get(place);
    return (values) => {
      const made = value(...values);
      if (!(fills && fill(known ? known.get() : current(), made))) set(made);
    };
  }

  valuesFor(cells, player, last) {
    const {rows, cols, k} = this.binding.size;
    const board = this.build && this.build(this.places.map(([at, values]) => values[cells[at]]));
    const stones = [player, 'X', 'O'].map(
        (each) => this.build || stonesOf(this.form, this.width, cells, each));
    return [
      board, this.playerValues[player], Math.floor(last / cols), last % cols, last,
      cells.replace(/\./g, '').length, ...stones, rows, cols, k
    ];
  }

  // The answer, or a promise of it.
  answer(cells, player, last) {
    if (this.error) return this.error;
    if (this.tried || !/[XO]/.test(cells)) return this.callWith(cells, player, last);
    this.tried = true;
    let answer;
    const field =
        fieldMissedBy(() => (answer = this.callWith(cells, player, last)), this.binding.names);
    if (field) {
      this.error = `\x17it needs cells with the field ${field}; say where they are, as in ` +
          `--board-in 'cells[].${field}'`;
    }
    return this.error || answer;
  }

  callWith(cells, player, last) {
    const {page, scalars} = this.binding;
    const values = this.valuesFor(cells, player, last);
    state.shown.length = state.timers.length = 0;
    state.stop = null;
    let before;
    let changes;
    const finish = (action) => {
      try {
        const result = stopping(action);
        if (this.answerIn === 'result') return textOf(result);
        if (this.answerIn === 'scores') return scoresOf(result) || textOf(result);
        try {
          runTimers();  // A delay usually comes before the announcement of the winner.
        } catch (error) {
          // The checker has returned, so what goes wrong now is not its answer.
        }
        if (this.answerIn === 'output')
          return [...state.shown, ...page.textSince(changes)].join('\x1f').replace(/\n/g, '\x1f');
        const changed = [...scalars].filter(([, get], i) => get() !== before[i]);
        return textOf(
            Object.fromEntries(changed.map(([path, get]) => [path.replace(/.*[.:#]/, ''), get()])));
      } catch (error) {
        return raised(error, this.files);
      } finally {
        if (this.restores) this.binding.snapshot.restore();
      }
    };
    const fail = (error) => finish(() => {
      throw error;
    });
    try {
      for (const step of this.steps) step(values);
      if (this.answerIn === 'state') before = [...scalars.values()].map((get) => get());
      changes = page.takeChanges().length;
      const result = this.call(...values);
      return result instanceof Promise ? result.then((value) => finish(() => value), fail) :
                                         finish(() => result);
    } catch (error) {
      return fail(error);
    }
  }
}

// A checker may leave, or offer another game.
function stopping(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof Stopped) return 'stops';
    throw error;
  }
}

module.exports = {
  Caller,
  raised,
  textOf
};
