// Adds calls of `__noughts` to a file's code. They let a statement be given up, and let the adapter
// look into scopes. No line moves, and nothing else about the code changes.
'use strict';

const {enclosing, isClass} = require('./outline');
const {isFunction, nodesIn} = require('./syntax');

// Whether a block has functions that could be called from outside it.
function holdsFunctions(block) {
  const closed = (node) => node !== block && (isFunction(node) || node.type === 'BlockStatement');
  return nodesIn([block], closed)
      .some((node) => isFunction(node) && (node.title || isClass(node.parent.parent.parent || {})));
}

const isScope = (node) => node.type === 'Program' || node.type === 'ClassBody' ||
    (node.type === 'BlockStatement' && holdsFunctions(node));

const pauses = (node) =>
    nodesIn([node], isFunction).some((each) => /^(Await|Yield)Expression$/.test(each.type));

class Instrumenter {
  // `register` gives the number by which the running code refers to a node.
  constructor(source, register) {
    this.code = source.code;
    this.register = register;
    this.insertions = [];
    for (const node of source.nodes) this.visit(node);
  }

  // Outer nodes come first, so their openings go before an inner one's, and their closings after.
  wrap(node, before, after) {
    const order = this.insertions.length;
    this.insertions.push([node.start, order, before, node], [node.end, -order - 1, after, node]);
  }

  atStart(block, text) {
    const first = block.body.find((each) => !each.directive);
    const end = block.end - (block.type === 'Program' ? 0 : 1);
    this.insertions.push([
      first ? first.start : end, this.insertions.length,
      `${first ? '' : '\n'.repeat(block.type === 'Program')};${text}`, block
    ]);
  }

  visit(node) {
    if (isScope(node)) {
      const hook = `__noughts.scope(${this.register(node)}, (__code) => eval(__code));`;
      this.atStart(node, node.type === 'ClassBody' ? `static #noughts = ${hook}` : hook);
    }
    const body = node.type === 'BlockStatement' && isFunction(node.parent);
    if (node.type === 'Program' ||
        (body && (isScope(node) || node.parent.parent.kind === 'constructor')))
      node.body.forEach((statement) => this.guard(statement, node.type === 'Program'));
    if (/^(While|DoWhile|For|ForOf)Statement$/.test(node.type))
      this.wrap(node.body, '{__noughts.timed && __noughts.tick();', '}');
    if (node.type === 'CatchClause') this.atStart(node.body, '__noughts.caught();');
    if (node.type === 'AwaitExpression' && !enclosing(node, isFunction))
      this.wrap(node.argument, ' __noughts.race((', '))');
    if (node.type === 'ObjectExpression' && node.properties.some((each) => isFunction(each.value)))
      this.wrap(node, ` __noughts.object(${this.register(node)}, `, ')');
  }

  guard(statement, top) {
    const number = this.register(statement);
    const inner = statement.declaration || statement;
    if (statement.directive || isFunction(inner) || /^(Import|ExportAll)/.test(inner.type)) return;
    const value = (node, whole) => {
      if (!node || isFunction(node) || isClass(node) || (pauses(node) && !top)) return;
      const start = pauses(node) ? 'await __noughts.later' : '__noughts.value';
      this.wrap(
          node, ` ${start}(${number}, ${whole}, ${pauses(node) ? 'async ' : ''}() => (`, '))');
    };
    if (inner.type === 'VariableDeclaration') {
      for (const {id, init} of inner.declarations) value(init, id.type !== 'Identifier');
    } else if (isClass(inner)) {
      value(inner.superClass, true);
    } else if (statement.declaration) {
      value(inner, false);
    } else if (inner.type !== 'ExportNamedDeclaration') {
      this.wrap(
          statement, `try { ${top ? `__noughts.begin(${number}); ` : ''}`,
          ` } catch (__error) { __noughts.giveUp(${number}, __error); }`);
    }
  }

  // All the code, or that of one function.
  text(node) {
    const {start, end} = node || {start: 0, end: this.code.length};
    const within =
        this.insertions.filter((each) => !node || (start < each[3].start && each[3].end <= end));
    within.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    let text = '';
    let from = start;
    for (const [at, , insertion] of within) {
      text += this.code.slice(from, at) + insertion;
      from = at;
    }
    return text + this.code.slice(from, end);
  }
}

module.exports = {
  Instrumenter,
  isScope
};
