// Questions to the server, and the forms of its answers. Cells count from 1.
/* exported ask, addressOf, Superseded */
'use strict';

/** @typedef {Record<string, string>} Params */
/** @typedef {'X wins'|'O wins'|'draw'} Value */

/**
 * @typedef {BoardShape & {title: string, rules: string, parameters: Params, names: string[]}} Game
 *     `names` has the name of the move at each cell.
 */

/**
 * @typedef {object} ProofView
 * @property {string} prover
 * @property {number|null} move
 * @property {number[]} zone
 * @property {number[][]|null} pairs
 * @property {number[]} line That its move completes.
 */

/**
 * @typedef {object} View
 * @property {Game} game
 * @property {Params} parameters That ask for this position.
 * @property {string} first The side that made the first of the moves.
 * @property {number[]} played
 * @property {string[]} stones
 * @property {(string|null)[]} choices The move that a click on each cell makes.
 * @property {string} status
 * @property {string|null} to_move
 * @property {number[]} line
 * @property {string} text
 * @property {string} command
 * @property {ProofView|null} proof
 */

/** @typedef {{value: Value|null, plies_to_end: number|null}} Score */
/** @typedef {Score & {moves: (Score & {cell: number})[], done: boolean}} Values */
/** @typedef {{line: number, label: string, problem: string, parameters: Params|null}} FileGame */
/** @typedef {{reading: string, games: FileGame[]}} GameFile */

/**
 * @typedef {object} Start
 * @property {string[]} names Of the games that have one.
 * @property {{name: string, label: string, help: string}[]} flags
 * @property {number} most_bytes
 * @property {number} seconds For each position of a review.
 * @property {{value: Value, steps: number, parameters: Params}|null} proof
 * @property {GameFile|null} file
 */

/**
 * @typedef {object} Answers
 * @property {Start} start
 * @property {View} position
 * @property {Values} values
 * @property {{value: Value|null}} value
 * @property {{best_line: number[], ends: boolean}} line
 * @property {{cell: number}} move
 * @property {GameFile} games
 */

const TOKEN = new URLSearchParams(location.search).get('token') || '';

// The page no longer wants the answer. It is no fault.
class Superseded extends Error {}

/**
 * @param {string} path
 * @param {Params} params
 */
function addressOf(path, params) {
  const query = new URLSearchParams(Object.assign({token: TOKEN}, params));
  return `${path}?${query.toString().replace(/%2C/g, ',').replace(/%2F/g, '/')}`;
}

/**
 * The server stops its search when `signal` closes the connection.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Params} params
 * @param {{signal?: AbortSignal, body?: Blob}} options
 * @returns {Promise<Answers[Name]>}
 */
async function ask(name, params, {signal, body} = {}) {
  let answer;
  try {
    const method = body ? 'POST' : 'GET';
    answer = await (await fetch(addressOf(`/api/${name}`, params), {method, body, signal})).json();
  } catch (error) {
    answer = {error: 'the server has gone. Run noughts explore again, and open its new address'};
  }
  if (signal && signal.aborted) throw new Superseded();
  if (answer.error) throw new Error(answer.error);
  return answer;
}
