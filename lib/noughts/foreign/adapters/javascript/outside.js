// What user code gets in place of a terminal, timers and the libraries that draw.
'use strict';

const fs = require('fs');

const state = {
  calling: false,  // Whether loading is over.
  shown: [],       // The text that it has logged, or put on the page.
  timers: [],
  ready: [],  // The functions that wait for the page to load.
  stop: null,
  statement: null,  // The top-level statement that is running.
  note: () => {},   // Lists that statement as given up, without ending it.
};

// User code waits for a person, exits, or has run past its time.
class Stopped extends Error {}

// User code needs something that is not there.
class NotLoaded extends Error {}
class NoModule extends NotLoaded {}

function stop(why, Kind = Stopped) {
  throw (state.stop = new Kind(why));
}

const waitForAPerson = () => stop('it waits for a person');

function show(...values) {
  const text = values.filter((value) => ['string', 'number'].includes(typeof value)).join(' ');
  if (state.shown.length < 1000) state.shown.push(text);
}

const standIns = new WeakSet();
const isStandIn = (value) => standIns.has(value);

// It takes every call and every property but `members`, and does nothing. If it is `missing`, the
// checker may not call it.
function standIn(members = {}, missing = '') {
  function target() {}
  target.prototype.setState = (fields) => show(...Object.values(fields));
  const proxy = new Proxy(target, {
    get(_, key) {
      if (Object.prototype.hasOwnProperty.call(members, key)) return members[key];
      if (key === Symbol.toPrimitive) return () => '';
      if (key === Symbol.iterator) return () => Array(4).fill(proxy).values();
      if (key === 'prototype') return target.prototype;
      if (key === 'then') return undefined;
      return key === 'length' ? 0 : proxy;
    },
    set: () => true,
    apply(_, self, values) {
      if (missing && state.calling) stop(missing, NoModule);
      if (values.some((value) => typeof value === 'string' && /\w\s\w/.test(value)))
        show(...values);
      return members.onCall ? members.onCall(...values) || proxy : proxy;
    },
    construct: (_, values, made) => (made === proxy ? proxy : Object.create(made.prototype)),
  });
  standIns.add(proxy);
  return proxy;
}

function whenReady(action) {
  if (typeof action === 'function') state.ready.push({action, statement: state.statement});
}

const jQuery = standIn({
  onCall: whenReady,
  ready: whenReady,
  each(items, visit) {
    if (Array.isArray(items)) items.every((item, i) => visit.call(item, i, item) !== false);
  },
});

const hooks = {
  useState: (value) => [typeof value === 'function' ? value() : value, show],
  useMemo: (make) => make(),
  useCallback: (action) => action,
  useRef: (current) => ({current}),
};
const React = standIn(hooks);

// Each of these has the next line or key handed to a function, or waits for it.
function listen() {
  if (state.calling) waitForAPerson();
  state.note('it waits for a person');
  return terminal;
}
const terminal = standIn({
  question: waitForAPerson,
  [Symbol.asyncIterator]: waitForAPerson,
  on: listen,
  once: listen,
  addListener: listen,
  fd: 0
});
const asking = standIn({
  onCall: () => waitForAPerson,
  ...Object.fromEntries('question questionInt prompt get keyIn keyInYN keyInSelect'.split(' ').map(
      (name) => [name, waitForAPerson])),
});

// The stand-in for a module that belongs to the outside world, if it is one.
function outsideModule(name) {
  if (/^(node:)?readline\b/.test(name)) return terminal;
  if (/^(prompt|prompts|prompt-sync|readline-sync|inquirer|@inquirer\/.*)$/.test(name))
    return asking;
  if (/^(react|preact)(\/hooks)?$/.test(name)) return React;
  if (name === 'jquery') return jQuery;
  const draws = /^(react-|@react|@mui|styled-|next\/|vue$|chalk|colors|canvas-confetti|p5$)/;
  return draws.test(name) || /\.(s?css|svg|png|jpe?g|gif|mp3|wav)$/.test(name) ? standIn() : null;
}

function runTimers() {
  // A timer may start another, for ever.
  for (let count = 0; count < 20 && state.timers.length > 0; ++count) state.timers.shift().action();
  state.timers.length = 0;
}

function defineGlobal(name, value) {
  Object.defineProperty(global, name, {value, writable: true, configurable: true});
}

function install() {
  const later = (action, delay, ...values) => {
    if (typeof action !== 'function') return 0;
    return state.timers.push({action: () => action(...values), statement: state.statement});
  };
  const repeat = () => (state.calling || state.note('it waits for a timer'), 0);
  const replacements = {
    console: new Proxy({}, {get: () => show}),
    alert: show,
    prompt: waitForAPerson,
    confirm: waitForAPerson,
    fetch: () => stop('it uses the network'),
    setTimeout: later,
    setInterval: repeat,
    requestAnimationFrame: repeat,
    Audio: standIn(),
    $: jQuery,
    jQuery,
    React,
    ReactDOM: standIn(),
    Vue: standIn(),
  };
  for (const [name, value] of Object.entries(replacements)) defineGlobal(name, value);
  process.exit = () => stop('it exits');
  process.stdout.write = (text) => (show(text), true);
  process.openStdin = () => terminal;
  const {readFileSync} = fs;
  fs.readFileSync = (file, ...rest) =>
      (file === 0 || file === '/dev/stdin' ? waitForAPerson() : readFileSync(file, ...rest));
  Object.defineProperty(process, 'stdin', {value: terminal});
}

module.exports = {
  NoModule,
  NotLoaded,
  Stopped,
  defineGlobal,
  install,
  isStandIn,
  outsideModule,
  runTimers,
  show,
  standIn,
  state,
  stop,
  waitForAPerson,
  whenReady,
};
