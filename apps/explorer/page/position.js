// Positions and bites, as values and as text.

/** @typedef {{row: number, col: number}} Bite */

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

/**
 * Whether it is a piece of the position, other than the poison.
 * @param {number[]} rows
 * @param {Bite} bite
 */
export function allows(rows, { row, col }) {
  return col >= 1 && col <= (rows[row - 1] ?? 0) && row + col > 2;
}

/** @param {number[]} rows */
export function isPoison(rows) {
  return rows.length === 1 && rows[0] === 1;
}
