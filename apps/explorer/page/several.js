// The list of the boards with several winning openings.

import { addressOf, opening } from './address.js';
import { find, keepingFocus, make } from './dom.js';
import { biteText } from './position.js';

/** @import {Board} from './api.js' */
/** @import {Session} from './session.js' */

/**
 * The name in the address, the title and the value.
 * @type {[string, string, (board: Board) => number][]}
 */
const COLUMNS = [
  ['rows', 'Rows', (board) => board.rows],
  ['cols', 'Columns', (board) => board.cols],
  ['cells', 'Cells', (board) => board.rows * board.cols],
  ['openings', 'Openings', (board) => board.winning_moves.length],
];

/**
 * @param {Session} session
 * @param {Board[]} boards
 */
export function showSeveral(session, boards) {
  const { state } = session;
  const sign = state.sort.startsWith('-') ? -1 : 1;
  const [sorted, , key] = COLUMNS.find(([name]) => state.sort.endsWith(name)) ?? COLUMNS[0];

  const head = make('tr');
  head.append(make('th', { scope: 'col' }, 'Board'), ...COLUMNS.map(([name, title]) => {
    const order = sign > 0 ? 'ascending' : 'descending';
    const cell = make('th', { scope: 'col', 'aria-sort': name === sorted ? order : 'none' });
    const sort = name === sorted && sign > 0 ? `-${name}` : name;
    cell.appendChild(make('button', { id: `sort-${name}` }, title))
      .addEventListener('click', () => session.go({ sort }, { replace: true }));
    return cell;
  }), make('th', { scope: 'col' }, 'Bites'));

  const lines = [...boards].sort((a, b) => sign * (key(a) - key(b))).map((board) => {
    const start = `${board.rows}x${board.cols}`;
    const href = addressOf(opening(state, start));
    const line = make('tr');
    line.appendChild(make('th', { scope: 'row' }))
      .append(make('a', { id: `several-${start}`, href }, start.replace('x', '×')));
    line.append(...COLUMNS.map(([, , value]) => make('td', {}, value(board))),
      make('td', {}, board.winning_moves.map(biteText).join(' ')));
    return line;
  });
  const table = find('several', HTMLElement);
  keepingFocus(table, () => table.replaceChildren(head, ...lines));
}
