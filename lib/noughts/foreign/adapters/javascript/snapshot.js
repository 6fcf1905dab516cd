// The state that a checker can reach, kept so that it can be put back before each call.
'use strict';

const {isStandIn} = require('./outside');

const same = (a, b) => a.length === b.length && a.every((value, i) => Object.is(value, b[i]));

class Snapshot {
  // A variable has `get`, and `set` unless it is constant. `fieldsOf` gives an object's private
  // fields in the same form.
  constructor(variables, fieldsOf, page) {
    this.page = page;
    this.undo = [];
    const seen = new Set();
    const pending = variables.map((variable) => this.keepVariable(variable));
    while (pending.length > 0) {
      const value = pending.pop();
      if (Object(value) !== value || seen.has(value) || isStandIn(value) || value === global ||
          page.owns(value))
        continue;
      seen.add(value);
      for (const held of this.keep(value)) pending.push(held);
      pending.push(...fieldsOf(value).map((field) => this.keepVariable(field)));
    }
    page.keep();
  }

  keepVariable({get, set}) {
    const value = get();
    if (set) this.undo.push(() => Object.is(get(), value) || set(value));
    return value;
  }

  // Gives what the value holds.
  keep(value) {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const saved = Array.from(value);
      const holes = saved.map((_, i) => !(i in value));
      this.undo.push(() => {
        if (same(saved, value)) return;
        if (Array.isArray(value)) value.length = saved.length;
        saved.forEach((item, i) => (holes[i] ? delete value[i] : (value[i] = item)));
      });
      return saved;
    }
    if (value instanceof Map || value instanceof Set) {
      const saved = [...value.entries()];
      const items = [...value.values()];
      this.undo.push(() => {
        if (same(items, [...value.values()])) return;
        value.clear();
        for (const entry of saved) (value.set || value.add).apply(value, entry);
      });
      return items;
    }
    if (value instanceof RegExp)
      this.keepVariable({get: () => value.lastIndex, set: (at) => (value.lastIndex = at)});
    const keys = Object.keys(value);
    const plain = keys.filter((key) => Object.getOwnPropertyDescriptor(value, key).writable);
    const saved = plain.map((key) => value[key]);
    const known = new Set(keys);
    this.undo.push(() => {
      for (const key in value)
        if (!known.has(key)) delete value[key];
      plain.forEach(
          (key, i) => Object.is(value[key], saved[i]) || Reflect.set(value, key, saved[i]));
    });
    // A frozen object's items can still change.
    const held = keys.map((key) => Object.getOwnPropertyDescriptor(value, key).value);
    return /native code/.test(value.constructor) ? held : [...held, value.constructor];
  }

  restore() {
    for (const step of this.undo) step();
    this.page.restore();
  }
}

module.exports = {Snapshot};
