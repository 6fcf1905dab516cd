// The page, by jsdom. Where a script comes without one, the elements that it asks for are made up.
'use strict';

const fs = require('fs');
const path = require('path');
const outside = require('./outside');

// Besides `document`, the globals that bring the page into being.
const WINDOW_NAMES =
    ('location navigator history localStorage sessionStorage getComputedStyle Image Element Node ' +
     'HTMLElement NodeList MouseEvent KeyboardEvent customElements innerWidth innerHeight ' +
     'dispatchEvent')
        .split(' ');

function findJsdom(file) {
  try {
    return require.resolve('jsdom', {paths: [path.dirname(file)]});
  } catch (error) {
    return null;
  }
}

// Whether a page's script is the file, or is compiled from it.
function isMadeFrom(script, file) {
  return script === file ||
      path.basename(script).replace(/\.js$/, '.ts') === path.basename(file) && file.endsWith('.ts');
}

class Page {
  constructor(file, cells) {
    this.cells = cells;
    this.jsdom = findJsdom(file);
    this.window = null;
    this.madeUp = new Map();
    this.queries = null;  // While it is a map, each query is put in it with what it found.
    this.changes = [];
    this.html = this.jsdom && this.findHtml(file);
  }

  // Of the pages beside the script, or above it, that load it, the one with most of what it names.
  findHtml(file) {
    const folder = path.dirname(file);
    const pages = [folder, path.dirname(folder)].flatMap((each) => {
      const names = fs.readdirSync(each).filter((name) => /\.html?$/.test(name));
      return names.sort((a, b) => b.startsWith('index') - a.startsWith('index'))
          .map((name) => path.join(each, name));
    });
    const wanted = fs.readFileSync(file, 'utf8').split(/["']/).filter((_, i) => i % 2 === 1);
    const loading = pages.flatMap((html) => {
      const text = fs.readFileSync(html, 'utf8');
      const loads = [...text.matchAll(/<script[^>]*\ssrc=["']?([^"'\s>?]+)/gi)].some(
          ([, source]) => isMadeFrom(path.join(path.dirname(html), source), file));
      const held = wanted.filter((name) => text.includes(name.replace(/^[#.]/, ''))).length;
      return loads ? [{html, held}] : [];
    });
    return loading.sort((a, b) => b.held - a.held).map(({html}) => html)[0];
  }

  install() {
    for (const name of ['document', ...WINDOW_NAMES]) {
      const get = () => this.open()[name];
      Object.defineProperty(
          global, name,
          {get, set: (value) => outside.defineGlobal(name, value), configurable: true});
    }
    for (const name of ['window', 'self']) outside.defineGlobal(name, global);
    outside.defineGlobal(
        'addEventListener',
        (type, action) => /^(load|DOMContentLoaded)$/.test(type) && outside.whenReady(action));
    for (const name of ['matchMedia', 'removeEventListener'])
      outside.defineGlobal(name, outside.standIn());
  }

  // Node.js has classes of these names too, but the page takes only its own.
  lendEvents() {
    for (const name of this.jsdom ? ['Event', 'CustomEvent', 'EventTarget'] : [])
      outside.defineGlobal(name, this.open()[name]);
  }

  open() {
    if (this.window) return this.window;
    if (!this.jsdom) {
      outside.stop(
          'jsdom for its page; install Debian\'s node-jsdom, or npm\'s jsdom', outside.NotLoaded);
    }
    const {JSDOM, VirtualConsole} = require(this.jsdom);
    const html = this.html ? fs.readFileSync(this.html) : '';
    const {window} =
        new JSDOM(html, {url: 'http://localhost/', virtualConsole: new VirtualConsole()});
    this.window = window;
    // What jsdom leaves out, since it draws nothing.
    Object.defineProperty(window.HTMLElement.prototype, 'innerText', {
      ...Object.getOwnPropertyDescriptor(window.Node.prototype, 'textContent'),
      get() {
        return this.textContent.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
      }
    });
    window.HTMLCanvasElement.prototype.getContext = outside.standIn();
    for (const name of ['play', 'pause', 'showModal', 'close', 'scrollIntoView', 'animate'])
      window.HTMLElement.prototype[name] = () => {};
    window.document.addEventListener = global.addEventListener;
    // A browser makes each id a global.
    for (const element of window.document.querySelectorAll('[id]')) {
      if (!(element.id in global)) outside.defineGlobal(element.id, element);
    }
    for (const name
             of ['querySelector', 'querySelectorAll', 'getElementById', 'getElementsByClassName',
                 'getElementsByTagName', 'getElementsByName']) {
      this.watchQueries(name);
    }
    this.observer = new window.MutationObserver((records) => this.changes.push(...records));
    this.observer.observe(window.document, {
      subtree: true,
      childList: true,
      attributes: true,
      attributeOldValue: true,
      characterData: true,
      characterDataOldValue: true
    });
    this.changes.length = 0;
    return window;
  }

  watchQueries(method) {
    const {document} = this.window;
    const many = /All|Elements/.test(method);
    const original = document[method].bind(document);
    document[method] = (text) => {
      const key = `${method} ${text}`;
      let found = this.madeUp.get(key) || original(text);
      if (!this.html && (many ? found.length === 0 : !found)) {
        const elements = Array.from(
            {length: many ? this.cells : 1}, () => this.makeElement(method, String(text)));
        found = many ? Object.assign(elements, {item: (i) => elements[i]}) : elements[0];
        this.madeUp.set(key, found);
      }
      if (this.queries && found) this.queries.set(key, {method, text: String(text), many, found});
      return found;
    };
  }

  makeElement(method, text) {
    const {document} = this.window;
    const element = document.createElement(/canvas/i.test(text) ? 'canvas' : 'div');
    element.value = '';
    if (method === 'getElementById' || /^#[\w-]+$/.test(text)) element.id = text.replace('#', '');
    if (method === 'getElementsByClassName' || /^\.[\w-]+$/.test(text))
      element.className = text.replace('.', '');
    this.takeChanges();
    document.body.appendChild(element);
    this.observer.takeRecords();
    return element;
  }

  isElement(value) {
    return Boolean(this.window) && value instanceof this.window.Element;
  }

  // Whether it is jsdom's, and so is put back by `restore`.
  owns(value) {
    const kinds = 'EventTarget NodeList HTMLCollection Storage Location DOMTokenList'.split(' ');
    return Boolean(this.window) && kinds.some((kind) => value instanceof this.window[kind]);
  }

  takeChanges() {
    if (this.window) this.changes.push(...this.observer.takeRecords());
    return this.changes;
  }

  // The text that has been put on the page since the change of that number, and is still there.
  textSince(number) {
    return this.takeChanges()
        .slice(number)
        .flatMap((change) => [...change.addedNodes])
        .filter((node) => node.isConnected)
        .map((node) => node.textContent);
  }

  // Takes the page as it is for the one to go back to.
  keep() {
    this.takeChanges().length = 0;
    this.stored = this.window ? {...this.window.localStorage} : {};
  }

  restore() {
    const storage = this.window && this.window.localStorage;
    if (storage && storage.length + Object.keys(this.stored).length > 0) {
      storage.clear();
      Object.assign(storage, this.stored);
    }
    for (const change of this.takeChanges().reverse()) {
      const {target, attributeName, oldValue} = change;
      if (change.type === 'childList') {
        for (const node of change.addedNodes) node.remove();
        for (const node of change.removedNodes) target.insertBefore(node, change.nextSibling);
      } else if (change.type === 'characterData') {
        target.data = oldValue;
      } else if (oldValue === null) {
        target.removeAttribute(attributeName);
      } else {
        target.setAttribute(attributeName, oldValue);
      }
    }
    this.takeChanges().length = 0;
  }
}

module.exports = {
  Page,
  isMadeFrom
};
