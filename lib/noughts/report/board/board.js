// A board of buttons, for the report and the explorer. It knows no rules.
/* exported BoardView */
'use strict';

/**
 * @typedef {object} BoardShape
 * @property {number} rows Of one layer.
 * @property {number} cols
 * @property {number} layers
 * @property {boolean} gravity
 * @property {boolean} [places] Whether cells are named as h8.
 */

/**
 * @typedef {object} CellLook
 * @property {string} kind Its CSS classes.
 * @property {string} text
 * @property {string} [note] A smaller text.
 * @property {string} label What a screen reader says after its name.
 * @property {boolean} playable
 */

class BoardView {
  /**
   * Cells count from 0. With `axes`, it labels the columns, and the rows of a board with places.
   * @param {Element} parent
   * @param {BoardShape} shape
   * @param {(cell: number, event: MouseEvent) => void} choose
   * @param {boolean} axes
   */
  constructor(parent, shape, choose, axes) {
    const {rows, cols, layers, gravity, places} = shape;
    this.shape = shape;
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    parent.textContent = '';
    for (let layer = 0; layer < layers; ++layer) {
      const board = parent.appendChild(document.createElement('div'));
      const label = (/** @type {string} */ kind, /** @type {string|number} */ text) => {
        const small = board.appendChild(document.createElement('small'));
        small.className = kind;
        small.textContent = `${text}`;
        small.setAttribute('aria-hidden', 'true');
      };
      board.className = 'board';
      board.style.setProperty('--cols', `${cols + (axes && places ? 1 : 0)}`);
      if (layers > 1) label('layer', `Layer ${layer + 1}`);
      for (let cell = 0; cell < rows * cols; ++cell) {
        if (axes && places && cell % cols === 0) label('axis', rows - cell / cols);
        board.append(this.addButton(choose));
      }
      if (axes && places) label('axis', '');
      for (let col = 0; axes && (places || gravity) && col < cols; ++col)
        label('axis', gravity ? col + 1 : String.fromCharCode(97 + col));
    }
  }

  /** @param {(cell: number, event: MouseEvent) => void} choose */
  addButton(choose) {
    const cell = this.buttons.length;
    const button = document.createElement('button');
    this.buttons.push(button);
    button.tabIndex = cell === 0 ? 0 : -1;
    button.onclick = (event) => {
      if (button.getAttribute('aria-disabled') !== 'true') choose(cell, event);
    };
    button.onfocus = () =>
        this.buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1));
    button.onkeydown = (event) => this.step(cell, event);
    return button;
  }

  /**
   * @param {number} cell
   * @param {KeyboardEvent} event
   */
  step(cell, event) {
    /** @type {Record<string, number[]>} */
    const ways = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};
    const way = ways[event.key];
    if (!way || event.altKey) return;
    event.preventDefault();
    const {rows, cols, layers} = this.shape;
    let [row, col] = [Math.floor(cell / cols) + way[0], cell % cols + way[1]];
    // The layers stand side by side.
    if (col < 0 || col >= cols) [row, col] = [row + way[1] * rows, col - way[1] * cols];
    if (row >= 0 && row < layers * rows) this.buttons[row * cols + col].focus();
  }

  focus() {
    this.buttons.filter((button) => button.tabIndex === 0)[0].focus();
  }

  /** @param {number} cell */
  nameOf(cell) {
    const {rows, cols, layers, gravity, places} = this.shape;
    const [row, layer] = [Math.floor(cell / cols), Math.floor(cell / cols / rows)];
    if (gravity) return `Column ${cell % cols + 1}, row ${rows - row} from the bottom`;
    if (places) return `${String.fromCharCode(97 + cell % cols)}${rows - row}`;
    return layers > 1 ? `Layer ${layer + 1}, cell ${cell + 1}` : `Cell ${cell + 1}`;
  }

  /** @param {(cell: number) => CellLook} lookOf */
  draw(lookOf) {
    this.buttons.forEach((button, cell) => {
      const {kind, text, note, label, playable} = lookOf(cell);
      const span = button.firstElementChild || button.appendChild(document.createElement('span'));
      button.className = kind;
      span.textContent = text;
      button.dataset.note = note || '';
      // A button that is really disabled would lose the keyboard's focus.
      button.setAttribute('aria-disabled', `${!playable}`);
      button.setAttribute('aria-label', `${this.nameOf(cell)}: ${label}`);
    });
  }
}
