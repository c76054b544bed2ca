// The atlas: a link for each board that the record or the store has.

import { addressOf, opening } from './address.js';
import { Refusal, get } from './api.js';
import { ARROWS, disable, find, keepingFocus, make, write } from './dom.js';
import { biteText } from './position.js';
import { showSeveral } from './several.js';

/** @import {State} from './address.js' */
/** @import {AtlasPage, Board} from './api.js' */
/** @import {Loaded, Session} from './session.js' */

/** @type {(rows: number, cols: number) => HTMLElement | null} */
const cellOf = (rows, cols) => document.getElementById(`board-${rows}-${cols}`);

/**
 * The page that starts at a column, or else the last, since a drop may have taken that column away.
 * @param {string} from
 * @param {AbortSignal} signal
 */
async function loadPage(from, signal) {
  /** @param {string | number} first */
  const pageFrom = (first) => get('atlas', { from: `${first}`, record: '1' }, signal);
  try {
    return await pageFrom(from);
  } catch (error) {
    if (!(error instanceof Refusal && Number(from) > 1)) throw error;
    const { last, page } = await pageFrom(1);
    return pageFrom(last - (last - 1) % page);
  }
}

/**
 * @param {number[]} widths For each number of rows, the widest board of some set.
 * @param {Board} board
 */
function isWithin(widths, { rows, cols }) {
  return cols <= (widths[rows - 1] ?? 0) || rows <= (widths[cols - 1] ?? 0);
}

export class AtlasView {
  /** The first column that was shown last. */
  from = '1';
  #session;
  #table = find('atlas', HTMLTableElement);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    find('pager', HTMLElement).addEventListener('submit', (event) => {
      event.preventDefault();
      session.go({ atlas: find('from', HTMLInputElement).value });
    });
  }

  /**
   * @param {State} asked
   * @param {AbortSignal} signal
   * @returns {Promise<Loaded>}
   */
  async load(asked, signal) {
    const [atlas, { boards }] = await Promise.all([
      loadPage(asked.atlas ?? '1', signal), get('several', {}, signal)]);
    const state = { ...asked, atlas: `${atlas.from}` };
    return {
      state,
      remark: Number(asked.atlas) > atlas.last
        ? `no solved board is wider than ${atlas.last}. This is the last page.` : '',
      show: () => {
        keepingFocus(this.#table, () => this.#showGrid(state, atlas));
        this.#showPager(state, atlas);
        showSeveral(this.#session, boards);
        document.title = 'Atlas · Chomp explorer';
      },
    };
  }

  /**
   * @param {State} state
   * @param {AtlasPage} atlas
   */
  #showPager(state, { from, to, last, page }) {
    const input = find('from', HTMLInputElement);
    if (this.from !== `${from}` || !input.value) input.value = this.from = `${from}`;
    input.max = `${last}`;
    write('last', `of ${last}`);
    const starts = { narrower: Math.max(1, from - page), wider: to < last ? to + 1 : from };
    for (const [id, start] of Object.entries(starts)) {
      find(id, HTMLAnchorElement).href = addressOf({ ...state, atlas: `${start}` });
    }
    disable('narrower', from === 1);
    disable('wider', to === last);
  }

  /**
   * @param {State} state
   * @param {AtlasPage} atlas
   */
  #showGrid(state, atlas) {
    const head = make('tr');
    head.append(make('td'));
    for (let col = atlas.from; col <= atlas.to; ++col) {
      head.append(make('th', { scope: 'col' }, col));
    }
    // Every page has every row, so that what is below the grid stays in its place.
    const lines = atlas.widths.map((_, i) => {
      const line = make('tr');
      line.append(make('th', { scope: 'row' }, i + 1));
      return line;
    });
    for (const board of atlas.boards) {
      lines[board.rows - 1].appendChild(make('td')).append(this.#link(state, atlas, board));
    }
    this.#table.replaceChildren(head, ...lines);
    find(`board-1-${atlas.from}`, HTMLElement).tabIndex = 0;
  }

  /**
   * @param {State} state
   * @param {AtlasPage} atlas
   * @param {Board} board
   */
  #link(state, atlas, board) {
    const { rows, cols, winning_moves: moves } = board;
    const stored = isWithin(atlas.stored_widths, board);
    const proved = isWithin(atlas.proved_widths, board);
    const openings = moves.length === 1 ? '1 winning opening' : `${moves.length} winning openings`;
    const label = `${rows}×${cols} has ${openings} ${moves.map(biteText).join(' ')}`.trim()
      + (stored ? ', in the store' : '') + (proved ? ', proved' : '');
    const link = make('a', {
      id: `board-${rows}-${cols}`,
      class: `count-${Math.min(moves.length, 3)}${stored ? ' stored' : ''}${proved ? ' proved' : ''}`,
      href: addressOf(opening(state, `${rows}x${cols}`)),
      tabindex: -1,
      'aria-label': label,
    }, moves.length === 1 ? '·' : moves.length);
    link.addEventListener('pointerenter', () => write('atlas-board', label));
    link.addEventListener('focus', () => {
      write('atlas-board', label);
      // The grid is one stop for Tab, and the other keys move within it.
      this.#table.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
      link.tabIndex = 0;
    });
    link.addEventListener('keydown', (event) => this.#onKey(event, atlas, board));
    return link;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {AtlasPage} atlas
   * @param {Board} board
   */
  #onKey(event, { page, last, widths }, board) {
    /** @type {typeof ARROWS} */
    const steps = {
      ...ARROWS, Home: [0, -Infinity], End: [0, Infinity], PageUp: [0, -page], PageDown: [0, page],
    };
    const step = steps[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const rows = board.rows + step[0];
    if (!(board.cols <= widths[rows - 1])) return;
    const cols = Math.max(1, Math.min(board.cols + step[1], widths[rows - 1], last));
    const focus = () => {
      cellOf(rows, cols)?.focus({ preventScroll: true });
      cellOf(rows, cols)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    };
    if (cellOf(rows, cols)) focus();
    else this.#session.go({ atlas: `${cols - (cols - 1) % page}` }, { then: focus });
  }
}
