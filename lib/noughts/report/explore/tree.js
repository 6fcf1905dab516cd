// The variations that have been played from one start.
/* exported Variation, drawTree */
/* global make, refill */
'use strict';

class Variation {
  /**
   * @param {Variation|null} parent
   * @param {string} move
   */
  constructor(parent = null, move = '') {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
    /** @type {Variation[]} */
    this.children = [];
    /** @type {Variation|null} The child that redo goes to. */
    this.next = null;
    /** @type {Value|null} */
    this.value = null;
  }

  /**
   * It adds those that are new.
   * @param {string[]} moves
   */
  after(moves) {
    /** @type {Variation} */
    let node = this;
    for (const move of moves) {
      if (!node.children.some((each) => each.move === move))
        node.children.push(new Variation(node, move));
      node = node.next = node.children.filter((each) => each.move === move)[0];
    }
    return node;
  }

  /** @returns {string[]} */
  moves() {
    return this.parent ? [...this.parent.moves(), this.move] : [];
  }

  /** @returns {Variation[]} It, and all that redo would go to. */
  line() {
    return [this, ...(this.next ? this.next.line() : [])];
  }

  /** @returns {string[][]} The moves to each end. */
  ends() {
    return this.children.length ? this.children.flatMap((each) => each.ends()) : [this.moves()];
  }
}

/**
 * Other moves than the first follow it in brackets, as in a book of games.
 * @param {Variation} root
 * @param {Variation} current
 * @param {(node: Variation) => void} visit
 */
function drawTree(root, current, visit) {
  const button = (/** @type {Variation} */ node) => {
    const made = make(
        'button', {onclick: () => visit(node)},
        ...(node.parent ? [make('small', {}, `${node.ply}. `), node.move] : ['Start']));
    if (node === current) made.setAttribute('aria-current', 'step');
    return made;
  };
  /** @type {(node: Variation) => Node[]} */
  const following = ({children: [first, ...others]}) => {
    if (!first) return [];
    const asides =
        others.map((each) => make('div', {className: 'aside'}, button(each), ...following(each)));
    return [button(first), ...asides, ...following(first)];
  };
  refill('tree', [button(root), ...following(root)]);
}
