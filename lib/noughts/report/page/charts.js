// Draws the charts, at the width that each has. A series is a list of [ply, height, text].
'use strict';
{
  const {charts, totals} = JSON.parse(document.getElementById('data').textContent);
  const NAMES = {open: 'in progress', x: 'X wins', o: 'O wins', draw: 'draw'};
  const SHAPES = {
    open: 'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
    x: 'm-3.5-3.5l7 7m0-7l-7 7',
    o: 'm-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0',
    draw: 'm-4-4h8v8h-8z',
  };
  const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [280, 30, 42, 48, 6];
  const WIDEST_LINEAR_RANGE = 5000;

  const marker = (kind, x, y) => `<path class="marker ${kind}" d="M${x} ${y}${SHAPES[kind]}"/>`;
  const key = (kind) => `<svg viewBox="-7 -7 14 14">${marker(kind, 0, 0)}</svg>${NAMES[kind]}`;
  const label = (x, y, anchor, text) =>
      `<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`;
  const pointsOf = (id) => Object.values(charts[id]).flat();

  // Ticks as [share of the height, text], and the function from a height to its share.
  const scaleOf = (heights, unit) => {
    const most = Math.max(...heights);
    const ticks = [];
    if (!unit && most / Math.min(...heights) > WIDEST_LINEAR_RANGE) {
      const step = Math.ceil(Math.log10(most) / 7);
      const top = Math.ceil(Math.log10(most) / step) * step;
      for (let power = 0; power <= top; power += step) {
        const raised = `10<tspan dy="-5" font-size="9">${power}</tspan>`;
        ticks.push([power / top, power < 4 ? (10 ** power).toLocaleString('en') : raised]);
      }
      return {ticks, log: true, share: (height) => Math.log10(height) / top};
    }
    const power = Math.max(1, 10 ** Math.floor(Math.log10(most / 6)));
    const step = [1, 2, 5, 10].map((times) => times * power).find((each) => most / each <= 6);
    const top = Math.ceil(most / step) * step;
    const notation = top < 1e4 ? 'standard' : top < 1e15 ? 'compact' : 'scientific';
    for (let at = 0; at <= top; at += step) {
      ticks.push([at / top, at.toLocaleString('en', {notation}) + unit]);
    }
    return {ticks, log: false, share: (height) => height / top};
  };

  const hideTip = (figure) => {
    figure.querySelector('.tip').hidden = true;
    figure.querySelector('.focus').removeAttribute('width');
  };

  const draw = (id, {across, up, unit = '', columns = false, scaledLike = [id]}) => {
    const figure = document.getElementById(id);
    const series = Object.entries(charts[id]);
    if (series.length === 0) return;
    const plies = pointsOf(id).map(([ply]) => ply);
    const [first, last] = [Math.min(...plies), Math.max(...plies)];
    const scale = scaleOf(scaledLike.flatMap(pointsOf).map((point) => Number(point[1])), unit);
    const width = figure.clientWidth;
    const slot = (width - LEFT - RIGHT) / (last - first + 1);
    const x = (ply) => LEFT + (ply - first + 0.5) * slot;
    const y = (share) => TOP + (1 - share) * (HEIGHT - TOP - BOTTOM);

    const title = up + (scale.log ? ' (log scale)' : '');
    const parts =
        [label(0, 12, 'start', title), label(LEFT / 2 + width / 2, HEIGHT - 6, 'middle', across)];
    for (const [share, text] of scale.ticks) {
      parts.push(`<path class="grid" d="M${LEFT} ${y(share)}H${width - RIGHT}"/>`);
      parts.push(label(LEFT - 7, y(share) + 4, 'end', text));
    }
    const every = [1, 2, 5].find((each) => each * slot > 22) || 10;
    for (let ply = Math.ceil(first / every) * every; ply <= last; ply += every) {
      parts.push(label(x(ply), y(0) + 18, 'middle', ply));
    }
    for (const [kind, points] of series) {
      const places = points.map(([ply, height]) => {
        // A full board can be a win or a draw, and their columns then share its place.
        const here = series.filter(([, other]) => other.some(([at]) => at === ply));
        const count = columns ? here.length : 1;
        const size = Math.min(0.8 * slot, 56) / count;
        const order = columns ? here.findIndex(([other]) => other === kind) : 0;
        return [x(ply) + (order - (count - 1) / 2) * size, y(scale.share(Number(height))), size];
      });
      if (!columns) {
        const line = places.map(([left, top]) => `${left},${top}`).join(' ');
        parts.push(`<polyline class="trace ${kind}" points="${line}"/>`);
      }
      for (const [left, top, size] of places) {
        const column = `M${left - size / 2} ${y(0)}V${top}h${size}V${y(0)}`;
        if (columns) parts.push(`<path class="column ${kind}" d="${column}"/>`);
        parts.push(marker(kind, left, top));
      }
    }

    const heading = figure.firstElementChild;
    const focused = figure.contains(document.activeElement);
    const kept = focused && !figure.querySelector('.tip').hidden && figure.dataset.ply;
    figure.innerHTML = `${heading.outerHTML}
        <div class="legend">${series.map(([kind]) => `<span>${key(kind)}</span>`).join('')}</div>
        <svg class="chart" viewBox="0 0 ${width} ${HEIGHT}" role="img" tabindex="0"
             aria-label="${heading.textContent}: ${title} by ${across}">
          <rect class="focus" y="${TOP}" height="${y(0) - TOP}"/>${parts.join('')}</svg>
        <div class="tip" role="tooltip" hidden></div>`;

    const [chart, focus, tip] = ['.chart', '.focus', '.tip'].map((s) => figure.querySelector(s));
    let shown = first - 1;
    const show = (ply) => {
      shown = Math.max(first, Math.min(last, ply));
      const lines = series.flatMap(
          ([kind, points]) =>
              points.filter(([at]) => at === shown)
                  .map(([, , text]) => `<br>${key(kind)} <b>${text.replace('<', '&lt;')}</b>`));
      figure.dataset.ply = shown;
      lines.push(`<br>all <b>${totals[id][shown].replace('<', '&lt;')}</b>`);
      tip.innerHTML = `${across}: ${shown}${lines.join('')}`;
      tip.hidden = false;
      tip.style.left = 0;
      const left = Math.min(x(shown) - tip.offsetWidth / 2, width - tip.offsetWidth);
      tip.style.cssText = `left:${Math.max(0, left)}px;bottom:${HEIGHT - TOP}px`;
      tip.style.bottom = `${HEIGHT - TOP + Math.min(0, tip.getBoundingClientRect().top - 4)}px`;
      focus.setAttribute('x', x(shown) - slot / 2);
      focus.setAttribute('width', slot);
    };
    chart.onpointermove = chart.onpointerdown = (event) => {
      show(first + Math.floor((event.clientX - chart.getBoundingClientRect().left - LEFT) / slot));
    };
    chart.onkeydown = (event) => {
      const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
      if (!step) return;
      event.preventDefault();
      show(shown + step);
    };
    chart.onpointerleave = chart.onblur = (event) =>
        event.pointerType === 'touch' || hideTip(figure);
    if (focused) chart.focus({preventScroll: true});
    if (kept) show(Number(kept));
  };

  const drawAll = () => {
    const byPly = {across: 'ply', up: 'positions', scaledLike: ['positions', 'canonical']};
    draw('positions', byPly);
    draw('canonical', byPly);
    draw('games', {across: 'moves', up: 'games', columns: true});
    draw('random', {across: 'moves', up: 'chance', unit: '%', columns: true});
    draw('distances', {across: 'moves', up: 'positions', columns: true});
  };
  drawAll();
  // A browser counts its pages before it prints, so a chart that changed then would push the end
  // off.
  addEventListener('resize', () => matchMedia('print').matches || drawAll());
  addEventListener('keydown', ({key}) => {
    if (key === 'Escape')
      document.querySelectorAll('.tip').forEach((tip) => hideTip(tip.parentNode));
  });
}
