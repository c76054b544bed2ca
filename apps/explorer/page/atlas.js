// The atlas: a link for each solved board.

import { biteText } from './api.js';
import { ARROWS, find, make, write } from './dom.js';

/** @import {AtlasPage, Board} from './api.js' */

/** @param {Board} board */
function boardLink({ rows, cols, winning_moves: moves }) {
  const openings = moves.length === 1 ? '1 winning opening' : `${moves.length} winning openings`;
  const label = `${rows}×${cols} has ${openings} ${moves.map(biteText).join(' ')}`.trim();
  const link = make('a', {
    id: `board-${rows}-${cols}`,
    class: `count-${Math.min(moves.length, 3)}`,
    href: `?rows=${rows}x${cols}`,
    tabindex: -1,
    'aria-label': label,
  }, moves.length === 1 ? '·' : moves.length);
  link.addEventListener('pointerenter', () => write('atlas-board', label));
  link.addEventListener('focus', () => write('atlas-board', label));
  // The grid is one stop for Tab, and the arrow keys move within it.
  link.addEventListener('keydown', (event) => {
    const step = event.altKey ? undefined : ARROWS[event.key];
    const next = step && document.getElementById(`board-${rows + step[0]}-${cols + step[1]}`);
    if (!next) return;
    event.preventDefault();
    link.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });
  return link;
}

/** @param {AtlasPage} atlas */
export function showAtlas({ from, to, last, page, boards }) {
  const table = find('atlas', HTMLTableElement);
  const head = table.createTHead().insertRow();
  head.append(make('td'));
  for (let col = from; col <= to; ++col) {
    head.append(make('th', { scope: 'col' }, to < 100 || col % 5 === 0 ? col : ''));
  }
  const body = table.createTBody();
  for (const board of boards) {
    if (board.cols === from) body.insertRow().append(make('th', { scope: 'row' }, board.rows));
    body.rows[board.rows - 1].insertCell().append(boardLink(board));
  }
  find(`board-1-${from}`, HTMLElement).tabIndex = 0;

  find('pager', HTMLElement).hidden = from === 1 && to === last;
  Object.assign(find('from', HTMLInputElement), { value: from, max: last });
  write('last', `of ${last}`);
  if (from > 1) find('narrower', HTMLAnchorElement).href = `?atlas=${Math.max(1, from - page)}`;
  if (to < last) find('wider', HTMLAnchorElement).href = `?atlas=${to + 1}`;
}
