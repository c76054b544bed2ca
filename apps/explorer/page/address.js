// All that the page shows follows from its address, such as ?rows=4x7&engine=first&moves=3.4-2.6.

/** @import {Bite} from './position.js' */
/** @typedef {'first' | 'second'} Side */
/** @typedef {Bite & {byEngine: boolean}} Move */
/**
 * @typedef {object} State
 * @property {string} start The position before any move, as it was typed.
 * @property {Move[]} moves
 * @property {Side | null} engine The side that it plays from now on.
 * @property {string} [unread] What an address had in place of a further move.
 * @property {boolean} hints Whether the winning bites are shown.
 * @property {string | null} atlas Its first column, if the atlas is shown in place of the bar.
 * @property {string} sort Of the list below the atlas: a column's name, with a minus if it falls.
 */

/** @type {State} */
export const HOME = {
  start: '8x10', moves: [], engine: null, hints: true, atlas: null, sort: 'rows',
};

/**
 * Who moves after that many moves.
 * @param {number} played
 * @returns {Side}
 */
export function sideAfter(played) {
  return played % 2 === 0 ? 'first' : 'second';
}

/**
 * @param {string} search
 * @returns {State}
 */
export function readAddress(search) {
  const address = new URLSearchParams(search);
  const side = address.get('engine') === 'first' ? 'first' : 'second';
  const engine = address.has('engine') ? side : null;
  const words = address.get('moves')?.split('-').filter(Boolean) ?? [];
  const players = address.get('by') ?? '';
  /** @type {Move[]} */
  const moves = [];
  for (const [i, word] of words.entries()) {
    const [, row, col] = word.match(/^(\d+)\.(\d+)$/) ?? [];
    if (!row) break;
    const byEngine = i < players.length ? players[i] === 'e' : engine === sideAfter(i);
    moves.push({ row: Number(row), col: Number(col), byEngine });
  }
  return {
    start: address.get('rows') ?? HOME.start,
    moves,
    unread: words[moves.length],
    engine,
    hints: address.get('hints') !== 'off',
    atlas: address.has('atlas') ? address.get('atlas') || '1' : null,
    sort: address.get('sort') ?? HOME.sort,
  };
}

/** @param {State} state */
export function addressOf({ start, moves, engine, hints, atlas, sort }) {
  const followsFromSide = moves.every(({ byEngine }, i) => byEngine === (engine === sideAfter(i)));
  // The moves come last, so that a link that is cut off loses only the latest of them.
  const fields = {
    atlas,
    sort: sort !== HOME.sort && sort,
    rows: start,
    engine,
    hints: !hints && 'off',
    by: !followsFromSide && moves.map(({ byEngine }) => (byEngine ? 'e' : 'y')).join(''),
    moves: moves.map(({ row, col }) => `${row}.${col}`).join('-'),
  };
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `?${new URLSearchParams(given)}`.replaceAll('%2C', ',');
}

/**
 * What changes when a position is opened. It is shown as it was asked for, so the engine waits.
 * @param {State} state
 * @param {string} start
 * @returns {State}
 */
export function opening(state, start) {
  return { ...state, start, moves: [], engine: state.engine && 'second', atlas: null };
}
