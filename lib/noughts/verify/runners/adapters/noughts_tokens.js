// Cuts JavaScript into tokens and matches its brackets. It never fails: the parts of a file that
// the target does not need may be JSX, or anything else.
'use strict';

const SKIPPED = /\s+|\/\/.*|\/\*[^]*?\*\/|#!.*/y;
const WORD = /[\p{L}_$#][\p{L}\p{N}_$]*/uy;
const REGEX = /\/(?:\\.|\[(?:\\.|[^\]\n])*\]|[^/\\\n])+\/\w*/y;
const OTHER =
    /"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|\d[\w.]*|=>|[=!]==?|\+\+|--|[-+*/%&|^?<>]+=|[^]/y;
const BEFORE_VALUE = new Set(['return', 'typeof', 'case', 'in', 'of', 'instanceof', 'else', 'new']);

function match(pattern, source, at) {
  pattern.lastIndex = at;
  const found = pattern.exec(source);
  return found ? found[0] : '';
}

function template(source, start) {
  let depth = 0;
  for (let at = start + 1; at < source.length; ++at) {
    if (source[at] === '\\')
      ++at;
    else if (source[at] === '{' && (depth > 0 || source[at - 1] === '$'))
      ++depth;
    else if (depth > 0 && source[at] === '}')
      --depth;
    else if (depth > 0 && source[at] === '`')
      at += template(source, at).length - 1;
    else if (source[at] === '`')
      return source.slice(start, at + 1);
  }
  return '`';
}

function endsValue(token) {
  if (!token) return false;
  return token.word ? !BEFORE_VALUE.has(token.text) : /^([)\]}\d"'`]|\+\+|--|\/.)/.test(token.text);
}

// Each token has its `text`, `start`, whether it is a `word` or `first` on its line, the bracket
// that it is `inside` (or -1), and for an opening bracket the place of its `close`.
function tokenize(source) {
  const tokens = [];
  const open = [];
  let first = true;
  for (let at = 0; at < source.length;) {
    const skipped = match(SKIPPED, source, at);
    first = first || skipped.includes('\n');
    at += skipped.length;
    if (skipped) continue;
    const previous = tokens[tokens.length - 1];
    const word = match(WORD, source, at);
    const regex =
        !endsValue(previous) && !(previous && previous.text === '<') && source[at + 1] !== '>';
    const text = word || (source[at] === '`' && template(source, at)) ||
        (regex && match(REGEX, source, at)) || match(OTHER, source, at);
    const inside = open.length > 0 ? open[open.length - 1] : -1;
    if (inside >= 0 && ['()', '[]', '{}'].includes(tokens[inside].text + text)) {
      tokens[open.pop()].close = tokens.length;
    }
    if (['(', '[', '{'].includes(text)) open.push(tokens.length);
    tokens.push({text, start: at, word: word !== '', first, inside});
    first = false;
    at += text.length;
  }
  for (const unclosed of open) tokens[unclosed].close = tokens.length - 1;
  return tokens;
}

// The place of the last token of the expression that starts at `from`.
function expressionEnd(tokens, from) {
  for (let at = from;; ++at) {
    if (at >= tokens.length) return tokens.length - 1;
    const token = tokens[at];
    const newStatement = at > from && token.first && endsValue(tokens[at - 1]) &&
        (token.word ? !BEFORE_VALUE.has(token.text) || token.text === 'return' :
                      /^["'\d]/.test(token.text));
    if (newStatement || [';', ',', ')', ']', '}'].includes(token.text)) return at - 1;
    if (token.close) at = token.close;
  }
}

module.exports = {
  tokenize,
  expressionEnd
};
