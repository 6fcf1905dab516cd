// The position as a picture, as text and as a command.
/* exported drawTakeAway */
/* global byId, say */
'use strict';

/**
 * It stands alone, in black on white. It holds no text of the user's.
 * @param {View} view
 */
function svgOf(view) {
  const {rows, cols, layers, gravity, places} = view.game;
  const [side, margin] = [40, 24];
  /** @type {string[]} */
  const parts = [];
  /** @type {(x: number, y: number, text: string|number) => void} */
  const label = (x, y, text) => {
    parts.push(`<text x="${x}" y="${y + 4}" fill="#555" stroke="none">${text}</text>`);
  };
  view.stones.forEach((stone, cell) => {
    const [layer, row, col] =
        [Math.floor(cell / cols / rows), Math.floor(cell / cols) % rows, cell % cols];
    const x = margin + layer * (cols * side + margin) + (col + 0.5) * side;
    const y = margin + (row + 0.5) * side;
    const marked = view.line.includes(cell + 1);
    const pen = `stroke-width="${marked ? 7 : 3}"`;
    parts.push(
        `<rect x="${x - side / 2}" y="${y - side / 2}" width="${side}" height="${side}" ` +
        `fill="${marked ? '#ffe9a8' : 'none'}" stroke="#888"/>`);
    if (stone === 'X')
      parts.push(`<path d="M${x - 11} ${y - 11}l22 22m0 -22l-22 22" stroke="#0b66b3" ${pen}/>`);
    if (stone === 'O') parts.push(`<circle cx="${x}" cy="${y}" r="12" stroke="#c45500" ${pen}/>`);
    if (places && col === 0) label(margin / 2, y, rows - row);
    if ((places || gravity) && row === rows - 1)
      label(x, y + (side + margin) / 2, gravity ? col + 1 : String.fromCharCode(97 + col));
    if (layers > 1 && row === 0 && col === 0)
      label(x + (cols - 1) * side / 2, margin / 2, `Layer ${layer + 1}`);
  });
  const [width, height] = [margin + layers * (cols * side + margin), rows * side + 2 * margin];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ` +
      `viewBox="0 0 ${width} ${height}" fill="none" text-anchor="middle" font-size="12" ` +
      `font-family="sans-serif">\n<rect width="100%" height="100%" fill="#fff"/>\n` +
      `${parts.join('\n')}\n</svg>\n`;
}

/** @param {View} view */
function drawTakeAway(view) {
  say('text', view.text);
  say('command', view.command);
  byId('svg').setAttribute('href', `data:image/svg+xml,${encodeURIComponent(svgOf(view))}`);
}
