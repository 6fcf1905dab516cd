// The value after each move of a line, and the moves that changed it.
/* exported drawReview, settleLine */
/* global ask, counted, kindOf, make, refill, say */
'use strict';

/**
 * It starts at the end, where a search is quickest and helps the earlier ones. Each round gives the
 * positions that are left more time.
 * @param {Variation[]} line
 * @param {(node: Variation) => Params} paramsOf
 * @param {number} seconds The most for each position.
 * @param {AbortSignal} signal
 * @param {() => void} changed
 */
async function settleLine(line, paramsOf, seconds, signal, changed) {
  for (let spent = 0, turn = 0.02; spent < seconds; spent += turn, turn = Math.min(0.5, 5 * turn)) {
    for (const node of line.filter((each) => !each.value).reverse()) {
      const params = Object.assign(paramsOf(node), {'time-limit': `${turn}`});
      node.value = (await ask('value', params, {signal})).value || node.value;
      changed();
    }
  }
}

/**
 * @param {Variation[]} line From the start.
 * @param {Variation} current
 * @param {string} first The side that makes its first move.
 * @param {boolean} working
 * @param {(node: Variation) => void} visit
 */
function drawReview(line, current, first, working, visit) {
  const moverOf = (/** @type {Variation} */ node) =>
      (node.ply % 2 === 1) === (first === 'X') ? 'X' : 'O';
  const isMistake = (/** @type {Variation} */ {parent, value}) =>
      parent !== null && parent.value !== null && value !== null && parent.value !== value;
  // A mistake is shown by the position before it, with the moves that would have kept the value.
  const show = (/** @type {Variation} */ node) => () =>
      visit(node.parent && isMistake(node) ? node.parent : node);

  refill('strip', line.map((node) => {
    const name = node.parent ? `Move ${node.ply}, ${moverOf(node)} at ${node.move}` : 'The start';
    const title = `${name}: ${node.value || 'not known'}${isMistake(node) ? ', a mistake' : ''}`;
    const sign = node.value === null ? '?' : node.value === 'draw' ? '=' : node.value[0];
    const button = make(
        'button', {className: kindOf(node.value), title, onclick: show(node)}, make('b', {}, sign),
        make('small', {}, isMistake(node) ? '!' : `${node.ply}`));
    button.classList.toggle('mistake', isMistake(node));
    button.setAttribute('aria-label', title);
    if (node === current) button.setAttribute('aria-current', 'step');
    return button;
  }));

  const mistakes = line.filter(isMistake);
  refill('mistakes', mistakes.map((node) => {
    const worth = (/** @type {Value|null} */ value) => value === 'draw' ? 'a draw' :
        value === `${moverOf(node)} wins` ? 'a win' :
                                            'a loss';
    const last = line.slice(node.ply).every((each) => each.value === node.value);
    const text = `Move ${node.ply}: ${moverOf(node)} at ${node.move} turned ` +
        `${worth(line[node.ply - 1].value)} into ${worth(node.value)}.`;
    return make(
        'li', {}, make('button', {onclick: show(node)}, text),
        last ? ' The game was thrown away here.' : '');
  }));

  const open = line.filter((node) => !node.value).length;
  const clean = mistakes.length === 0 && line.length > 1 ? 'No move changes the value.' : '';
  say('review-state',
      open === 0 ? clean :
                   `${counted(open, 'position')} not settled${
                       working ? '; searching.' : ', and a mistake may lie there.'}`);
}
