// The forms that choose a game, and that bring in games to review.
/* exported startGameForm, fillGameForm, startFileForm */
/* global ask, byId, counted, field, make, refill, say */
'use strict';

/**
 * @param {Start} start
 * @param {(params: Params) => void} open
 */
function startGameForm(start, open) {
  refill(
      'named',
      start.names.map(
          (name) => make('button', {type: 'button', onclick: () => open({game: name})}, name)));
  refill(
      'flags',
      start.flags.map(
          ({name, label, help}) => make(
              'label', {title: help}, make('input', {type: 'checkbox', name, value: '1'}),
              ` ${label}`)));
  const form = /** @type {HTMLFormElement} */ (byId('rules-form'));
  form.onsubmit = (event) => {
    event.preventDefault();
    /** @type {Params} */
    const params = {size: '3'};
    new FormData(form).forEach((value, name) => {
      if (`${value}`.trim()) params[name] = `${value}`.trim();
    });
    open(params);
  };
  // A shape and a length are two ways to say what wins.
  field('shape').oninput = () => (field('k').value = '');
  field('k').oninput = () => (field('shape').value = '');
}

/** @param {Game} game */
function fillGameForm({parameters}) {
  byId('rules-form').querySelectorAll('input').forEach((input) => {
    if (input.type === 'checkbox') {
      input.checked = input.name in parameters;
    } else {
      input.value = parameters[input.name] || '';
    }
  });
}

/**
 * @param {Start} start
 * @param {() => Params} current Of the position at hand, whose rules a file is taken to have.
 * @param {(action: () => Promise<void>) => void} act
 * @param {(params: Params) => Promise<void>} review
 */
function startFileForm(start, current, act, review) {
  const list = (/** @type {GameFile} */ {games, reading}) => {
    const faulty = games.filter((game) => game.problem).length;
    const summary =
        `${counted(games.length, 'game')}${faulty ? `, ${faulty} with a problem` : ''}. ` +
        `Read as ${reading}.`;
    refill('games', games.map(({line, label, problem}, i) => make('option', {value: `${i}`}, [
                                `Line ${line}`, label.slice(0, 200), problem
                              ].filter((part) => part).join(' · '))));
    field('games').value = '0';
    byId('games-label').hidden = false;
    const describe = () => {
      const game = games[Number(field('games').value)];
      say('file-state',
          game && game.problem ? `${summary} Line ${game.line}: ${game.problem}.` : summary);
      return game;
    };
    const choose = async () => {
      const game = describe();
      if (game && game.parameters) await review(game.parameters);
    };
    field('games').onchange = () => act(choose);
    describe();
    return choose;
  };
  const read = (/** @type {Blob} */ blob) => act(async () => {
    if (blob.size > start.most_bytes)
      throw new Error(`a file may have at most ${counted(start.most_bytes, 'byte')}`);
    const params = current();
    for (const name of ['base', 'pairs']) {
      if (field(name).value) params[name] = field(name).value;
    }
    const body = new Blob([blob], {type: 'application/octet-stream'});
    await list(await ask('games', params, {body}))();
  });

  byId('paste-form').onsubmit = (event) => {
    event.preventDefault();
    read(new Blob([field('pasted').value]));
  };
  field('file').onchange = () => {
    const [file] = Array.from(field('file').files || []);
    if (file) read(file);
    field('file').value = '';
  };
  if (start.file) list(start.file);
}
