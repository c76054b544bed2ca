// The server's routes. Every request can be cancelled, and none waits for ever.

/** @import {Bite} from './position.js' */
/**
 * @typedef {object} Answer
 * @property {number[]} position
 * @property {'P' | 'N' | 'unknown'} outcome
 * @property {Bite[] | null} winning_moves
 * @property {'store' | 'theorem' | 'record' | 'computed' | 'shortened' | 'periods' | 'arms'
 *   | 'none'} source
 * @property {boolean} [proved]
 * @property {'N'} [known_outcome]
 * @property {string} [reason]
 * @property {Bite[]} [known_winning_moves]
 */
/** @typedef {{command: string, cost: string | null, in_reach: boolean}} Advice */
/** @typedef {{rows: number, cols: number, winning_moves: Bite[]}} Board */
/**
 * @typedef {object} AtlasPage
 * @property {number} from
 * @property {number} to
 * @property {number} last
 * @property {number} page
 * @property {number[]} widths
 * @property {number[]} stored_widths
 * @property {number[]} proved_widths
 * @property {Board[]} boards
 */
/**
 * @typedef {object} Routes
 * @property {Answer} position
 * @property {Bite} move
 * @property {Advice} advice
 * @property {AtlasPage} atlas
 * @property {{boards: Board[]}} several
 * @property {{path: string, version: string}} store
 */

const PATIENCE_MS = 8000;

/** The request was bad, so it is no use sending it again. */
export class Refusal extends Error {}
/** The server did not answer at all. */
export class Silence extends Error {}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Record<string, string>} parameters
 * @param {AbortSignal[]} signals
 * @returns {Promise<Routes[Route]>}
 */
export async function get(route, parameters = {}, ...signals) {
  let response, body;
  try {
    response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`,
      { signal: AbortSignal.any([...signals, AbortSignal.timeout(PATIENCE_MS)]) });
    body = await response.json();
  } catch {
    throw new Silence('the server does not answer. Is chomp serve still running?');
  }
  if (response.ok) return body;
  throw response.status < 500 ? new Refusal(body.error) : new Error(body.error);
}
