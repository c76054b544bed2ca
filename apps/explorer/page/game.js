// A game is its start, its moves with their players, and the engine's side.
// All else is derived here.

import { sideAfter } from './address.js';
import { get } from './api.js';
import { after, allows, biteText, isPoison, positionText } from './position.js';

/** @import {State} from './address.js' */
/** @import {Advice, Answer} from './api.js' */
/**
 * @typedef {object} Game
 * @property {number[]} frame The start.
 * @property {Answer} answer
 * @property {Advice | null} advice If it is unknown, or if the engine could not play it out.
 * @property {number} played How many of the state's moves are possible.
 * @property {string} fault Why the address has more than those, if it does.
 */

/** @type {Map<string, number[]>} The rows of each start. Only the server reads what users type. */
const starts = new Map();

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function loadGame({ start, moves, unread, engine }, signal) {
  const frame = starts.get(start) ?? (await get('position', { rows: start }, signal)).position;
  starts.set(start, frame);
  let position = frame;
  let played = 0;
  while (played < moves.length && allows(position, moves[played])) {
    position = after(position, moves[played++]);
  }
  const rows = positionText(position);
  let fault = unread ? `'${unread}' is not a move: write (4,9) in an address as 4.9` : '';
  if (played < moves.length) fault = `${biteText(moves[played])} is not a bite of ${rows}`;

  const answer = await get('position', { rows }, signal);
  const mayEndEarly = engine && ['record', 'shortened'].includes(answer.source);
  const whole = mayEndEarly ? await get('position', { rows, whole: '1' }, signal) : answer;
  const advice = whole.outcome === 'unknown' ? await get('advice', { rows }, signal) : null;
  return { frame, answer, advice, played, fault };
}

/**
 * Whether the engine has had a part in the moves so far. A reply that it still owes counts.
 * @param {State} state
 */
export function hasEngine({ engine, moves }) {
  return moves.some(({ byEngine }) => byEngine) || (engine === 'second' && moves.length === 1);
}

/** @param {State} state */
export function isEnginesTurn({ engine, moves }) {
  return engine === sideAfter(moves.length);
}

/**
 * The engine does not guess, so it has no move in a position that is not solved.
 * @param {Game} game
 */
export function engineCanMove({ answer }) {
  return answer.outcome !== 'unknown' && !isPoison(answer.position);
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
export async function withEnginesMove(state, { answer }, signal) {
  const { row, col } = await get('move', { rows: positionText(answer.position) }, signal);
  return { ...state, moves: [...state.moves, { row, col, byEngine: true }] };
}

/**
 * The game before its last move, or against the engine before the user's last. Null if there is none.
 * @param {State} state
 * @returns {Partial<State> | null}
 */
export function undone({ engine, moves }) {
  const last = engine ? moves.map(({ byEngine }) => byEngine).lastIndexOf(false) : moves.length - 1;
  return last < 0 ? null : { moves: moves.slice(0, last), engine: engine && sideAfter(last + 1) };
}
