// Describes each function and top-level statement as the Unit of conventions/facts.h.
'use strict';

const {declaredIn, isFunction, keyOf, namesInPattern, nodesIn} = require('./syntax');

// Calls that change neither their object nor their arguments.
const PURE = new Set(
    ('log error alert prompt includes indexOf join slice concat stringify keys values entries ' +
     'String Number parseInt from isArray toString toUpperCase toLowerCase trim split has get ' +
     'writeFileSync question flat at')
        .split(' '));
// Calls that hand each item of their object to a function.
const VISITS = /^(forEach|map|some|every|find|findIndex|filter|flatMap)$/;

// A value as --symbols spells it, if it can.
function spellingOf(value) {
  if (typeof value === 'string') return /^[ -~\xa0-\uffff]{0,20}$/.test(value) ? `'${value}'` : '';
  if (typeof value === 'boolean') return `@${value}`;
  if (value === null) return 'None';
  return value === undefined || Number.isInteger(value) ? `${value}` : '';
}

const inside = (sources) => sources.map(
    (each) =>
        (/^(?!None$|undefined$)[#a-z_$][\w$]*$/i.test(each) && each !== '#' ? `${each}[]` : each));

function isCollection(node) {
  return Boolean(node) &&
      (node.type === 'ArrayExpression' ||
       (node.type === 'CallExpression' && /^(fill|map|from)$/.test(keyOf(node.callee))));
}

function sourcesOfCall(node) {
  const name = keyOf(node.callee);
  const last = node.arguments[node.arguments.length - 1];
  if (name === 'fill' || name === 'useState') return sourcesOf(node.arguments[0]);
  if (/^(map|from)$/.test(name) && isFunction(last)) return inside(sourcesOf(last.body));
  if (/^(slice|flat)$/.test(name)) return inside(sourcesOf(node.callee.object));
  return /^(String|toString|keys)$/.test(name) ? ['#'] : [name];
}

// The literals and names whose values an expression may have, or hold.
function sourcesOf(node) {
  const all = (parts) => [...new Set(parts.slice(0, 500).flatMap(sourcesOf))];
  switch (node && node.type) {
    case 'Literal':
      return [spellingOf(node.value)].filter(Boolean);
    case 'TemplateLiteral':
      return node.expressions.length > 0 ?
          all(node.expressions) :
          [spellingOf(node.quasis[0].value.cooked)].filter(Boolean);
    case 'UnaryExpression':
      return node.operator === '-' && node.argument.type === 'Literal' ?
          [`-${node.argument.value}`] :
          [];
    case 'Identifier':
      return [node.name];
    case 'MemberExpression':
      if (!node.computed) return [keyOf(node)];
      return keyOf(node) ? [`${keyOf(node)}[]`] : sourcesOf(node.object);
    case 'ConditionalExpression':
      return all([node.consequent, node.alternate]);
    case 'LogicalExpression':
      return all([node.left, node.right]);
    case 'BinaryExpression':
      return /^[-+*]$/.test(node.operator) ? ['#'] : [];
    case 'ArrayExpression':
      return inside(all(node.elements));
    case 'SpreadElement':
      return inside(sourcesOf(node.argument));
    case 'CallExpression':
      return sourcesOfCall(node);
    default:
      return [];
  }
}

function flowsInto(target, value) {
  if (target.type === 'ArrayPattern' && keyOf(value && value.callee) === 'useState')
    return flowsInto(target.elements[0] || {}, value.arguments[0]);
  if (/Pattern$/.test(target.type))
    return namesInPattern(target).flatMap(
        (name) => inside(sourcesOf(value)).map((from) => [name, from]));
  const suffix = target.computed || isCollection(value) ? '[]' : '';
  return keyOf(target) ? sourcesOf(value).map((source) => [keyOf(target) + suffix, source]) : [];
}

function flowsOfCall(node) {
  const name = keyOf(node.callee);
  const [first] = node.arguments;
  const items = node.callee.object;
  if (items && /^(push|fill|add)$/.test(name))
    return flowsInto({type: 'MemberExpression', computed: true, object: items}, first);
  if (items && VISITS.test(name) && isFunction(first))
    return namesInPattern(first.params[0]).map((item) => [item, `${keyOf(items)}[]`]);
  // React's setBoard(next).
  const state =
      /^set[A-Z]/.test(name) ? flowsInto({name: name[3].toLowerCase() + name.slice(4)}, first) : [];
  return state.concat(
      node.arguments.flatMap((each, i) => sourcesOf(each).map((from) => [`${name}#${i}`, from])));
}

function flowsOf(node, name) {
  switch (node.type) {
    case 'VariableDeclarator':
      return flowsInto(
          node.id,
          node.parent.parent.left === node.parent ?
              {type: 'SpreadElement', argument: node.parent.parent.right} :
              node.init);
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return flowsInto(node.left, node.right);
    case 'Property':
    case 'PropertyDefinition':
      return node.computed ? [] : flowsInto(node.key, node.value);
    case 'ReturnStatement':
      return flowsInto({name}, node.argument);
    case 'CallExpression':
    case 'NewExpression':
      return flowsOfCall(node);
    default:
      return [];
  }
}

function assignedBy(node) {
  if (node.type === 'AssignmentExpression')
    return node.left.type === 'ArrayPattern' ? node.left.elements.filter(Boolean) : [node.left];
  return node.type === 'UpdateExpression' || node.operator === 'delete' ? [node.argument] : [];
}

function changedByCall(node) {
  const name = keyOf(node.callee);
  if (node.type !== 'CallExpression' || PURE.has(name) || VISITS.test(name)) return [];
  // The command takes back the arguments of the functions that it can see into.
  return [...node.arguments, node.callee.object].map(keyOf).filter(Boolean).map(
      (key) => `${name}#${key}`);
}

function comparedIn(node) {
  if (/^[=!]==?$/.test(node.operator)) return [node.left, node.right];
  if (node.type === 'SwitchCase') return [node.test];
  return /^(includes|indexOf|contains)$/.test(keyOf(node.callee)) ? node.arguments : [];
}

function usedBy(node) {
  if (isFunction(node)) return node.unitName.startsWith('@') ? [node.unitName] : [];
  if (node.type === 'MemberExpression' && !node.computed)
    return [keyOf(node.property), keyOf(node)];
  if (node.type === 'Literal' && /^data-[\w-]+$/.test(node.value))
    return ['dataset', node.value.slice(5)];
  return [];
}

// `local` are the variables that no other unit sees.
function unitOf(roots, name = '', local = new Map()) {
  const nodes = nodesIn(roots, isFunction);
  const variables = nodes.filter(
      (node) => node.type === 'Identifier' &&
          (node.parent.computed || node.parent.shorthand ||
           (node.parent.property !== node && node.parent.key !== node)));
  const assigned = nodes.flatMap(assignedBy);
  const whole = assigned.filter((node) => !node.computed && !local.has(node.name)).map(keyOf);
  const unique = (list) => [...new Set(list)].filter(Boolean);
  return {
    name,
    uses: unique(
        [...variables.map(keyOf).filter((key) => !local.has(key)), ...nodes.flatMap(usedBy)]),
    binds: unique([...whole, ...[...declaredIn(nodes).keys()].filter((key) => !local.has(key))]),
    mutates: unique([
      ...assigned.filter((node) => node.computed || keyOf(node) === 'length')
          .map((node) => keyOf(node.object)),
      ...nodes.flatMap(changedByCall)
    ]),
    compared: unique(nodes.flatMap(comparedIn).flatMap(sourcesOf)),
    literals:
        unique(nodes.filter((node) => node.type === 'Literal').slice(0, 500).flatMap(sourcesOf)),
    flows: nodes.flatMap((node) => flowsOf(node, name)),
  };
}

const isClass = (node) => /^Class(Declaration|Expression)$/.test(node.type);

// The name that a function, a class or an object goes by.
function nameOf(node) {
  const {parent} = node;
  if (parent.type === 'VariableDeclarator' && parent.init === node) return keyOf(parent.id);
  if (parent.type === 'AssignmentExpression' && keyOf(parent.left) !== 'exports')
    return keyOf(parent.left);
  if (parent.value === node && !parent.computed)
    return keyOf(parent.key) || String(parent.key.value);
  if (keyOf(parent.callee) === 'useCallback') return nameOf(parent);
  if (node.id) return node.id.name;
  const exported = /^(ExportDefaultDeclaration|AssignmentExpression)$/.test(parent.type);
  return exported && node.type !== 'ObjectExpression' ? 'exported' : '';
}

function enclosing(node, test) {
  let at = node.parent;
  while (at && !test(at)) at = at.parent;
  return at;
}

// The class, object literal, constructor or expression that a function is a member of.
function ownerOf(node) {
  const {parent} = node;
  if (parent.value === node)
    return parent.parent.type === 'ClassBody' ? parent.parent.parent : parent.parent;
  const object = parent.type === 'AssignmentExpression' && parent.left.object;
  if (!object || keyOf(parent.left) === 'exports') return null;
  if (object.type !== 'ThisExpression')
    return keyOf(object) === 'prototype' ? object.object : object;
  const maker = enclosing(node, isFunction);
  return maker ? (maker.parent.kind === 'constructor' ? ownerOf(maker) : maker) : object;
}

function labelOf(node) {
  if (isFunction(node) && node.parent.callee === node) return nameOf(node.parent);
  return keyOf(node) || nameOf(node);
}

// Gives each function its `unitName`, and those that can be named a `title`.
function nameFunctions(nodes, file) {
  for (const node of nodes.filter(isFunction)) {
    const owner = ownerOf(node);
    const name = node.parent.kind === 'constructor' ? nameOf(owner) : nameOf(node);
    const label = owner && !/^(exports|window)$/.test(keyOf(owner)) ? labelOf(owner) : '';
    node.unitName = name || `@${file}:${node.start}`;
    if (name && node.parent.kind !== 'constructor') node.title = label ? `${label}.${name}` : name;
  }
}

function parametersOf(node) {
  return node.params.map((each) => ({
                           name: keyOf(each.left || each) || 'board',
                           optional: /^(Assignment|Rest)/.test(each.type),
                         }));
}

function unitsOf({nodes, tree, lineOf, file}) {
  const statements =
      tree.body.map((node) => ({...unitOf([node]), role: 'statement', line: lineOf(node)}));
  const classes = nodes.filter(isClass).map(
      (node) => ({role: 'class', title: nameOf(node), line: lineOf(node)}));
  const inOrder = nodes.filter(isFunction).sort((a, b) => a.start - b.start);
  const functions = inOrder.map((node) => {
    const local = declaredIn(nodesIn([node.body], isFunction));
    for (const name of node.params.flatMap(namesInPattern)) local.set(name, true);
    // An inner function may be the one that it calls.
    for (const each of nodesIn([node.body], isFunction).filter(isFunction))
      local.delete(each.unitName);
    const unit = unitOf([node.body, ...node.params], node.unitName, local);
    if (node.expression) unit.flows.push(...flowsInto({name: node.unitName}, node.body));
    return {
      ...unit,
      role: node.parent.kind === 'constructor' ? 'constructor' : 'function',
      title: node.title || '',
      line: lineOf(node),
      parameters: parametersOf(node).map(({name}) => name),
    };
  });
  return [...statements, ...classes, ...functions].map((unit) => ({...unit, file}));
}

module.exports = {
  enclosing,
  isClass,
  isCollection,
  labelOf,
  nameFunctions,
  nameOf,
  ownerOf,
  parametersOf,
  spellingOf,
  unitOf,
  unitsOf,
};
