// Finds the target among what was loaded, and describes the values that it can reach.
'use strict';

const {isScope} = require('./instrument');
const {enclosing, isClass, isCollection, labelOf, nameOf, ownerOf, parametersOf, spellingOf} =
    require('./outline');
const {isStandIn, standIn, state} = require('./outside');
const {isList, slotsOf, slotsOfQueries} = require('./slots');
const {Snapshot} = require('./snapshot');
const {Refusal, declaredIn, isFunction, keyOf, namesInPattern, nodesIn} = require('./syntax');

const BUILDING = /^(Array|fill|map|from|keys|String|split|repeat)$/;
const builtIn = new Set(Object.getOwnPropertyNames(global));

const sourceOf = (node) => enclosing(node, (each) => !each.parent).origin;

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return undefined;
  }
}

// The variables of a scope, each with whether it can be assigned.
function variablesOf(scope) {
  if (scope.type === 'ClassBody') return new Map();
  const declared = declaredIn(nodesIn(scope.body, isFunction));
  const parameters = isFunction(scope.parent) ? scope.parent.params.flatMap(namesInPattern) : [];
  return new Map([...declared, ...parameters.map((name) => [name, true])]);
}

// One target, ready to be called. `facts` is what the command gets.
class Binding {
  constructor(loader, size, title, names) {
    Object.assign(this, {loader, size, names, page: loader.page});
    this.privateFields = this.privateFields.bind(this);
    this.nodes = loader.sources.flatMap((source) => source.nodes);
    this.scope = loader.sources[0].tree;
    this.locals = {};  // self, and made-up arguments.
    this.facts = {callees: [], parameters: []};
    if (title) this.find(title);
    this.variables = this.findVariables();
    // At the top of a file, `this` is its exports or the global object.
    const exported = [...loader.modules.values()].map((module) => module.exports);
    const roots = [...Object.values(this.locals), ...exported].map((value) => ({get: () => value}));
    this.snapshot =
        new Snapshot([...this.variables.values(), ...roots], this.privateFields, this.page);
    this.scalars = new Map();
    this.constants = [];
    Object.assign(this.facts, {
      variables: [...this.describeVariables(), ...this.probePage()],
      boards: this.writtenBoards(),
      constants: this.constants,
      given_up: [...loader.givenUp.values()],
    });
  }

  evaluate(code, scope = this.scope) {
    return scope.evaluate(code);
  }

  // Gives the scope that a node stands in, running the function that holds it if none has yet.
  reach(node) {
    const scope = enclosing(node, isScope);
    const broken = (name) =>
        this.names.has(name) && attempt(() => scope.evaluate(`${name}, true`)) !== true;
    const maker = enclosing(node, isFunction);
    const whole =
        scope.evaluate && ![...variablesOf(scope).keys(), keyOf(node.parent.id)].some(broken);
    if (maker && (!whole || (node.type === 'ObjectExpression' && !node.made))) {
      const text = sourceOf(maker).instrumented.text(maker);
      const isMethod = text.startsWith('(') && maker.type === 'FunctionExpression';
      const code = isMethod ? `(function${text})` : `(${text})`;
      const made = this.evaluate(code, this.reach(maker));
      attempt(
          () => this.loader.stepThrough(
              maker, () => made.apply(standIn(), this.guessArguments(maker))));
    }
    if (!scope.evaluate)
      throw new Refusal(`loading never reaches line ${sourceOf(node).lineOf(node)}`);
    return scope;
  }

  guessArguments(node) {
    const {rows, cols, k} = this.size;
    const guesses = [
      [/^k$|win[A-Z_]|toWin|connect|length/i, k], [/^col|^width$/i, cols],
      [/^n$|^rows|size|^dim|^height$/i, rows]
    ];
    const usual = rows === 3 && cols === 3 && k === 3;
    return (node ? parametersOf(node) : []).map(({name, optional}, i) => {
      const guess = guesses.find(([pattern]) => pattern.test(name));
      if (guess && !(optional && usual)) return guess[1];
      if (node.params[i].type === 'ObjectPattern') return {};
      return optional || /board|grid|cells|squares/i.test(name) ? undefined : standIn();
    });
  }

  constructorOf(Class) {
    return this.nodes.find((node) => isFunction(node) && node.unitName === Class.name);
  }

  construct(Class) {
    return new Class(...this.guessArguments(this.constructorOf(Class)));
  }

  // The file's own instance, since methods may use it as well as `this`, or else a new one.
  instanceOf(Class) {
    const own = [...this.findVariables(true).values()]
                    .map(({get}) => get())
                    .find((value) => value instanceof Class);
    const node = this.constructorOf(Class);
    const steps = node && node.parent.kind !== 'constructor' ? node : 'constructor';
    return own || attempt(() => this.loader.stepThrough(steps, () => this.construct(Class))) ||
        Object.create(Class.prototype);
  }

  find(title) {
    const [member, first] = title.split('.').reverse();
    const node = this.nodes.find((each) => each.title === title) ||
        this.nodes.find((each) => (each.title || '').endsWith(`.${member}`));
    const owner = node && ownerOf(node);
    if (node) this.facts.parameters = parametersOf(node);
    if (owner) {
      this.findMember(node, owner, member, node.title === title ? null : first);
    } else {
      const declared = node || this.nodes.find((each) => isClass(each) && nameOf(each) === title);
      if (declared) this.scope = this.reach(declared);
      if (title === 'exported')
        this.locals.exported = this.evaluate(`(${sourceOf(node).instrumented.text(node)})`);
      this.target = this.locals.exported || attempt(() => this.evaluate(title));
      this.facts.callees = [title];
      if (typeof this.target !== 'function' || isStandIn(this.target)) {
        const failed = [...this.loader.givenUp.values()].find(({binds}) => binds.includes(title));
        throw new Refusal(failed ? `${title} does not load: ${failed.why}` : `it has no ${title}`);
      }
      if (!node)
        this.facts.parameters = Array.from(
            {length: this.target.length},
            (_, i) => ({name: i === 0 ? 'board' : 'player', optional: false}));
    }
    if (node) this.makeArguments(node);
  }

  // `heir` is the class that the user named, if the method is one that it inherits.
  findMember(node, owner, member, heir) {
    this.scope = this.reach(owner);
    let self = owner.made;
    if (isClass(owner)) self = this.evaluate('this', this.scope = owner.body);
    if (!self)
      self = this.evaluate(
          isFunction(owner) ? nameOf(owner) : sourceOf(owner).code.slice(owner.start, owner.end));
    if (heir) self = attempt(() => this.evaluate(heir)) || self;
    this.facts.callees = [`self.${member}`];
    if (typeof self === 'function' && !node.parent.static && !(member in self)) {
      const [takes] = this.constructorOf(self) ? parametersOf(this.constructorOf(self)) : [];
      if (takes && /board|grid|cells|squares/i.test(takes.name) && !/size/i.test(takes.name))
        this.facts.callees.push(`new ${self.name}(board).${member}`);
      self = this.instanceOf(self);
      if (enclosing(node, isScope).evaluate) this.scope = enclosing(node, isScope);
    }
    this.locals.self = self;
    this.facts.property = node.parent.kind === 'get';
  }

  // An object for each parameter whose fields the function reads.
  makeArguments(node) {
    const inside = nodesIn([node.body]);
    node.params.forEach((parameter, i) => {
      const reads = inside.filter(
          (each) => each.type === 'MemberExpression' && !each.computed &&
              each.object.name === keyOf(parameter));
      const fields = (parameter.properties || [])
                         .map((each) => keyOf(each.key))
                         .concat(reads.map(keyOf))
                         .filter((key) => !(key in Array.prototype || key in String.prototype));
      if (fields.length === 0 || new Set(fields).size >= 9) return;
      const owner = this.nodes.find(
          (each) => isClass(each) && each.body.evaluate &&
              fields.every((key) => nodesIn([each]).some((part) => keyOf(part) === key)));
      this.locals[`argument${i + 1}`] = owner ?
          this.instanceOf(owner.body.evaluate('this')) :
          Object.fromEntries(fields.map((key) => [key, undefined]));
      this.facts.parameters[i].kind = 'object';
    });
  }

  privateFields(object) {
    this.classes =
        this.classes || this.nodes.filter((node) => node.type === 'ClassBody' && node.evaluate);
    return this.classes.flatMap(
        (body) =>
            body.body
                .filter((each) => each.type === 'PropertyDefinition' && keyOf(each.key)[0] === '#')
                .flatMap(({key}) => {
                  const name = keyOf(key);
                  key.access =
                      key.access || body.evaluate(`(o) => [() => o.${name}, (v) => o.${name} = v]`);
                  const [get, set] = key.access(object);
                  const field = {name, get, set};
                  return attempt(() => (field.get(), true)) ? [field] : [];
                }));
  }

  // The variables that the target may use, by their paths. One that it cannot see itself has the
  // name of its function or file first, as in `Board::cells`.
  findVariables(all = false) {
    const chain = [];
    for (let scope = this.scope; scope; scope = enclosing(scope, isScope)) chain.push(scope);
    const others = this.nodes.filter((node) => node.evaluate && !chain.includes(node));
    const variables = new Map();
    for (const scope of [...chain.filter((each) => each.evaluate), ...others]) {
      const maker = enclosing(scope, isFunction);
      const label = maker ? labelOf(maker) || 'inner' :
                            (scope.origin || sourceOf(scope)).file.replace(/.*\/|\..*/g, '');
      const prefix = label.replace(/\W/g, '_');
      for (const [name, assignable] of variablesOf(scope)) {
        const path = chain.includes(scope) ? name : `${prefix}::${name}`;
        const get = (all || this.names.has(name)) && !variables.has(path) &&
            scope.evaluate(`() => ${name}`);
        if (!get || !attempt(() => (get(), true))) continue;
        variables.set(
            path,
            {scope, get, set: assignable && scope.evaluate(`(__value) => ${name} = __value`)});
      }
    }
    // Sloppy code makes a global by assigning to it.
    const isGlobal = (node) => /^(window|globalThis|global)$/.test(node.name) ||
        (node.type === 'ThisExpression' && !enclosing(node, isClass));
    const assigned = this.nodes.filter(
        (node) => node.type === 'AssignmentExpression' &&
            (node.left.name || (!node.left.computed && isGlobal(node.left.object || {}))));
    const declared = declaredIn(this.nodes);
    for (const name of assigned.map((node) => keyOf(node.left))) {
      if (!this.names.has(name) || declared.has(name) || builtIn.has(name)) continue;
      variables.set(name, {
        get: () => global[name],
        set: (value) => (value === undefined ? delete global[name] : (global[name] = value))
      });
    }
    return variables;
  }

  membersOf(path, value) {
    const own = Object.keys(value).filter((key) => /^[a-z_$][\w$]*$/i.test(key));
    // Fields that only the start of a game would have set.
    const unset = path !== 'self' ?
        [] :
        this.nodes
            .filter(
                (node) => node.object && node.object.type === 'ThisExpression' && !node.computed)
            .map(keyOf)
            .filter((key) => key[0] !== '#' && !(key in value));
    return [
      ...[...new Set([...own, ...unset])].map((name) => ({name, get: () => value[name]})),
      ...this.privateFields(value)
    ].map(({name, get}) => [`${path}.${name}`, get, name]);
  }

  describeVariables() {
    const slots = [];
    const seen = new Set();
    const everything = this.findVariables(true);
    const keyIn = (path) => path.replace(/.*::/, '');
    let level = [...everything].map(([path, {get}]) => [path, get, keyIn(path)]);
    level.unshift(...Object.entries(this.locals).map(([name, value]) => [name, () => value, '']));
    for (let depth = 0; depth < 4; ++depth) {
      level = level.flatMap(([path, get, key]) => {
        const value = attempt(get);
        const plain = Object(value) !== value;
        if (plain && spellingOf(value)) this.constants.push([key, spellingOf(value)]);
        if (seen.has(value) || isStandIn(value) || value === global) return [];
        const used = key === '' || (this.names.has(key) && !get.unused);
        if (used && typeof value !== 'function') {
          slots.push(...slotsOf(path, value, this)
                         .map((slot) => ({members: this.peersOf(value, everything), ...slot})));
          if (plain) this.scalars.set(path, get);
        }
        if (plain || isList(value) || this.page.owns(value) || Object.keys(value).length > 100)
          return [];
        if (used) seen.add(value);
        const members = this.membersOf(path, value);
        for (const member of members) member[1].unused = !used;
        return members;
      });
    }
    return slots;
  }

  // The names of the objects with the same fields, one of which it is now: the players, perhaps.
  peersOf(value, variables) {
    if (Object(value) !== value || isList(value) || this.page.owns(value)) return [];
    const self = this.locals.self ? this.membersOf('self', this.locals.self) : [];
    const named = [
      ...[...variables]
          .map(([path, {get, set}]) => [path, get, Boolean(set)])
          .sort((a, b) => a[2] - b[2]),
      ...self
    ];
    const peers = new Map();
    for (const [path, get] of named.filter(([each]) => !/::|current|active|turn/i.test(each))) {
      const other = attempt(get);
      const items = Array.isArray(other) && other.length === 2 ?
          other.map((item, i) => [`${path}[${i}]`, item]) :
          [[path, other]];
      for (const [name, item] of items) {
        if (Object(item) === item && !isStandIn(item) && !peers.has(item) &&
            String(Object.keys(item)) === String(Object.keys(value)))
          peers.set(item, `@${name}`);
      }
    }
    return [...peers.values()];
  }

  probePage() {
    const [callee] = this.facts.callees;
    if (!callee || !this.names.has('document') || !attempt(() => this.page.open())) return [];
    const call = this.evaluate(`(self) => ${callee}(${this.facts.parameters.map(() => '"X"')})`);
    return slotsOfQueries(this, () => {
      attempt(() => this.loader.stepThrough(null, () => call(this.locals.self)));
      state.timers.length = 0;
      this.snapshot.restore();
    });
  }

  // The boards that are written out in code that has not run.
  writtenBoards() {
    return this.nodes.flatMap((node) => {
      const named = node.type === 'VariableDeclarator' || node.type === 'AssignmentExpression' ||
          /^Property/.test(node.type);
      let [target, value] =
          named ? [node.id || node.left || node.key, node.init || node.right || node.value] : [];
      if (node.type === 'ReturnStatement')
        [target, value] = [{name: (enclosing(node, isFunction) || {}).unitName}, node.argument];
      if (value && keyOf(value.callee) === 'useState')
        [target, value] = [(target.elements || [])[0], value.arguments[0]];
      if (!isCollection(value) || !keyOf(target)) return [];
      const harmless = nodesIn([value]).every(
          (each) =>
              (each.callee ? BUILDING.test(keyOf(each.callee)) :
                             !/^(Assignment|Update)/.test(each.type)));
      const scope = enclosing(node, (each) => each.evaluate);
      const made = harmless && scope &&
          attempt(() => scope.evaluate(`(${sourceOf(node).code.slice(value.start, value.end)})`));
      return made ? slotsOf(keyOf(target), made, this).filter(({kind}) => kind === 'grid') : [];
    });
  }
}

module.exports = {Binding};
