// The page's state, and what changes it.
/* global BoardView, Variation, addressOf, ask, byId, counted, drawPosition, drawReview, drawStones,
   drawTakeAway, drawTree, field, fillGameForm, make, refill, resultOf, say, settleLine, showError,
   startFileForm, startGameForm */
'use strict';

class Explorer {
  /**
   * @param {Start} start
   * @param {View} view
   */
  constructor(start, view) {
    this.start = start;
    this.view = view;
    this.board = this.newBoard();
    /** @type {Params} The rules and the first board. */
    this.base = {};
    this.baseKey = '';
    this.root = new Variation();
    this.node = this.root;
    /** @type {Values|null} */
    this.values = null;
    /** @type {string[]|null} The stones, while a board is being set up. */
    this.setUp = null;
    this.actions = Promise.resolve();
    this.stay = new AbortController();  // It ends when the page leaves the position.
    /** @type {AbortController|null} */
    this.reviewing = null;
  }

  newBoard() {
    const {game} = this.view;
    const large = game.places && game.rows * game.cols > 49;
    byId('boards').className = `boards ${game.gravity ? 'frame' : large ? 'wood' : 'plain'}`;
    byId('boards').style.setProperty(
        '--shape', `${(game.cols + (game.places ? 1 : 0)) / (game.rows + 1)}`);
    byId('boards').classList.toggle('layered', game.layers > 1);
    document.title = `${game.title} · Noughts`;
    say('title', game.title);
    say('rules', game.rules);
    fillGameForm(game);
    return new BoardView(byId('boards'), game, (cell) => this.act(() => this.choose(cell)), true);
  }

  /**
   * Actions run in turn, so that a quick second click is about the position after the first. None
   * of them waits for a search.
   * @param {() => Promise<void>|void} action
   */
  act(action) {
    const run = () => {
      say('problem', '');
      return action();
    };
    this.actions = this.actions.then(run).catch(showError);
  }

  /** @param {Variation} node */
  paramsOf(node) {
    return Object.assign({}, this.base, {moves: node.moves().join(',')});
  }

  /** @param {string|null} side */
  playerOf(side) {
    return side ? field(`player-${side.toLowerCase()}`).value : 'human';
  }

  /**
   * @param {Params} params
   * @param {{reply?: boolean, replace?: boolean}} options With `reply`, the computer may move. With
   *     `replace`, the browser's history gets no new entry.
   */
  async open(params, {reply = false, replace = false} = {}) {
    const provers = ['X', 'O'].filter((side) => this.playerOf(side) === 'proof');
    const view = await ask(
        'position', Object.assign(provers.length === 1 ? {prover: provers[0]} : {}, params));
    this.stay.abort();
    this.stay = new AbortController();
    const sameGame = JSON.stringify(view.game) === JSON.stringify(this.view.game);
    this.view = view;
    if (!sameGame) this.board = this.newBoard();
    this.values = this.setUp = null;
    this.place(view);
    const address = addressOf('/', view.parameters);
    const same = address === location.pathname + location.search;
    history[replace || same ? 'replaceState' : 'pushState'](null, '', address);
    drawTakeAway(view);
    refill('best-line', []);
    this.draw();
    const byComputer = reply && this.playerOf(view.to_move) !== 'human';
    (byComputer ? this.reply(this.stay.signal) : this.follow(this.stay.signal)).catch(showError);
  }

  /**
   * Finds its place in the tree. The tab keeps the variations of each start, for Back and reload.
   * @param {View} view
   */
  place(view) {
    const base = Object.assign({}, view.parameters);
    delete base.moves;
    const key = JSON.stringify([view.game.parameters, base]);
    if (key !== this.baseKey) {
      this.stopReview();
      [this.base, this.baseKey, this.root] = [base, key, new Variation()];
      for (const moves of JSON.parse(sessionStorage.getItem(key) || '[]')) this.root.after(moves);
    }
    this.node = this.root.after(view.played.map((cell) => view.game.names[cell - 1]));
    const ends = [...this.root.ends(), this.root.line().slice(1).map((node) => node.move)];
    sessionStorage.setItem(key, JSON.stringify(ends));
  }

  draw() {
    const visit = (/** @type {Variation} */ node) => this.act(() => this.open(this.paramsOf(node)));
    const shown = field('show-values').checked;
    if (this.setUp) {
      drawStones(this.board, this.setUp);
    } else {
      drawPosition(this.board, this.view, shown ? this.values : null);
    }
    byId('set-up-form').hidden = !this.setUp;
    byId('legend').hidden = byId('chart').hidden = !shown;
    drawTree(this.root, this.node, visit);
    drawReview(this.root.line(), this.node, this.view.first, this.reviewing !== null, visit);
    for (const id of ['first', 'undo'])
      byId(id).setAttribute('aria-disabled', `${!this.node.parent}`);
    byId('redo').setAttribute('aria-disabled', `${!this.node.next}`);
  }

  /**
   * Each question gets a moment of search, so the search ends when the asking does.
   * @param {AbortSignal} signal
   */
  async follow(signal) {
    const {node} = this;
    const roundsBeforeLine = 10;
    for (let round = 0, done = !field('show-values').checked, lined = false; !done; ++round) {
      const values = await ask('values', this.paramsOf(node), {signal});
      this.values = values;
      node.value = values.value || node.value;
      done = values.done;
      this.draw();
      if (!values.value || !(done || (!lined && round >= roundsBeforeLine))) continue;
      lined = true;
      this.drawLine(node, await ask('line', this.paramsOf(node), {signal}));
    }
  }

  /**
   * @param {Variation} node
   * @param {Answers['line']} line
   */
  drawLine(node, {best_line: cells, ends}) {
    const moves = cells.map((cell) => this.view.game.names[cell - 1]);
    const buttons = moves.map(
        (move, i) => make(
            'button',
            {onclick: () => this.act(() => this.play(node, moves.slice(0, i + 1), false))}, move));
    refill(
        'best-line',
        moves.length > 0 ? ['A line of best play: ', ...buttons, ends ? '' : ' and on'] : []);
  }

  /** @param {AbortSignal} signal */
  async reply(signal) {
    const {node, view} = this;
    const player = this.playerOf(view.to_move);
    let cell = player === 'proof' && view.proof && view.proof.move;
    // A leaf of the proof is there to be looked at.
    if (player === 'proof' && view.proof && view.proof.pairs) return this.follow(signal);
    if (!cell) {
      say('advice', `${view.to_move} is thinking.`);
      const params =
          Object.assign(this.paramsOf(node), {player: player === 'proof' ? 'perfect' : player});
      cell = (await ask('move', params, {signal})).cell;
    }
    const move = view.game.names[cell - 1];
    this.act(() => signal.aborted ? undefined : this.play(node, [move], true));
  }

  /**
   * @param {Variation} node
   * @param {string[]} moves
   * @param {boolean} reply
   */
  play(node, moves, reply) {
    return this.open(
        Object.assign({}, this.base, {moves: [...node.moves(), ...moves].join(',')}), {reply});
  }

  /** @param {number} cell From 0. */
  async choose(cell) {
    const move = this.view.choices[cell];
    if (this.setUp) {
      const stone = field('stone').value;
      this.setUp[cell] = this.setUp[cell] === stone ? '' : stone;
      this.draw();
    } else if (move !== null) {
      await this.play(this.node, [move], true);
    }
  }

  // Against the computer, it goes back to a turn of the person's.
  async undo() {
    let {parent} = this.node;
    const mover = (this.node.ply % 2 === 1) === (this.view.first === 'X') ? 'X' : 'O';
    const other = mover === 'X' ? 'O' : 'X';
    if (parent && this.playerOf(mover) !== 'human' && this.playerOf(other) === 'human')
      parent = parent.parent || parent;
    if (parent) await this.open(this.paramsOf(parent));
  }

  async redo() {
    if (this.node.next) await this.open(this.paramsOf(this.node.next));
  }

  stopReview() {
    if (this.reviewing) this.reviewing.abort();
    this.reviewing = null;
  }

  review() {
    this.stopReview();
    const own = this.reviewing = new AbortController();
    const settled = settleLine(
        this.root.line(), (node) => this.paramsOf(node), this.start.seconds, own.signal,
        () => this.draw());
    settled.catch(showError).then(() => {
      if (this.reviewing === own) this.reviewing = null;
      this.draw();
    });
  }

  /** @param {Params} params */
  async openAndReview(params) {
    field('show-values').checked = true;
    await this.open(params);
    this.node.next = null;
    this.review();
  }

  beginSetUp() {
    this.stay.abort();
    this.setUp = [...this.view.stones];
    field('mover').value = this.view.to_move || 'X';
    this.draw();
    this.board.focus();
  }

  async endSetUp() {
    const {rows, cols} = this.view.game;
    const breakAt = (/** @type {number} */ cell) => cell % cols > 0 ? '' :
        cell % (rows * cols) > 0                                    ? '/' :
                                                                      '//';
    const board =
        (this.setUp || []).map((stone, cell) => breakAt(cell) + (stone || '.')).join('').slice(2);
    await this.open(Object.assign({}, this.base, {board, 'to-move': field('mover').value}));
  }
}

function paramsOfAddress() {
  /** @type {Params} */
  const params = {};
  new URLSearchParams(location.search).forEach((value, name) => (params[name] = value));
  delete params.token;
  return params;
}

/** @param {Explorer} page */
function connect(page) {
  const again = (reply = false) => page.open(page.paramsOf(page.node), {reply});
  /** @type {Record<string, () => Promise<void>|void>} */
  const clicks = {
    'first': () => page.open(page.paramsOf(page.root)),
    'undo': () => page.undo(),
    'redo': () => page.redo(),
    'review': () => {
      field('show-values').checked = true;
      page.review();
      return again();
    },
    'set-up': () => page.beginSetUp(),
    'clear': () => {
      if (page.setUp) page.setUp.fill('');
      page.draw();
    },
    'set-up-done': () => page.endSetUp(),
    'set-up-cancel': () => again(),
  };
  for (const id in clicks) byId(id).onclick = () => page.act(clicks[id]);
  for (const id of ['player-x', 'player-o']) byId(id).onchange = () => page.act(() => again(true));
  byId('show-values').onchange = () => page.act(again);
  document.onkeydown = ({key, target, ctrlKey, altKey, metaKey}) => {
    const typing = target instanceof Element && target.matches('input, textarea, select');
    const id = {u: 'undo', r: 'redo', s: 'first'}[key];
    if (id && !typing && !ctrlKey && !altKey && !metaKey) page.act(clicks[id]);
  };
  window.onpopstate = () => page.act(() => page.open(paramsOfAddress(), {replace: true}));
  startGameForm(page.start, (params) => page.act(() => page.open(params, {reply: true})));
  startFileForm(
      page.start, () => page.paramsOf(page.root), (action) => page.act(action),
      (params) => page.openAndReview(params));
}

/**
 * @param {Explorer} page
 * @param {NonNullable<Start['proof']>} proof
 */
function offerProof(page, {value, steps, parameters}) {
  byId('proof').hidden = false;
  say('proof-claim',
      `The proof has ${counted(steps, 'step')}, and has been checked: ${resultOf(value)}.`);
  const provers = ['X', 'O'].filter((side) => value === 'draw' || value[0] === side);
  for (const side of provers)
    byId(`player-${side.toLowerCase()}`).append(make('option', {value: 'proof'}, 'the proof'));
  refill('walks', provers.map((prover) => {
    const walk = () => {
      for (const side of 'XO')
        field(`player-${side.toLowerCase()}`).value = side === prover ? 'proof' : 'human';
      field('show-values').checked = false;
      return page.open(parameters, {reply: true});
    };
    return make(
        'button', {onclick: () => page.act(walk)}, `Play ${prover === 'X' ? 'O' : 'X'} against it`);
  }));
}

async function begin() {
  const start = await ask('start', {});
  const page = new Explorer(start, await ask('position', {}));
  connect(page);
  if (start.proof) offerProof(page, start.proof);
  const params = paramsOfAddress();
  page.act(async () => {
    try {
      await page.open(params, {replace: true});
    } catch (error) {
      await page.open({}, {replace: true});
      throw error;
    }
    if (start.file && Object.keys(params).length === 0) page.review();
  });
}

begin().catch(showError);
