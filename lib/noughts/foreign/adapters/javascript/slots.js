// Describes values as the Slot of conventions/facts.h, and finds the cells of a page.
'use strict';

const {spellingOf} = require('./outline');
const {isStandIn} = require('./outside');

const MOST_CELLS = 1000;

const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

// The items of a list, a list of lists, a list of elements or an object.
function flattened(grid) {
  const items = grid[Symbol.iterator] ? [...grid] : Object.values(grid);
  return items.flatMap((row) => (isList(row) ? [...row] : [row]));
}

function gridOf(value, page) {
  if (typeof value === 'string')
    return value.length >= 9 ? {form: 'text', dims: [value.length], cells: [...value]} : null;
  if (Object(value) !== value || isStandIn(value) || page.isElement(value)) return null;
  const list = isList(value) || (page.owns(value) && Boolean(value[Symbol.iterator]));
  const items = list ? [...value] : Object.values(value);
  if (items.length < 2 || items.length > MOST_CELLS || (!list && items.length < 9)) return null;
  if (!list)
    return {
      form: 'dict',
      dims: [items.length],
      cells: items,
      keys: Object.keys(value).map(spellingOf)
    };
  const texts = items.length < 9 && items.every((row) => typeof row === 'string' && row.length > 2);
  if ((texts || items.every(isList)) && items.every((row) => row.length === items[0].length))
    return {
      form: texts ? 'text' : 'list',
      dims: [items.length, items[0].length],
      cells: items.flatMap((row) => [...row])
    };
  return {form: 'list', dims: [items.length], cells: items};
}

// The parts of an element in which a checker that uses these names may look for a mark.
function fieldsOfElements(names) {
  const fields =
      ['textContent', 'value', 'classList', 'className'].filter((name) => names.has(name));
  const data = names.has('dataset') ?
      [...names].filter((name) => /mark|player|value|symbol|state|sign|owner|choice/i.test(name)) :
      [];
  return [...fields, ...data.map((name) => `dataset.${name}`)];
}

function readField(cell, field) {
  return field.split('.').reduce(
      (value, key) => (value === undefined || value === null ? value : value[key]), cell);
}

function writeField(cell, field, value) {
  if (field === 'classList') {
    if (value) cell.classList.add(value);
  } else if (field.startsWith('dataset.')) {
    if (value !== null && value !== undefined) cell.dataset[field.slice(8)] = value;
  } else {
    cell[field] = value;
  }
}

function slotsOfCells(name, grid, {names, page, privateFields}) {
  const {cells} = grid;
  const spelled = (values) =>
      (values.map(spellingOf).every(Boolean) ? values.map(spellingOf) : null);
  const slot = {...grid, kind: 'grid'};
  if (spelled(cells)) return [{...slot, name, cells: spelled(cells)}];
  const last = cells[cells.length - 1];
  const elements = cells.every((cell) => page.isElement(cell));
  if (!cells.every((cell) => Object(cell) === cell) || isStandIn(last)) return [];
  const hidden = privateFields(last).map((field) => field.name);
  const fields = elements ? fieldsOfElements(names) :
                            [...Object.keys(last), ...hidden].filter((key) => names.has(key));
  return fields.flatMap((field) => {
    const values = spelled(cells.map(
        (cell) =>
            (field[0] === '#' ? privateFields(cell).find((each) => each.name === field).get() :
                                readField(cell, field))));
    // A made-up page says nothing about how an empty cell looks.
    const unknown = elements && (!page.html || /^(class|dataset)/.test(field));
    return values || unknown ? [{
      ...slot,
      form: 'list',
      name: `${name}[].${field}`,
      cells: unknown ? [] : values,
      cell: elements ? 'text' : ''
    }] :
                               [];
  });
}

// The value as a Slot, or the fields of its cells as several.
function slotsOf(name, value, context) {
  const grid = gridOf(value, context.page);
  const slots = grid ? slotsOfCells(name, grid, context) : [];
  if (slots.length > 0) return slots;
  if (context.page.isElement(value))
    return [{
      name,
      kind: 'widget',
      field: fieldsOfElements(context.names)[0] || 'textContent',
      value: '\'\''
    }];
  if (value === undefined || value === null || (Array.isArray(value) && value.flat().length === 0))
    return [{name, kind: 'unset', value: value === null ? 'None' : ''}];
  const kind = {boolean: 'bool', number: 'int', string: 'text'}[typeof value] || 'object';
  return [{name, kind, value: spellingOf(value)}];
}

// The cells that a checker looks up in the page as it runs. `call` calls it, with any outcome.
function slotsOfQueries(context, call) {
  const {page} = context;
  page.queries = new Map();
  // It stops at the first line that it finds, so no one board shows all its queries.
  for (let round = 0, seed = 1; round < 40; ++round) {
    const elements = [...page.queries.values()].filter(({many}) => !many).map(({found}) => found);
    const values = elements.map((element) => element.value);
    for (const element of elements) {
      seed = (seed * 75) % 65537;
      element.value = ['X', 'O', 'x', 'o'][(seed >> 3) % 2 + (round % 2) * 2];
      if (element.children.length === 0) element.textContent = element.value;
    }
    call();
    elements.forEach((element, i) => (element.value = values[i]));
  }
  const queries = [...page.queries.values()];
  page.queries = null;
  const quoted = (text) => (/['\\]/.test(text) ? JSON.stringify(text) : `'${text}'`);
  const grids = queries.filter(({many}) => many)
                    .map(({method, text, found}) => [`document.${method}(${quoted(text)})`, found]);
  const kindOf = ({method, text}) => method + text.replace(/\d+/g, '0');
  const singles = queries.filter(({many}) => !many)
                      .sort((a, b) => a.text.localeCompare(b.text, 'en', {numeric: true}));
  for (const kind of new Set(singles.map(kindOf))) {
    const alike = singles.filter((query) => kindOf(query) === kind);
    const texts = alike.map(({text}) => quoted(text)).join(',');
    grids.push(
        [`[${texts}].map(q => document.${alike[0].method}(q))`, alike.map(({found}) => found)]);
  }
  return grids.flatMap(([name, value]) => slotsOf(name, value, context))
      .filter(({kind}) => kind === 'grid');
}

module.exports = {
  flattened,
  isList,
  slotsOf,
  slotsOfQueries,
  writeField
};
