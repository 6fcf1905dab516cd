// The board to click through. It holds no rules: it looks each board up in Portrait::values.
'use strict';
{
  const {rows, cols, values} = JSON.parse(document.getElementById('data').textContent);
  const RESULTS = {x: ['x', 'X wins'], o: ['o', 'O wins'], d: ['draw', 'draw']};
  const explorer = document.getElementById('explorer');
  const [board, status, undo, restart] =
      ['.board', '[role=status]', '#undo', '#restart'].map((s) => explorer.querySelector(s));
  const moves = [];

  const letterAfter = (cells) =>
      values[cells.reduce((number, cell, ply) => number + (1 + ply % 2) * 3 ** cell, 0)];

  const show = () => {
    const letter = letterAfter(moves);
    const over = !(letter in RESULTS);
    [...board.children].forEach((button, cell) => {
      const ply = moves.indexOf(cell);
      let [kind, text] = ['', ''];
      if (ply >= 0) {
        [kind, text] = ply % 2 ? ['stone o', 'O'] : ['stone x', 'X'];
      } else if (!over) {
        [kind, text] = RESULTS[letterAfter([...moves, cell]).toLowerCase()];
      }
      button.className = kind;
      button.textContent = text;
      button.disabled = ply >= 0 || over;
      button.setAttribute('aria-label', `Cell ${cell + 1}: ${text || 'empty'}`);
    });
    const result = letter.toLowerCase() === 'd' ? 'it is a draw' : RESULTS[letter.toLowerCase()][1];
    status.textContent = over ? `The game is over: ${result}.` :
                                `${'XO'[moves.length % 2]} to move. With perfect play, ${result}.`;
    undo.disabled = restart.disabled = moves.length === 0;
  };

  const onClick = (button, change) => button.addEventListener('click', () => {
    change();
    show();
  });

  if (values) {
    board.style.setProperty('--cols', cols);
    for (let cell = 0; cell < rows * cols; ++cell) {
      onClick(board.appendChild(document.createElement('button')), () => moves.push(cell));
    }
    onClick(undo, () => moves.pop());
    onClick(restart, () => moves.splice(0));
    explorer.hidden = false;
    show();
  }
}
