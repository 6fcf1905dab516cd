// The board to click through. It looks each board up in ReportData::values.
'use strict';
{
  const {rows, cols, layers, gravity, lines, flanks, values} =
      JSON.parse(document.getElementById('data').textContent);
  const RESULTS = {x: ['x', 'X wins'], o: ['o', 'O wins'], d: ['draw', 'draw']};
  const WAYS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};
  const explorer = document.getElementById('explorer');
  const [board, status, undo, restart] =
      ['.board', '[role=status]', '#undo', '#restart'].map((s) => explorer.querySelector(s));
  const buttons = [];
  const moves = [];
  let over = false;

  const letterAfter = (cells) =>
      values[cells.reduce((number, cell, ply) => number + (1 + ply % 2) * 3 ** cell, 0)];

  // Where a stone that is played at the cell comes to rest, if the cell is empty.
  const landing = (cell) => {
    if (moves.includes(cell)) return undefined;
    const column = [...Array(rows).keys()].map((row) => row * cols + cell % cols).reverse();
    return (gravity ? column : [cell]).find((each) => !moves.includes(each));
  };

  const nameOf = (cell) => {
    const [row, layer] = [Math.floor(cell / cols), Math.floor(cell / cols / rows)];
    if (gravity) return `Column ${cell % cols + 1}, row ${rows - row} from the bottom`;
    return layers > 1 ? `Layer ${layer + 1}, cell ${cell + 1}` : `Cell ${cell + 1}`;
  };

  const show = () => {
    const letter = letterAfter(moves);
    over = !(letter in RESULTS);
    const movers = moves.filter((_, ply) => (moves.length - ply) % 2 === 1).map((cell) => cell + 1);
    const own = (cell) => movers.includes(cell);
    const marked = lines.filter((line, i) => line.every(own) && !flanks[i].some(own)).flat();
    buttons.forEach((button, cell) => {
      const ply = moves.indexOf(cell);
      let [kind, text] = ['vacant', ''];
      if (ply >= 0) {
        [kind, text] = ply % 2 ? ['stone o', 'O'] : ['stone x', 'X'];
      } else if (!over && landing(cell) === cell) {
        [kind, text] = RESULTS[letterAfter([...moves, cell]).toLowerCase()];
      }
      const inLine = marked.includes(cell + 1);
      button.className = inLine ? `${kind} line` : kind;
      button.innerHTML = `<span>${text}</span>`;
      // A button that is really disabled would lose the keyboard's focus.
      button.setAttribute('aria-disabled', over || landing(cell) === undefined);
      button.setAttribute(
          'aria-label', `${nameOf(cell)}: ${text || 'empty'}${inLine ? ', in the line' : ''}`);
    });
    const result = letter.toLowerCase() === 'd' ? 'it is a draw' : RESULTS[letter.toLowerCase()][1];
    status.textContent = over ? `The game is over: ${result}.` :
                                `${'XO'[moves.length % 2]} to move. With perfect play, ${result}.`;
    if (moves.length === 0 && [undo, restart].includes(document.activeElement))
      board.querySelector('[tabindex="0"]').focus();
    undo.disabled = restart.disabled = moves.length === 0;
  };

  const onClick = (button, change) => button.addEventListener('click', (event) => {
    change(event);
    show();
  });

  if (values) {
    board.style.setProperty('--cols', cols);
    for (let cell = 0; cell < layers * rows * cols; ++cell) {
      if (layers > 1 && cell % (rows * cols) === 0) {
        board.insertAdjacentHTML(
            'beforeend', `<small class="layer">Layer ${cell / rows / cols + 1}</small>`);
      }
      const button = board.appendChild(document.createElement('button'));
      buttons.push(button);
      button.tabIndex = cell === 0 ? 0 : -1;
      // The second click of a double click would play for the other side.
      onClick(
          button,
          ({detail}) =>
              over || detail > 1 || landing(cell) === undefined || moves.push(landing(cell)));
      button.onfocus = () => buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1));
      button.onkeydown = (event) => {
        const way = WAYS[event.key];
        if (!way) return;
        event.preventDefault();
        const [row, col] = [Math.floor(cell / cols) + way[0], cell % cols + way[1]];
        if (row >= 0 && row < layers * rows && col >= 0 && col < cols)
          buttons[row * cols + col].focus();
      };
    }
    onClick(undo, () => moves.pop());
    onClick(restart, () => moves.splice(0));
    explorer.hidden = false;
    show();
  }
}
