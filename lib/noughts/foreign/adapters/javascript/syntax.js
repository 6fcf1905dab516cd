// A file's syntax tree, by Node's own parser. TypeScript and JSX go through esbuild first.
'use strict';

const {spawnSync} = require('child_process');
const {SourceMap} = require('module');
const path = require('path');
const acorn = require('internal/deps/acorn/acorn/dist/acorn');

// A reason, for the user, why the target cannot be run.
class Refusal extends Error {}

function parseAs(code, isModule) {
  return acorn.parse(code, {
    ecmaVersion: 'latest',
    sourceType: isModule ? 'module' : 'script',
    allowReturnOutsideFunction: !isModule,
    allowHashBang: true,
    locations: true,
  });
}

function parseEither(code, file) {
  if (/\.(m[jt]s|cjs)$/.test(file)) return parseAs(code, !file.endsWith('.cjs'));
  try {
    return parseAs(code, false);
  } catch (asScript) {
    try {
      return parseAs(code, true);
    } catch (asModule) {
      throw asModule.pos > asScript.pos ? asModule : asScript;
    }
  }
}

function transform(text, file, loader) {
  const options = [`--loader=${loader}`, `--sourcefile=${path.basename(file)}`];
  options.push('--sourcemap=inline', '--charset=utf8', '--color=false', '--log-level=error');
  const run = spawnSync('esbuild', options, {input: text, encoding: 'utf8', maxBuffer: 1 << 28});
  if (run.error) {
    throw new Refusal(
        `${loader === 'jsx' ? 'JSX' : 'TypeScript'} needs esbuild, which is not on the PATH; ` +
        'install Debian\'s or npm\'s package of that name');
  }
  if (run.status !== 0) {
    const message = run.stderr.replace(/^\W*\[ERROR\]/, '').split(/\n\s*\d+ │/)[0];
    throw new Refusal(
        `it does not compile: ${message.trim().replace(/\s+/g, ' ').replace(/:$/, '')}`);
  }
  const [code, encoded] = run.stdout.split(/^\/\/# sourceMappingURL=data:.*base64,/m);
  const map = new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()));
  const lineOf = ({loc}) =>
      map.findEntry(loc.start.line - 1, loc.start.column).originalLine + 1 || 1;
  return {code, lineOf, tree: parseEither(code, file)};
}

// Gives the `tree`, the `code` that it stands for, and `lineOf` a node in the user's text.
function parse(text, file) {
  const [, dialect] = file.toLowerCase().match(/\.m?(ts|tsx|jsx)$/) || [];
  if (dialect) return transform(text, file, dialect);
  try {
    return {code: text, lineOf: (node) => node.loc.start.line, tree: parseEither(text, file)};
  } catch (error) {
    if (text[error.pos] === '<') return transform(text, file, 'jsx');
    throw new Refusal(`line ${error.loc.line}: SyntaxError: ${error.message.replace(/ \(.*/, '')}`);
  }
}

function childrenOf(node) {
  return Object.entries(node)
      .flatMap(([key, value]) => (key === 'parent' ? [] : value))
      .filter((each) => each && typeof each.type === 'string');
}

const isFunction = (node) => Boolean(node) && /Function(Declaration|Expression)$/.test(node.type);

// Some nodes and all below them, each with its `parent`, but nothing below those that are `closed`.
function nodesIn(roots, closed = () => false) {
  const nodes = [...roots];
  for (const node of nodes) {
    for (const child of closed(node) ? [] : childrenOf(node)) {
      child.parent = node;
      nodes.push(child);
    }
  }
  return nodes;
}

// The variables that a pattern such as `{a, b: [c]}` declares.
function namesInPattern(node) {
  if (!node) return [];
  if (node.type === 'Identifier') return [node.name];
  const parts = node.elements || node.properties || [node.value || node.left || node.argument];
  return parts.flatMap(namesInPattern);
}

// The variables that some nodes declare, each with whether it can be assigned.
function declaredIn(nodes) {
  return new Map(nodes.flatMap((node) => {
    if (node.type === 'VariableDeclarator')
      return namesInPattern(node.id).map((name) => [name, node.parent.kind !== 'const']);
    if (/^(Function|Class)Declaration$/.test(node.type) && node.id) return [[node.id.name, true]];
    return /^Import.*Specifier$/.test(node.type) ? [[node.local.name, false]] : [];
  }));
}

// The last name in `this.board[0]`.
function keyOf(node) {
  if (!node) return '';
  if (node.type === 'PrivateIdentifier') return `#${node.name}`;
  if (node.type === 'ChainExpression') return keyOf(node.expression);
  if (node.type !== 'MemberExpression') return node.name || '';
  const key = keyOf(node.computed ? node.object : node.property);
  return /^inner(Text|HTML)$/.test(key) ? 'textContent' : key;
}

module.exports = {
  Refusal,
  declaredIn,
  isFunction,
  keyOf,
  namesInPattern,
  nodesIn,
  parse
};
