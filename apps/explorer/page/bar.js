// The chocolate bar. Only the pieces in view are elements, so the bar may have any size.

import { ARROWS, make } from './dom.js';

/** @import {Bite} from './position.js' */
/** @typedef {{rows: number[], frame: number[], winning: Bite[], last?: Bite}} Picture */
/** @typedef {{first: Bite, last: Bite, isAll: boolean}} InView The pieces in full view. */
/**
 * @typedef {object} Listeners
 * @property {(bite: Bite) => void} onBite
 * @property {(bite: Bite | null) => void} onAim
 * @property {(inView: InView) => void} onView
 */

const TOP = 22;
const LARGEST_CELL = 68;

/** @param {number | undefined} number */
const labelWidth = (number) => 4 + 8 * `${number}`.length;

export class Bar {
  /** @type {Picture} */
  #picture = { rows: [1], frame: [1], winning: [] };
  /** @type {Bite} Where the keyboard is. */
  #cursor = { row: 1, col: 2 };
  /** @type {Bite | null} The bite that is being shown. */
  #aim = null;
  /** @type {Map<Element, Bite>} */
  #pieces = new Map();
  #cell = LARGEST_CELL;
  #left = 0;
  #sheet = make('div', { class: 'sheet', role: 'rowgroup' });
  #view;
  #onAim;
  #onView;
  /** In pieces, since their size may change. A hidden element forgets its own. */
  #scroll = { left: 0, top: 0 };

  /**
   * @param {HTMLElement} view
   * @param {Listeners} listeners
   */
  constructor(view, { onBite, onAim, onView }) {
    this.#view = view;
    this.#onAim = onAim;
    this.#onView = onView;
    view.append(this.#sheet);
    /** @param {Event} event */
    const pieceOf = ({ target }) => (target instanceof Element && this.#pieces.get(target)) || null;
    view.addEventListener('pointermove', (event) => this.#aimAt(pieceOf(event)));
    view.addEventListener('pointerleave', () => this.#aimAt(null));
    view.addEventListener('click', (event) => {
      const bite = pieceOf(event);
      if (!bite) return;
      this.#cursor = bite;
      onBite(bite);
    });
    view.addEventListener('focus', () => {
      if (view.matches(':focus-visible')) this.#moveTo(this.#cursor);
    });
    view.addEventListener('blur', () => this.#aimAt(null));
    view.addEventListener('keydown', (event) => this.#onKey(event, onBite));
    view.addEventListener('scroll', () => this.#draw());
    window.addEventListener('resize', () => this.#layOut());
  }

  /** @param {Picture} picture `frame` is the bar before any bite. */
  show(picture) {
    const isSame = picture.frame === this.#picture.frame;
    if (!isSame) {
      this.#scroll = { left: 0, top: 0 };
      this.#cursor = { row: 1, col: 2 };
    }
    this.#picture = picture;
    this.#aim = null;
    this.#layOut();
    this.#cursor = this.#nearest(this.#cursor);
    this.#aimAt(this.#view.matches(':focus-visible') ? this.#cursor : null);
  }

  /** @param {Bite} place Comes to the middle of the view, with the keyboard's cursor. */
  centre(place) {
    const view = this.#view;
    view.scrollTo((place.col - 0.5) * this.#cell - (view.clientWidth - this.#left) / 2,
      (place.row - 0.5) * this.#cell - (view.clientHeight - TOP) / 2);
    this.#cursor = this.#nearest(place);
    this.#draw();
  }

  /** @param {Bite} place */
  #nearest({ row, col }) {
    const { rows } = this.#picture;
    const inRow = Math.max(1, Math.min(row, rows.length));
    return { row: inRow, col: Math.max(1, Math.min(col, rows[inRow - 1])) };
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(bite: Bite) => void} onBite
   */
  #onKey(event, onBite) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {typeof ARROWS} */
    const steps = {
      ...ARROWS, Home: [0, -Infinity], End: [0, Infinity], PageUp: [-10, 0], PageDown: [10, 0],
    };
    const step = steps[event.key];
    if (step) {
      this.#moveTo({ row: this.#cursor.row + step[0], col: this.#cursor.col + step[1] });
    } else if (event.key === 'Enter' || event.key === ' ') {
      onBite(this.#aim ?? this.#cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Bite} place */
  #moveTo(place) {
    const view = this.#view;
    const { row, col } = this.#cursor = this.#nearest(place);
    /** @type {(now: number, index: number, room: number) => number} */
    const reveal = (now, index, room) =>
      Math.min(Math.max(now, index * this.#cell - room), (index - 1) * this.#cell);
    view.scrollTo(reveal(view.scrollLeft, col, view.clientWidth - this.#left),
      reveal(view.scrollTop, row, view.clientHeight - TOP));
    this.#draw();
    this.#aimAt(this.#cursor);
  }

  /** @param {Bite | null} aim */
  #aimAt(aim) {
    this.#aim = aim;
    this.#paintAim();
    this.#onAim(aim);
  }

  #paintAim() {
    const aim = this.#aim;
    const legal = aim !== null && aim.row + aim.col > 2;
    this.#view.removeAttribute('aria-activedescendant');
    for (const [piece, { row, col }] of this.#pieces) {
      piece.classList.toggle('bitten', legal && row >= aim.row && col >= aim.col);
      if (piece.classList.toggle('aimed', row === aim?.row && col === aim?.col)) {
        this.#view.setAttribute('aria-activedescendant', piece.id);
      }
    }
  }

  #layOut() {
    const { frame } = this.#picture;
    const view = this.#view;
    if (view.clientWidth === 0) return;
    const smallest = matchMedia('(pointer: coarse)').matches ? 26 : 16;
    this.#left = 14 + 8 * `${frame.length}`.length;
    const tallest = parseFloat(getComputedStyle(view).maxHeight);
    const fits = Math.min((view.offsetWidth - this.#left - 4) / frame[0],
      (tallest - TOP - 2) / frame.length);
    this.#cell = Math.max(smallest, Math.min(LARGEST_CELL, Math.floor(fits)));
    const overhang = Math.max(0, Math.ceil((labelWidth(frame[0]) - this.#cell) / 2));
    this.#sheet.style.cssText = `--cell: ${this.#cell}px; --top: ${TOP}px; --left: ${this.#left}px;
      width: ${this.#left + frame[0] * this.#cell + overhang + 1}px;
      height: ${TOP + frame.length * this.#cell + 1}px`;
    view.setAttribute('aria-rowcount', `${frame.length}`);
    view.setAttribute('aria-colcount', `${frame[0]}`);
    view.scrollTo(this.#scroll.left * this.#cell, this.#scroll.top * this.#cell);
    this.#draw();
  }

  /** @param {Bite} place */
  #piece({ row, col }) {
    const poison = row + col === 2;
    const wins = this.#picture.winning.some((bite) => bite.row === row && bite.col === col);
    const piece = make('div', {
      id: `piece-${row}-${col}`,
      class: `piece${poison ? ' poison' : ''}${wins ? ' wins' : ''}`,
      role: 'gridcell',
      'aria-colindex': col,
      'aria-label': `row ${row}, column ${col}${poison ? ', poison' : ''}${wins ? ', wins' : ''}`,
    }, (poison && '✕') || (wins && '★') || '');
    this.#pieces.set(piece, { row, col });
    return piece;
  }

  #draw() {
    const { rows, frame, last } = this.#picture;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#view;
    if (clientWidth === 0) return;
    const cell = this.#cell;
    this.#scroll = { left: scrollLeft / cell, top: scrollTop / cell };
    /** @type {(scroll: number, room: number, count: number) => number[]} */
    const inView = (scroll, room, count) => {
      const first = 1 + Math.floor(scroll / cell);
      const length = Math.min(count, first + Math.ceil(room / cell)) - first + 1;
      return Array.from({ length }, (_, i) => first + i);
    };
    /** @type {(element: HTMLElement, x: number, y: number) => HTMLElement} */
    const at = (element, x, y) => {
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
      return element;
    };
    /** @param {number} col */
    const xOf = (col) => this.#left + (col - 1) * cell;
    const cols = inView(scrollLeft, clientWidth, frame[0]);
    const numbers = make('div', { 'aria-hidden': 'true' });

    this.#pieces.clear();
    const lines = inView(scrollTop, clientHeight, frame.length).map((row) => {
      const y = TOP + (row - 1) * cell;
      const line = make('div', { role: 'row', 'aria-rowindex': row });
      for (const col of cols.filter((c) => c <= frame[row - 1])) {
        const eaten = col > (rows[row - 1] ?? 0);
        const sign = row === last?.row && col === last.col ? '●' : '';
        line.append(at(eaten ? make('div', { class: 'eaten', 'aria-hidden': 'true' }, sign)
          : this.#piece({ row, col }), xOf(col), y));
      }
      numbers.append(at(make('div', { class: 'number down' }, row), scrollLeft, y));
      return line;
    });
    numbers.append(at(make('div', { class: 'ruler' }), 0, scrollTop));
    const step = cell > labelWidth(cols.at(-1)) ? 1 : 5;
    /** @param {number} col A number that is cut off would read as another. */
    const isWhole = (col) => Math.abs(xOf(col) + cell / 2 - scrollLeft - clientWidth / 2)
      <= (clientWidth - labelWidth(col)) / 2 + 1;
    for (const col of cols.filter((c) => c % step === 0 && isWhole(c))) {
      numbers.append(at(make('div', { class: 'number across' }, col), xOf(col), scrollTop));
    }
    this.#sheet.replaceChildren(...lines, numbers);
    this.#paintAim();
    this.#reportView();
  }

  #reportView() {
    const { frame } = this.#picture;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#view;
    /** @type {(pixels: number) => number} */
    const pieces = (pixels) => Math.floor((pixels + 1) / this.#cell);
    const first = { row: 1 - pieces(-scrollTop), col: 1 - pieces(-scrollLeft) };
    const last = {
      row: Math.min(frame.length, pieces(scrollTop + clientHeight - TOP)),
      col: Math.min(frame[0], pieces(scrollLeft + clientWidth - this.#left)),
    };
    const more = {
      left: first.col > 1, right: last.col < frame[0],
      up: first.row > 1, down: last.row < frame.length,
    };
    const sides = Object.entries(more).flatMap(([side, goesOn]) => (goesOn ? [side] : []));
    this.#view.dataset.more = sides.join(' ');
    this.#onView({ first, last, isAll: sides.length === 0 });
  }
}
