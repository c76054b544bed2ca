// A game is its start, its moves and the engine's side. All else is derived here.

import { Refusal, get } from './api.js';
import { after, allows, biteText, isPoison, positionText } from './position.js';

/** @import {Side, State} from './address.js' */
/** @import {Advice, Answer} from './api.js' */
/** @typedef {{frame: number[], answer: Answer, advice: Advice | null}} Game */

/** @type {Map<string, number[]>} The rows of each start. Only the server reads what users type. */
const starts = new Map();

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function loadGame({ start, moves }, signal) {
  const frame = starts.get(start) ?? (await get('position', { rows: start }, signal)).position;
  starts.set(start, frame);
  const rows = positionText(moves.reduce((position, move) => {
    if (allows(position, move)) return after(position, move);
    throw new Refusal(`${biteText(move)} is not a bite of ${positionText(position)}`);
  }, frame));
  const answer = await get('position', { rows }, signal);
  const advice = answer.outcome === 'unknown' ? await get('advice', { rows }, signal) : null;
  return { frame, answer, advice };
}

/**
 * Who moves after that many moves.
 * @param {number} played
 * @returns {Side}
 */
export function sideAfter(played) {
  return played % 2 === 0 ? 'first' : 'second';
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
  const move = await get('move', { rows: positionText(answer.position) }, signal);
  return { ...state, moves: [...state.moves, move] };
}

/**
 * The moves before the user's last one. Null if the user has made none.
 * @param {State} state
 */
export function undone({ engine, moves }) {
  const last = moves.length - (engine === sideAfter(moves.length - 1) ? 2 : 1);
  return last < 0 ? null : moves.slice(0, last);
}
