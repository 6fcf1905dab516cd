// Loads the declarations that a function needs, from any depth, and not the program around them.
'use strict';

const fs = require('fs');
const path = require('path');
const {element, standIns} = require('./noughts_page');
const {tokenize, expressionEnd} = require('./noughts_tokens');

const KEYWORDS =
    new Set(['if', 'for', 'while', 'switch', 'catch', 'function', 'with', 'constructor']);
const PURE_MODULES = /^(node:)?(assert|util|events|lodash|underscore|ramda)\b/;

class Refusal extends Error {}

function read(file) {
  const bytes = fs.readFileSync(file);
  return bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');
}

// A declaration has its `names`, the `code` that makes them, its tokens `from` and `to`, and the
// block that it is `inside`. Functions that belong to an object or a class are `members`.
class Program {
  constructor(file) {
    this.file = file;
    this.source = read(file);
    this.tokens = tokenize(this.source);
    this.declarations = [];
    this.changes = [];
    this.members = [];
    this.failures = [];
    for (let at = 0; at < this.tokens.length; ++at) {
      if (this.tokens[at].word && this.textAt(at - 1) !== '.') this.notice(at);
      if (this.tokens[at].word) this.noticeMember(at);
    }
  }

  textAt(at) {
    return this.tokens[at] ? this.tokens[at].text : '';
  }

  code(from, to) {
    return to < from ?
        '' :
        this.source.slice(this.tokens[from].start, this.tokens[to].start + this.textAt(to).length);
  }

  closeOf(at) {
    return (this.tokens[at] && this.tokens[at].close) || Math.min(at, this.tokens.length - 1);
  }

  isFunctionAt(at) {
    return this.textAt(at) === 'function' || this.textAt(this.closeOf(at) + 1) === '=>';
  }

  add(list, names, from, to, code, more = {}) {
    list.push({names, from, to, code, inside: this.tokens[from].inside, ...more});
  }

  notice(at) {
    const {text, inside, first} = this.tokens[at];
    const next = this.tokens[at + 1] || {};
    const startsStatement = (first || [';', '{', '}', ''].includes(this.textAt(at - 1))) &&
        ['{', ''].includes(this.textAt(inside));
    if (text === 'function' && next.word) {
      const to = this.closeOf(this.closeOf(at + 2) + 1);
      this.add(
          this.declarations, [next.text], at, to, this.code(at, to),
          {isFunction: true, hoisted: true});
    } else if (text === 'class' && next.word) {
      let body = at;
      while (body < this.tokens.length - 1 && this.textAt(body) !== '{') ++body;
      const to = this.closeOf(body);
      this.add(
          this.declarations, [next.text], at, to, `var ${next.text} = ${this.code(at, to)}`,
          {isClass: true});
    } else if (['const', 'let', 'var'].includes(text) && this.textAt(inside) !== '(') {
      for (let from = at + 1; from < this.tokens.length;) {
        const to = Math.max(from, expressionEnd(this.tokens, from));
        const names = this.wordsIn(from, this.closeOf(from));
        this.add(
            this.declarations, names, from, to, `var ${this.code(from, to)}`,
            {isFunction: this.textAt(from + 1) === '=' && this.isFunctionAt(from + 2)});
        from = this.textAt(to + 1) === ',' ? to + 2 : this.tokens.length;
      }
    } else if (text === 'import' && inside < 0 && next.text !== '(') {
      this.noticeImport(at);
    } else if (text === 'for' && startsStatement) {
      const body = this.closeOf(at + 1) + 1;
      const to = this.textAt(body) === '{' ? this.closeOf(body) : expressionEnd(this.tokens, body);
      const filled = this.code(at, to).matchAll(/([\w$]+)(\[.*?\])*(\.push\(|\[[^\]]*\]\s*=[^=])/g);
      this.add(this.changes, [...filled].map((found) => found[1]), at, to, this.code(at, to));
    } else if (startsStatement) {
      const start = this.source.substr(this.tokens[at].start, 200);
      if (!/^[\w$]+(\.[\w$]+|\[[^\]]*\])*(\s*=[^=>]|\.push\()/.test(start)) return;
      const to = expressionEnd(this.tokens, at);
      // At the top, an assignment also declares.
      const declares = inside < 0 && next.text === '=' &&
          !this.declarations.some((d) => d.inside < 0 && d.names.includes(text));
      this.add(
          declares ? this.declarations : this.changes, [text], at, to,
          (declares ? 'var ' : '') + this.code(at, to),
          {isFunction: declares && this.isFunctionAt(at + 2)});
    }
  }

  noticeImport(at) {
    let to = at;
    while (to < this.tokens.length - 1 && !/^["']/.test(this.textAt(to))) ++to;
    for (let name = at + 1; name < to - 1; ++name) {
      if (!this.tokens[name].word || this.textAt(name) === 'as' || this.textAt(name + 1) === 'as')
        continue;
      const local = this.textAt(name);
      const original = this.textAt(name - 1) === 'as' ? this.textAt(name - 2) : local;
      if (local in standIns) continue;
      this.add(
          this.declarations, [local], to, to,
          `var ${local} = require(${this.textAt(to)})` + (original === '*' ? '' : `.${original}`));
    }
  }

  noticeMember(at) {
    const name = this.textAt(at);
    const next = this.textAt(at + 1);
    const body = this.closeOf(at + 1) + 1;
    if (next === '(' && this.textAt(body) === '{' && !KEYWORDS.has(name) &&
        this.textAt(at - 1) !== 'function') {
      const to = this.closeOf(body);
      this.add(this.members, [name], at, to, `var ${name} = function ${this.code(at + 1, to)}`);
    } else if (
        (next === ':' || next === '=') && this.isFunctionAt(at + 2) &&
        !['const', 'let', 'var'].includes(this.textAt(at - 1))) {
      const to = expressionEnd(this.tokens, at + 2);
      this.add(this.members, [name], at, to, `var ${name} = ${this.code(at + 2, to)}`);
    }
  }

  // The variables that some tokens name.
  wordsIn(from, to) {
    const words = new Set();
    for (let at = from; at <= to; ++at) {
      const {text, word} = this.tokens[at];
      if (word && (this.textAt(at - 1) !== '.' || this.textAt(at - 2) === '.')) words.add(text);
      if (text[0] === '`')
        for (const found of text.matchAll(/[\w$]+/g)) words.add(found[0]);
    }
    return [...words];
  }

  // The declaration of a name that the code at a token sees.
  visible(name, at) {
    const all = this.declarations.filter(
        (each) => each.names.includes(name) &&
            (each.inside < 0 || (each.inside < at && at <= this.closeOf(each.inside))));
    return all.reduce(
        (best, each) => (!best || each.inside >= best.inside ? each : best), undefined);
  }

  // The declarations, and all that they need, in the file's order.
  slice(roots) {
    const chosen = new Set(roots);
    for (const part of chosen) {
      for (const name of this.wordsIn(part.from, part.to)) {
        const found = this.visible(name, part.from);
        if (found) chosen.add(found);
      }
      for (const change of this.changes) {
        if (change.inside === part.inside &&
            change.names.some((name) => part.names.includes(name)) && !this.changes.includes(part))
          chosen.add(change);
      }
    }
    return [...chosen].sort((a, b) => a.from - b.from);
  }

  // Runs them in one scope, and gives a function that evaluates code there.
  load(parts) {
    const names = Object.keys(standIns);
    const statements = parts.map((part) => {
      const line = this.source.slice(0, this.tokens[part.from].start).split('\n').length;
      try {
        new Function(part.code);
      } catch (error) {
        this.failures.push({names: part.names, why: `line ${line}: ${error}`});
        return `var ${part.names.filter((name) => !KEYWORDS.has(name)).join(', ') || '_'};`;
      }
      if (part.hoisted) return part.code;
      // What fails to load is most often a part of the page, so that stands in for it.
      const standIn = part.code.startsWith(`var ${part.names[0]}`) && !part.isClass ?
          `${part.names[0]} = document;` :
          '';
      return `try {\n${part.code}\n} catch (error) { ${standIn} noughtsFailed(${
          JSON.stringify(part.names)}, ${line}, error); }`;
    });
    const run = new Function(
        ...names, 'require', 'noughtsFailed',
        `${statements.join('\n')}\nreturn (noughtsCode) => eval(noughtsCode);`);
    return run(
        ...names.map((name) => standIns[name]), (name) => this.require(name),
        (failed, line, error) =>
            this.failures.push({names: failed, why: `line ${line}: ${error}`}));
  }

  // The user's other files are loaded with the same care. Most packages are for the terminal or
  // the page.
  require(name) {
    if (PURE_MODULES.test(name))
      return require('module').createRequire(path.resolve(this.file))(name);
    if (!name.startsWith('.')) return element;
    const base = path.resolve(path.dirname(this.file), name);
    const file = ['', '.js', '.mjs', '.cjs', '.json', '/index.js']
                     .map((end) => base + end)
                     .find((each) => fs.existsSync(each) && fs.statSync(each).isFile());
    if (!file) throw new Error(`it needs ${name}, which is not there`);
    if (file.endsWith('.json')) return JSON.parse(read(file));
    const other = new Program(file);
    const valueOf = (key) => {
      const found = other.visible(key, 0) || other.members.find((each) => each.names[0] === key);
      return found && other.load(other.slice([found]))(key);
    };
    const sole = /module\.exports\s*=\s*(?:function\s+|class\s+)?([\w$]+)/.exec(other.source);
    return (sole && valueOf(sole[1])) ||
        new Proxy({}, {get: (target, key) => valueOf(String(key))});
  }
}

module.exports = {
  Program,
  Refusal
};
