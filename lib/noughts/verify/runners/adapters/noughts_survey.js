// Finds the target in a program, and what its source says about how it wants to be called.
'use strict';

const {BOARD_NAME, spellingOf, shapeOf, emptyOf} = require('./noughts_boards');
const {Refusal} = require('./noughts_loading');
const {element} = require('./noughts_page');
const {tokenize, expressionEnd} = require('./noughts_tokens');

const PLAYER_NAME = /player|turn|mark|symbol|letter|sign|current/i;
const NOT_THE_BOARD = /button|btn|label|score|visit|weight|magic|guide|example|help|win|line|comb/i;
const X_NAME = /^((.*_)?(x|cross)(_.*)?|x[A-Z].*|.*(player|mark)x|.*player_?(1|one)|p1|hu.*)$/i;
const O_NAME =
    /^((.*_)?(o|nought|circle)(_.*)?|.*(player|mark)o|.*player_?(2|two)|p2|comp.*|ai.*)$/i;

function parameters(callable) {
  const tokens = tokenize(String(callable).replace(/^class[^]*?\bconstructor\b/, ''));
  if (tokens.length > 1 && tokens[1].text === '=>')
    return [{name: tokens[0].text, optional: false}];
  const open = /^class/.test(tokens[0].text) ? -1 : tokens.findIndex((token) => token.text === '(');
  const found = [];
  for (let at = open + 1; open >= 0 && at < tokens[open].close;
       at = Math.max(at, expressionEnd(tokens, at)) + 2) {
    found.push(
        {name: tokens[at].word ? tokens[at].text : 'board', optional: tokens[at + 1].text === '='});
  }
  return found;
}

function construct(Class, {rows, cols, k}) {
  const guesses = [
    [/^k$|win|connect|length/i, k], [/^col|^width$/i, cols], [/^n$|^rows|size|^dim|^height$/i, rows]
  ];
  const usual = rows === 3 && cols === 3 && k === 3;
  return new Class(...parameters(Class).map(({name, optional}) => {
    const guess = guesses.find(([pattern]) => pattern.test(name));
    if (guess && !(optional && usual)) return guess[1];
    return optional || BOARD_NAME.test(name) ? undefined : element;
  }));
}

// The outermost class or object that a member belongs to.
function ownerOf(program, member) {
  const prototype = program.textAt(member.from - 2) === 'prototype';
  const holds = (each) =>
      (prototype ? each.names[0] === program.textAt(member.from - 4) :
                   each.from < member.from && member.to <= each.to &&
               (each.to === program.closeOf(member.inside) &&
                (!each.isFunction || program.textAt(member.from - 2) === 'this')));
  return program.declarations.find(holds);
}

function candidates(program, classes) {
  if (classes)
    return program.declarations.filter((each) => each.isClass).map((each) => each.names[0]);
  const members = program.members.map((member) => {
    const owner = ownerOf(program, member);
    return (owner ? `${owner.names[0]}.` : '') + member.names[0];
  });
  return [...new Set([
    ...program.declarations.filter((each) => each.isFunction).map((each) => each.names[0]),
    ...members
  ])];
}

// Loads the target. `facts` is the description that the command gets.
class Survey {
  constructor(program, task) {
    this.program = program;
    this.task = task;
    this.facts = {callees: [], params: [], property: false};
    const roots =
        tokenize(task.call).map((token) => program.visible(token.text, 0)).filter(Boolean);
    const {root, member} = task.name ? this.find(task.name) : {};
    this.parts = program.slice(root ? [root, ...roots] : roots);
    this.evaluate = program.load(this.parts);
    if (root) this.bind(root.names[0], member);
    this.describe();
  }

  find(name) {
    const {program} = this;
    const [last, first] = name.split('.').reverse();
    const named = (list, wanted) => list.filter((each) => each.names.includes(wanted));
    const member =
        named(program.members, last).find((each) => !first || (ownerOf(program, each) || {
                                                                names: []
                                                              }).names[0] === first);
    const plain =
        named(program.declarations, last)
            .sort(
                (a, b) => !!b.isFunction - !!a.isFunction || (a.inside >= 0) - (b.inside >= 0))[0];
    const owner = member && ownerOf(program, member);
    if (plain && !(first && owner)) return {root: plain};
    if (owner) return {root: owner, member: last};
    const inherited = first && named(program.declarations, first).find((each) => each.isClass);
    const loose = named(program.members, last)[0];
    if (loose && inherited) return {root: inherited, member: last};
    if (loose && loose.inside >= 0 && /\bthis\./.test(loose.code) &&
        program.textAt(loose.inside - 1) !== ')') {
      // An object without a name, such as one that is given to a framework.
      const [from, to] = [loose.inside, program.closeOf(loose.inside)];
      return {
        root: {names: ['owner'], from, to, code: `var owner = ${program.code(from, to)}`},
        member: last
      };
    }
    if (loose) return {root: loose};
    throw new Refusal(`it has no ${name}; it has ${
        candidates(program, this.task.referee).join(', ') || 'nothing'}`);
  }

  bind(name, member) {
    let target = this.evaluate(name);
    const failure = this.program.failures.find((each) => each.names.includes(name));
    if ((target === undefined || target === element) && failure)
      throw new Refusal(`${name} does not load: ${failure.why}`);
    this.facts.callees = [name];
    if (member) {
      this.facts.callees = [`self.${member}`];
      this.instance = target;
      if (typeof target === 'function' && typeof target[member] !== 'function')
        this.instantiate(target, name, member);
      for (let holder = this.instance; holder; holder = Object.getPrototypeOf(holder)) {
        if ((Object.getOwnPropertyDescriptor(holder, member) || {}).get) this.facts.property = true;
      }
      if (this.facts.property) return;
      target = this.instance[member];
    }
    if (typeof target !== 'function') throw new Refusal(`${member || name} is not a function`);
    if (/^class/.test(String(target)) && !this.task.referee) {
      throw new Refusal(`${name} is a class; name one of ${
          candidates(this.program).filter((each) => each.startsWith(`${name}.`)).join(', ')}`);
    }
    this.target = target;
    this.facts.params = parameters(target);
  }

  instantiate(Class, name, member) {
    try {
      this.instance = construct(Class, this.task);
    } catch (error) {
      this.facts.trouble = `its constructor failed (${error})`;
      this.instance = Object.create(Class.prototype);
    }
    const [first] = parameters(Class);
    if (first && BOARD_NAME.test(first.name) && !/size/i.test(first.name)) {
      this.facts.callees.push(`new ${name}(board).${member}`);
    }
  }

  attempt(code, evaluate = this.evaluate) {
    try {
      return evaluate(code);
    } catch (error) {
      return undefined;
    }
  }

  // The variables and properties that the target may read, with their values.
  variables(code) {
    const found = new Map();
    const add = (name, value, depth) => {
      if (typeof value === 'function') return;
      found.set(name, value);
      if (!value || typeof value !== 'object' || Array.isArray(value) || depth === 0) return;
      for (const key of Object.keys(value).filter((each) => /^\D/.test(each)))
        add(`${name}.${key}`, value[key], depth - 1);
    };
    if (this.instance) add('self', this.instance, 2);
    for (const [, name] of this.instance ? code.matchAll(/\bthis\.([\w$]+)/g) : []) {
      if (!(name in this.instance)) found.set(`self.${name}`, undefined);
    }
    for (const part of this.parts.filter((each) => !each.isFunction)) {
      for (const name of part.names) add(name, this.attempt(name), 1);
    }
    // A board that a module keeps to itself can still be filled in.
    for (const [getter] of code.matchAll(/\b(?!this\b)[\w$]+\.get\w*(Board|Grid|State)\w*\(\)/gi)) {
      found.set(getter, this.attempt(getter));
    }
    return found;
  }

  boardRank(name, value) {
    const last = name.split('.').pop();
    const named = BOARD_NAME.test(last) + /board/i.test(last);
    const shape = shapeOf(value, this.task.rows, this.task.cols);
    if (NOT_THE_BOARD.test(last) || name === 'self') return 0;
    if (shape) return 1 + named + 2 * (emptyOf(shape.cells) !== undefined) + 3 * name.endsWith(')');
    const unset = value === undefined || value === null ||
        (Array.isArray(value) && value.flat().length === 0);
    return unset && !name.endsWith(')') ? named : 0;
  }

  // The values, anywhere in the file, that are written out as boards are.
  writtenBoards() {
    const {program} = this;
    const values = [];
    program.tokens.forEach((token, at) => {
      const before = program.source.slice(Math.max(0, token.start - 60), token.start);
      const name =
          /([\w$]+)(?:\s*,\s*\w+\s*\])?\s*(?:[=:]|\([^()]*\)\s*(?:=>|{\s*return))\s*(?:[\w.]*useState\()?$/
              .exec(before);
      if (!['[', '{', 'Array', 'new'].includes(token.text) || !name || !BOARD_NAME.test(name[1]) ||
          NOT_THE_BOARD.test(name[1]))
        return;
      const to = expressionEnd(program.tokens, at);
      const code = program.code(at, to);
      if (/\b(?!(?:Array|fill|map|from|keys|String|function)\()[\w$]+\(|;/.test(code)) return;
      const constants =
          program.wordsIn(at, to)
              .map((word) => program.visible(word, at))
              .filter((each) => each && !each.isFunction && !each.names.includes(name[1]));
      values.push(this.attempt(`(${code})`, program.load(constants)));
    });
    return values;
  }

  ownBoard(values, given) {
    const own = [];
    values.forEach((value, order) => {
      const {shape, cells} = shapeOf(value, this.task.rows, this.task.cols) || {};
      if (shape === 'dict-own' && !this.keys) this.keys = Object.keys(value);
      const empty = cells && emptyOf(cells);
      // A numbered board beside a plain one is only the guide to its cells.
      if (empty) own.push({shape, empty, guide: order >= given && /number|index/.test(empty)});
    });
    return own.find((each) => !each.guide) || own[0] || null;
  }

  describe() {
    const {program} = this;
    const trouble = program.failures.map(({names, why}) => `${names[0]} did not load (${why})`)[0];
    const code = this.parts.map((part) => part.code).join('\n');
    const variables = this.variables(code);
    const names = [...variables.keys()];
    const rank = (name) => this.boardRank(name, variables.get(name));
    const places = names.filter(rank).sort((a, b) => rank(b) - rank(a));
    const constants = new Map(variables);
    for (const [, name, value] of program.source.matchAll(
             /([\w$]+)\s*[=:]\s*(-?\d|'[^'\n]{1,5}'|"[^"\n]{1,5}")\s*[,;\n}]/g)) {
      if (!constants.has(name)) constants.set(name, this.attempt(value));
    }
    const mark = (pattern) => [...constants]
                                  .filter(
                                      ([name, value]) => pattern.test(name.split('.').pop()) &&
                                          !/score|count|win/i.test(name) && spellingOf(value) &&
                                          value !== null && value !== undefined && value !== '')
                                  .map(([, value]) => spellingOf(value))[0];
    const strings = tokenize(code)
                        .filter((token) => /^(['"])[^\\]{0,5}\1$/.test(token.text))
                        .map((token) => token.text.slice(1, -1));
    Object.assign(this.facts, {
      board_in: places,
      player_in: names.filter(
          (name) => PLAYER_NAME.test(name.split('.').pop()) && spellingOf(variables.get(name))),
      own: this.ownBoard(
          [...places.map((name) => variables.get(name)), ...this.writtenBoards()], places.length),
      marks: mark(X_NAME) && mark(O_NAME) && mark(X_NAME) !== mark(O_NAME) ?
          [[mark(X_NAME), mark(O_NAME)]] :
          [],
      literals: [...new Set(strings)].map(spellingOf),
      compared:
          [...code.matchAll(
               /(?:[=!]=\s*|(?:includes|indexOf)\()('[^']{0,5}'|"[^"]{0,5}"|null|undefined|-?\d)/g)]
              .map((found) => spellingOf(this.attempt(found[1])))
              .concat([...variables.values()]
                          .filter((value) => typeof value === 'string')
                          .map(spellingOf)),
      numbered: /typeof[^;\n]*['"]number|isNaN|isInteger/.test(code),
      keys: Boolean(this.keys),
      trivial:
          /^[^{]*({\s*(return\s*(null|true|false|-?\d+|'[^']*'|"[^"]*")?\s*;?)?\s*}|=>\s*(null|true|false|'[^']*'|"[^"]*"))$/
              .test(String(this.target)),
      trouble: this.facts.trouble || trouble || '',
    });
    this.scalars = names.filter(
        (name) => !name.endsWith(')') &&
            (variables.get(name) === null || typeof variables.get(name) !== 'object'));
  }
}

module.exports = {
  Survey,
  candidates,
  construct
};
