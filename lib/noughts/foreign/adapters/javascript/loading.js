// Runs a file whole, as the script or module that it is. A statement that cannot finish is given
// up, and loading goes on.
'use strict';

const fs = require('fs');
const {createRequire} = require('module');
const path = require('path');
const {pathToFileURL} = require('url');
const vm = require('vm');
const {Instrumenter} = require('./instrument');
const {enclosing, nameFunctions, unitOf} = require('./outline');
const outside = require('./outside');
const {isMadeFrom} = require('./page');
const {Refusal, isFunction, nodesIn, parse} = require('./syntax');

const {state} = outside;
const sleep = setTimeout;
const ENDINGS =
    ['', '.js', '.ts', '.tsx', '.jsx', '.mjs', '.cjs', '.json', '/index.js', '/index.ts'];

function readText(file) {
  const bytes = fs.readFileSync(file);
  const marked = {fffe: 'utf-16le', feff: 'utf-16be'}[bytes.toString('hex', 0, 2)];
  return new TextDecoder(process.env.NOUGHTS_ENCODING || marked || 'utf-8').decode(bytes);
}

// One of the user's files, by the name that another gives it.
function resolveFile(name, from) {
  if (!/^[./]/.test(name)) return null;
  const base = path.resolve(path.dirname(from), name);
  return [...ENDINGS.map((end) => base + end), base.replace(/\.js$/, '.ts')].find(
      (file) => /\.([cm]?[jt]sx?|json)$/.test(file) && fs.existsSync(file));
}

// The instrumented code reaches it as `__noughts`.
class Loader {
  constructor(page, patience) {
    this.page = page;
    this.patience = patience;
    this.sources = [];
    this.modules = new Map();  // By file: a CommonJS module, or a vm.Module.
    this.nodes = [];
    this.givenUp = new Map();
    this.timed = false;
    this.stepping = null;  // The function whose statements may be given up now.
    state.note = (...why) => this.list(state.statement, ...why);
    outside.defineGlobal('__noughts', this);
    for (const event of ['uncaughtException', 'unhandledRejection'])
      process.on(
          event, (error) => state.calling || this.list(state.statement, this.explain(error)));
  }

  scope(number, evaluate) {
    if (!state.calling) this.nodes[number].evaluate = evaluate;
  }

  object(number, value) {
    if (!state.calling) this.nodes[number].made = value;
    return value;
  }

  begin(number) {
    if (state.calling) return;
    if (number !== undefined && this.nodes[number].parent.type === 'Program')
      state.statement = this.nodes[number];
    fs.writeSync(4, ' ');  // The command takes it as progress.
    this.deadline = Date.now() + this.patience * 1000;
    this.timed = true;
    state.stop = null;
  }

  tick() {
    if (Date.now() > this.deadline) outside.stop(`it runs for more than ${this.patience} s`);
  }

  // A loop round prompt() may swallow every exception.
  caught() {
    if (state.stop) throw state.stop;
  }

  explain(error) {
    if (error instanceof outside.Stopped) return error.message;
    if (error instanceof outside.NotLoaded) return `it needs ${error.message}`;
    return `it raises ${String(error).split('\n')[0]}`;
  }

  list(statement, why, lacksModule = false) {
    if (!statement || this.givenUp.has(statement)) return;
    const {file, lineOf, lines} = (enclosing(statement, (node) => !node.parent)).origin;
    const line = lineOf(statement);
    const text = (lines[line - 1] || '').trim();
    this.givenUp.set(
        statement, {...unitOf([statement]), file, line, why, text, lacks_module: lacksModule});
  }

  giveUp(number, error) {
    const statement = this.nodes[number];
    const owner = enclosing(statement, isFunction);
    // A function that is called where it stands is as good as the top level.
    const inPlace = owner && owner.parent.callee === owner && !enclosing(owner, isFunction);
    const stepped = owner && (this.stepping === owner || this.stepping === owner.parent.kind);
    if (state.calling || (owner && !inPlace && !stepped)) throw error;
    this.list(statement, this.explain(error));
    this.begin();
  }

  // A declaration's value. One that is taken `apart` cannot be left undefined.
  value(number, apart, make) {
    try {
      if (this.nodes[number].parent.type === 'Program') this.begin(number);
      const value = make();
      return apart && value === undefined ? value.missing : value;
    } catch (error) {
      this.giveUp(number, error);
      return apart ?
          outside.standIn(
              {}, `what line ${this.nodes[number].loc.start.line} makes, but that was given up`) :
          undefined;
    }
  }

  async later(number, apart, make) {
    this.begin(number);
    const settled = await make().then((value) => () => value, (error) => () => {
      throw error;
    });
    return this.value(number, apart, settled);
  }

  async race(value) {
    let waiting = true;
    const promise = Promise.resolve(value).finally(() => (waiting = false));
    promise.catch(() => {});
    while (waiting) {
      await new Promise((resolve) => sleep(resolve, 1));
      if (waiting) outside.runTimers();
      if (waiting) this.tick();
    }
    return promise;
  }

  // Makes the call, giving up those statements of the function, or of any constructor, that fail.
  stepThrough(node, call) {
    this.stepping = node;
    try {
      this.begin();
      return call();
    } finally {
      this.stepping = null;
      this.timed = false;
    }
  }

  read(file, text = readText(file)) {
    const source = {file, lines: text.split('\n'), ...parse(text, file)};
    source.tree.origin = source;
    source.nodes = nodesIn([source.tree]);
    nameFunctions(source.nodes, this.sources.length);
    source.instrumented = new Instrumenter(source, (node) => this.nodes.push(node) - 1);
    source.isModule = source.tree.sourceType === 'module';
    this.sources.push(source);
    return source;
  }

  // A built-in module, an installed package, or a stand-in.
  library(name, from) {
    const standIn = outside.outsideModule(name);
    if (standIn) return standIn;
    try {
      return createRequire(from)(name);
    } catch (error) {
      const missing = `the module ${name}, which ${
          error.code === 'MODULE_NOT_FOUND' ? 'is not installed' : 'does not load'}`;
      state.note(`it needs ${missing}`, true);
      return outside.standIn({}, missing);
    }
  }

  require(name, from) {
    const file = resolveFile(name, from);
    if (!file) return this.library(name, from);
    if (!this.modules.has(file)) {
      if (file.endsWith('.json')) {
        this.modules.set(file, {exports: JSON.parse(readText(file))});
      } else {
        const [statement, source] = [state.statement, this.read(file)];
        // Only Node.js itself can run a module without waiting, and it says where it will not.
        if (source.isModule) this.modules.set(file, {exports: createRequire(from)(file)});
        if (!source.isModule) this.runScript(source, false);
        state.statement = statement;
      }
    }
    return this.modules.get(file).exports;
  }

  // A page's scripts share the global scope, and any other has its own.
  runScript({file, instrumented}, inPage) {
    const module = {exports: {}};
    this.modules.set(file, module);
    const given = {
      exports: module.exports,
      require: (name) => this.require(name, file),
      module,
      __filename: file,
      __dirname: path.dirname(file)
    };
    if (inPage) {
      for (const [name, value] of Object.entries(given)) outside.defineGlobal(name, value);
      vm.runInThisContext(instrumented.text(), file);
    } else {
      vm.compileFunction(instrumented.text(), Object.keys(given), {
          filename: file
        }).apply(module.exports, Object.values(given));
    }
  }

  makeModule(source) {
    const module = new vm.SourceTextModule(source.instrumented.text(), {
      identifier: source.file,
      initializeImportMeta: (meta) => Object.assign(meta, {
        url: pathToFileURL(source.file).href,
        filename: source.file,
        dirname: path.dirname(source.file)
      }),
      importModuleDynamically: (name) => this.evaluate(this.link(name, module)),
    });
    this.modules.set(source.file, Object.assign(module, {source}));
    return module;
  }

  link(name, importer) {
    const file = resolveFile(name, importer.identifier);
    const known = this.modules.get(file);
    if (known instanceof vm.Module) return known;
    const source = file && !known && !file.endsWith('.json') && this.read(file);
    if (source && source.isModule) return this.makeModule(source);
    const statements =
        importer.source.tree.body.filter((node) => node.source && node.source.value === name);
    const wanted = statements.flatMap((node) => node.specifiers || [])
                       .map((each) => (each.imported || (each.exported && each.local) || {}).name);
    const make = () => {
      state.statement = statements[0] || state.statement;
      if (source) this.runScript(source, false);
      return this.require(name, importer.identifier);
    };
    // Its names must be known before it runs in its turn, so a library is loaded now.
    const library = file &&
            !statements.some(
                (node) => !node.specifiers ||
                    node.specifiers.some((each) => /Namespace/.test(each.type))) &&
            statements.length > 0 ?
        {} :
        make();
    const names = [...new Set(['default', ...wanted.filter(Boolean), ...Object.keys(library)])];
    const module = new vm.SyntheticModule(names, () => {
      const exports = this.modules.has(file) ? this.modules.get(file).exports :
          file                               ? make() :
                                               library;
      for (const each of names)
        module.setExport(each, each === 'default' ? exports : exports[each]);
    });
    return module;
  }

  async evaluate(module) {
    if (module.status === 'unlinked')
      await module.link((name, importer) => this.link(name, importer));
    await module.evaluate();
    return module;
  }

  async run(source, inPage) {
    if (source.isModule) return this.evaluate(this.makeModule(source));
    return this.runScript(source, inPage);
  }

  // The page's own scripts, in its order.
  async runPage(main) {
    const {html} = this.page;
    const {document} = this.page.open();
    this.page.lendEvents();
    for (const script of document.querySelectorAll('script')) {
      const named = script.src ?
          path.join(path.dirname(html), script.getAttribute('src').split('?')[0]) :
          html;
      const file = isMadeFrom(named, main.file) ? main.file : named;
      if (!/^$|script|module/.test(script.type) || !fs.existsSync(file) ||
          this.modules.has(script.src && file))
        continue;
      try {
        await this.run(
            file === main.file ? main : this.read(file, script.src ? undefined : script.text),
            true);
      } catch (error) {
        if (file === main.file) throw error;
      }
    }
    if (document.body.hasAttribute('onload'))
      outside.whenReady(new Function(document.body.getAttribute('onload')));
  }

  // What waits for the page to load runs now, and what waits for a timer is given up.
  async finish() {
    outside.whenReady(global.onload);
    for (const {action, statement} of state.ready) {
      state.statement = statement;
      const code = String(action);
      const node = this.sources.flatMap(
          (source) => source.nodes.filter(
              (each) => isFunction(each) && code.length >= each.end - each.start &&
                  source.instrumented.text(each) === code))[0];
      try {
        this.stepThrough(node, () => action.call(global, outside.standIn()));
      } catch (error) {
        state.note(this.explain(error));
      }
    }
    const reading = () => process.getActiveResourcesInfo &&
        process.getActiveResourcesInfo().some((kind) => /^(FSReq|CloseReq)/.test(kind));
    for (let rounds = 0; rounds < 2 || (reading() && rounds < 2000); ++rounds)
      await new Promise((resolve) => sleep(resolve, 1));
    for (const {statement} of state.timers.splice(0)) this.list(statement, 'it waits for a timer');
    this.timed = false;
  }

  async load(file) {
    const main = this.read(file);
    try {
      if (this.page.html) await this.runPage(main);
      const inPage = /\b(document|window)\b/.test(main.code) &&
          !/\b(require\(|module\.exports)/.test(main.code);
      if (inPage) this.page.lendEvents();
      if (!this.modules.has(file)) await this.run(main, inPage);
    } catch (error) {
      throw error instanceof Refusal ? error :
                                       new Refusal(`it does not load: ${this.explain(error)}`);
    }
    await this.finish();
  }
}

module.exports = {Loader};
