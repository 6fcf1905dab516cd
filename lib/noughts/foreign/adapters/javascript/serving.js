// Answers the command's requests, which runners/adapter.h defines, for JavaScript or TypeScript.
'use strict';

const {readSync, writeSync} = require('fs');

const {Binding} = require('./binding');
const {Caller, raised, textOf} = require('./calling');
const {Loader} = require('./loading');
const {unitsOf} = require('./outline');
const outside = require('./outside');
const {Page} = require('./page');
const {Refusal} = require('./syntax');

const exit = process.exit.bind(process);
const REFEREE = [['move'], ['board'], ['status'], ['current_player', 'currentPlayer']];

function send(text) {
  const bytes = Buffer.from(`${text}\n`);
  for (let at = 0; at < bytes.length;) at += writeSync(4, bytes, at);
}

function* requests() {
  const chunk = Buffer.alloc(1 << 16);
  let pending = Buffer.alloc(0);
  for (let count; (count = readSync(3, chunk)) > 0;) {
    pending = Buffer.concat([pending, chunk.subarray(0, count)]);
    const end = pending.lastIndexOf('\n') + 1;
    yield* pending.toString('utf8', 0, end).split('\n').slice(0, -1);
    pending = pending.subarray(end);
  }
}

function stateOf(game) {
  const [board, status, turn] = REFEREE.slice(1).map((names) => {
    const name = names.find((each) => each in game);
    return typeof game[name] === 'function' ? game[name]() : game[name];
  });
  const cells = board.flat().map((cell) => String(cell || '.').trim() || '.').join('');
  return [cells, textOf(status), textOf(turn)];
}

class Server {
  constructor(loader, size) {
    this.loader = loader;
    this.size = size;
  }

  bind(request) {
    const [title, names] = request.split('\t');
    outside.state.calling = false;
    try {
      this.binding = new Binding(this.loader, this.size, title, new Set(names.split(' ')));
      return this.binding.facts;
    } catch (error) {
      return {error: error instanceof Refusal ? error.message : `${title} does not load: ${error}`};
    } finally {
      outside.state.calling = true;
      this.loader.timed = false;
    }
  }

  referee(newGame, request) {
    const moves = request.split(' ').map((move) => move.split(','));
    try {
      if (newGame) this.game = this.binding.construct(this.binding.target);
      const {game} = this;
      const lacking = REFEREE.find((names) => !names.some((name) => name in game));
      if (lacking) return `\x16the class has no ${lacking[0]}`;
      const play = ([player, row, col]) => game.move(player, Number(row), Number(col));
      moves.slice(0, -1).forEach(play);
      return [...stateOf(game), textOf(play(moves.pop())), ...stateOf(game)].join('\t');
    } catch (error) {
      return raised(error, this.loader.sources.map(({file}) => file));
    }
  }

  async serve() {
    for (const request of requests()) {
      const [kind, rest] = [request[0], request.slice(1)];
      if ('?='.includes(kind) && this.binding) this.binding.snapshot.restore();
      if (kind === '*') send(JSON.stringify({units: this.loader.sources.flatMap(unitsOf)}));
      if (kind === '?') send(JSON.stringify(this.bind(rest)));
      if ('!+'.includes(kind)) send(this.referee(kind === '!', rest).replace(/\n/g, ' '));
      if (kind === '=') this.caller = new Caller(this.binding, rest);
      if (!'XO.'.includes(kind)) continue;
      const [cells, players = this.caller.players, last = 0] = request.split(' ');
      for (const player of players) {
        const answer = this.caller.answer(cells, player, Number(last));
        send((typeof answer === 'string' ? answer : await answer)
                 .slice(0, 20000)
                 .replace(/\n/g, ' '));
      }
    }
  }
}

async function main() {
  const [file, , , ...numbers] = process.argv.splice(2);
  const [rows, cols, k, patience] = numbers.map(Number);
  process.argv[1] = file;
  try {
    const page = new Page(file, rows * cols);
    const loader = new Loader(page, patience);
    outside.install();
    page.install();
    await loader.load(file);
    await new Server(loader, {rows, cols, k}).serve();
  } catch (error) {
    send(JSON.stringify({error: error instanceof Refusal ? error.message : String(error.stack)}));
  }
  exit(0);
}

main();
