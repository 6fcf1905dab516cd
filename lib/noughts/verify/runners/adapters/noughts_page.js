// What user code gets in place of a page and a terminal.
'use strict';

// `shown` is the text that it has logged or put on the page.
const page = {
  shown: [],
  wasRead: false
};

function show(...values) {
  const text = values.filter((value) => ['string', 'number'].includes(typeof value)).join(' ');
  if (page.shown.length < 1000) page.shown.push(text);
}

const CONTENTS =
    ['innerText', 'innerHTML', 'textContent', 'value', 'contains', 'text', 'html', 'hasClass'];

// jQuery's loop, which needs no page.
function each(items, visit) {
  if (Array.isArray(items)) items.every((item, i) => visit.call(item, i, item) !== false);
}

// It takes every call and every property, and does nothing.
const element = new Proxy(function() {}, {
  get(target, key) {
    if (key === Symbol.toPrimitive) return () => '';
    if (key === Symbol.iterator) return function*() {};
    if (key === 'prototype') return target.prototype;
    if (key === 'then') return undefined;
    if (key === 'each') return each;
    page.wasRead = page.wasRead || CONTENTS.includes(key) || /^\d+$/.test(String(key));
    return key === 'length' ? 0 : element;
  },
  set(target, key, value) {
    if (CONTENTS.includes(key)) show(value);
    return true;
  },
  apply(target, self, values) {
    if (values.some((value) => typeof value === 'string' && /\s/.test(value))) show(...values);
    return element;
  },
  construct: (target, values, made) => (made === element ? element : Object.create(made.prototype)),
});

const standIns = {
  alert: show,
  console: new Proxy({}, {get: () => show}),
  module: {exports: {}},
  exports: {},
  prompt: () => {
    throw new Error('it asks for input');
  },
  // A delay usually comes before the announcement of the winner.
  setTimeout: (action) => (page.calling && typeof action === 'function' ? action() : 0),
  useState: (value) => [typeof value === 'function' ? value() : value, show],
  useCallback: (action) => action,
};
for (const name of (
         'document window navigator location localStorage sessionStorage $ jQuery React ' +
         'Component confirm process setInterval requestAnimationFrame Audio Image HTMLElement')
         .split(' ')) {
  standIns[name] = element;
}

module.exports = {
  page,
  element,
  standIns
};
