// All that the page shows follows from its address, such as ?rows=4x7&moves=3.4-2.6&engine=first.

import { Refusal } from './api.js';

/** @import {Bite} from './position.js' */
/** @typedef {'first' | 'second'} Side */
/**
 * @typedef {object} State
 * @property {string} start The position before any move, as it was typed.
 * @property {Bite[]} moves
 * @property {Side | null} engine The side that it plays.
 * @property {boolean} hints Whether the winning bites are shown.
 * @property {string | null} atlas Its first column, if the atlas is shown in place of the bar.
 * @property {string} sort Of the list below the atlas: a column's name, with a minus if it falls.
 */

/** @type {State} */
export const HOME = {
  start: '8x10', moves: [], engine: null, hints: true, atlas: null, sort: 'rows',
};

/**
 * @param {string} search
 * @returns {State}
 */
export function readAddress(search) {
  const address = new URLSearchParams(search);
  const moves = address.get('moves')?.split('-').filter(Boolean).map((move) => {
    const [, row, col] = move.match(/^(\d+)\.(\d+)$/) ?? [];
    if (!row) throw new Refusal(`'${move}' is not a move: write (4,9) in an address as 4.9`);
    return { row: Number(row), col: Number(col) };
  });
  const engine = address.get('engine') === 'first' ? 'first' : 'second';
  return {
    start: address.get('rows') ?? HOME.start,
    moves: moves ?? [],
    engine: address.has('engine') ? engine : null,
    hints: address.get('hints') !== 'off',
    atlas: address.has('atlas') ? address.get('atlas') || '1' : null,
    sort: address.get('sort') ?? HOME.sort,
  };
}

/** @param {State} state */
export function addressOf({ start, moves, engine, hints, atlas, sort }) {
  const fields = {
    atlas,
    sort: sort !== HOME.sort && sort,
    rows: start,
    moves: moves.map(({ row, col }) => `${row}.${col}`).join('-'),
    engine,
    hints: !hints && 'off',
  };
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `?${new URLSearchParams(given)}`.replaceAll('%2C', ',');
}
