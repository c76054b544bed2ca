// The server's routes, and positions as text.

/** @typedef {{row: number, col: number}} Bite */
/**
 * @typedef {object} Answer
 * @property {number[]} position
 * @property {'P' | 'N' | 'unknown'} outcome
 * @property {Bite[] | null} winning_moves
 * @property {'store' | 'theorem' | 'record' | 'computed' | 'none'} source
 * @property {'N'} [known_outcome]
 * @property {string} [reason]
 * @property {string} [solve]
 * @property {{seconds: number | null, disk_bytes: number | null}} [estimate]
 */
/** @typedef {{rows: number, cols: number, winning_moves: Bite[]}} Board */
/**
 * @typedef {object} AtlasPage
 * @property {number} from
 * @property {number} to
 * @property {number} last
 * @property {number} page
 * @property {Board[]} boards
 */

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @returns {Promise<unknown>}
 */
async function get(route, parameters) {
  const response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`).catch(() => {
    throw new Error('the server does not answer. Is chomp serve still running?');
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(error);
}

/** @param {string} rows */
export async function fetchAnswer(rows) {
  return /** @type {Answer} */ (await get('position', { rows }));
}

/** @param {string} from */
export async function fetchAtlas(from) {
  return /** @type {AtlasPage} */ (await get('atlas', { from }));
}

/** @param {Bite} bite */
export function biteText({ row, col }) {
  return `(${row},${col})`;
}

/**
 * A rectangle as a board, and a long run of equal rows as a power.
 * @param {number[]} rows
 */
export function positionText(rows) {
  if (rows[0] === rows.at(-1)) return `${rows.length}x${rows[0]}`;
  const parts = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (rows[end] === rows[start]) ++end;
    parts.push(...(end - start > 8 ? [`${rows[start]}^${end - start}`] : rows.slice(start, end)));
  }
  return parts.join(',');
}

/**
 * @param {number[]} rows
 * @param {Bite} bite
 */
export function after(rows, { row, col }) {
  return rows.map((length, i) => (i + 1 < row ? length : Math.min(length, col - 1)))
    .filter((length) => length > 0);
}
