// The chocolate bar. Only the pieces in view are elements, so the bar may have any size.

import { Axis } from './axis.js';
import { ARROWS, keepChildren, make } from './dom.js';

/** @import {Bite} from './position.js' */
/** @typedef {{rows: number[], frame: number[], winning: Bite[], last?: Bite}} Picture */
/**
 * The pieces in full view.
 * @typedef {{first: Bite, last: Bite, isAll: boolean, isShortened: boolean}} InView
 */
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

/**
 * The last piece of each run of equal rows.
 * @param {number[]} rows
 */
function cornersOf(rows) {
  /** @type {Bite[]} */
  const corners = [];
  rows.forEach((col, i) => col !== rows[i + 1] && corners.push({ row: i + 1, col }));
  return corners;
}

export class Bar {
  /** @type {Picture} */
  #picture = { rows: [1], frame: [1], winning: [] };
  /** @type {Bite} Where the keyboard is. */
  #cursor = { row: 1, col: 2 };
  /** @type {Bite | null} The bite that is being shown. */
  #aim = null;
  /** @type {Map<Element, Bite>} */
  #pieces = new Map();
  #down = new Axis(1, []);
  #across = new Axis(1, []);
  #cell = LARGEST_CELL;
  #left = 0;
  #sheet = make('div', { class: 'sheet', role: 'none' });
  #lines = make('div', { role: 'rowgroup' });
  #numbers = make('div', { 'aria-hidden': 'true' });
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
    this.#sheet.append(this.#lines, this.#numbers);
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
    this.#cursor = this.#nearest(this.#cursor);
    this.#layOut();
    this.#aimAt(this.#view.matches(':focus-visible') ? this.#cursor : null);
  }

  /** @param {Bite} place Comes to the middle of the view, with the keyboard's cursor. */
  centre(place) {
    const view = this.#view;
    this.#cursor = this.#nearest(place);
    const { row, col } = this.#slotsOf(place);
    view.scrollTo((col - 0.5) * this.#cell - (view.clientWidth - this.#left) / 2,
      (row - 0.5) * this.#cell - (view.clientHeight - TOP) / 2);
    this.#draw();
  }

  /** @param {Bite} place It gets slots of its own, if it lies in a part that is shortened. */
  #slotsOf(place) {
    const slots = () => ({ row: this.#down.slotOf(place.row), col: this.#across.slotOf(place.col) });
    if (this.#down.isGap(slots().row) || this.#across.isGap(slots().col)) this.#layOut(place);
    return slots();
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
    this.#cursor = this.#nearest(place);
    const { row, col } = this.#slotsOf(this.#cursor);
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

  /** @param {Bite} place It is not shortened away. */
  #layOut(place = this.#cursor) {
    const { rows, frame, winning, last } = this.#picture;
    const view = this.#view;
    if (view.clientWidth === 0) return;
    const places = [...cornersOf(frame), ...cornersOf(rows), ...winning, last ?? place, place];
    const down = this.#down = new Axis(frame.length, places.map(({ row }) => row));
    const across = this.#across = new Axis(frame[0], places.map(({ col }) => col));
    this.#left = 14 + 8 * `${frame.length}`.length;
    const tallest = parseFloat(getComputedStyle(view).maxHeight);
    const fits = Math.min((view.offsetWidth - this.#left - 4) / across.slots,
      (tallest - TOP - 2) / down.slots);
    // A bar that must be scrolled anyway gets pieces that are easy to hit.
    const isForFingers = matchMedia('(pointer: coarse), (max-width: 52rem)').matches;
    const [smallest, ample] = isForFingers ? [26, 44] : [16, 24];
    this.#cell = fits < smallest ? ample : Math.min(LARGEST_CELL, Math.floor(fits));
    const overhang = Math.max(0, Math.ceil((labelWidth(frame[0]) - this.#cell) / 2));
    this.#sheet.style.cssText = `--cell: ${this.#cell}px; --top: ${TOP}px; --left: ${this.#left}px;
      width: ${this.#left + across.slots * this.#cell + overhang + 1}px;
      height: ${TOP + down.slots * this.#cell + 1}px`;
    view.setAttribute('aria-rowcount', `${frame.length}`);
    view.setAttribute('aria-colcount', `${frame[0]}`);
    view.scrollTo(this.#scroll.left * this.#cell, this.#scroll.top * this.#cell);
    this.#lines.replaceChildren();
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

  /**
   * What is drawn in one slot of each axis.
   * @param {number} down
   * @param {number} across
   */
  #tile(down, across) {
    const { rows, last } = this.#picture;
    const [row, col] = [this.#down.lineAt(down), this.#across.lineAt(across)];
    if (col > (rows[row - 1] ?? 0)) {
      const sign = row === last?.row && col === last.col ? '●' : '';
      return make('div', { class: 'eaten', 'aria-hidden': 'true' }, sign);
    }
    const dots = (this.#across.isGap(across) && '⋯') || (this.#down.isGap(down) && '⋮');
    return dots ? make('div', { class: 'gap', 'aria-hidden': 'true' }, dots)
      : this.#piece({ row, col });
  }

  #draw() {
    const { frame } = this.#picture;
    const [down, across] = [this.#down, this.#across];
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
    /** @param {number} slot */
    const xOf = (slot) => this.#left + (slot - 1) * cell;
    const slots = inView(scrollLeft, clientWidth, across.slots);
    const numbers = this.#numbers;
    numbers.replaceChildren();

    // A piece that stays in view stays the same element, or a scroll would cancel a click on it.
    const lines = keepChildren(this.#lines, inView(scrollTop, clientHeight, down.slots),
      (slot) => make('div', { role: 'row', 'aria-rowindex': down.lineAt(slot) }));
    for (const [slot, line] of lines) {
      const [row, y] = [down.lineAt(slot), TOP + (slot - 1) * cell];
      keepChildren(line, slots.filter((each) => across.lineAt(each) <= frame[row - 1]),
        (other) => at(this.#tile(slot, other), xOf(other), y));
      numbers.append(
        at(make('div', { class: 'number down' }, down.isGap(slot) ? '' : row), scrollLeft, y));
    }
    for (const piece of this.#pieces.keys()) if (!piece.isConnected) this.#pieces.delete(piece);
    numbers.append(at(make('div', { class: 'ruler' }), 0, scrollTop));
    const step = cell > labelWidth(across.lineAt(slots.at(-1) ?? 1)) ? 1 : 5;
    let free = -Infinity; // Where the last number ended.
    for (const slot of slots) {
      const col = across.lineAt(slot);
      const left = xOf(slot) + (cell - labelWidth(col)) / 2;
      // A number that is cut off, or that runs into the last, would read as another.
      const isWhole = left >= Math.max(free, scrollLeft - 1)
        && left + labelWidth(col) <= scrollLeft + clientWidth + 1;
      if (across.isGap(slot) || col % step !== 0 || !isWhole) continue;
      numbers.append(at(make('div', { class: 'number across' }, col), xOf(slot), scrollTop));
      free = left + labelWidth(col);
    }
    this.#paintAim();
    this.#reportView();
  }

  #reportView() {
    const [down, across] = [this.#down, this.#across];
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#view;
    /** @type {(pixels: number) => number} */
    const slots = (pixels) => Math.floor((pixels + 1) / this.#cell);
    const first = { row: 1 - slots(-scrollTop), col: 1 - slots(-scrollLeft) };
    const last = {
      row: Math.min(down.slots, slots(scrollTop + clientHeight - TOP)),
      col: Math.min(across.slots, slots(scrollLeft + clientWidth - this.#left)),
    };
    const more = {
      left: first.col > 1, right: last.col < across.slots,
      up: first.row > 1, down: last.row < down.slots,
    };
    const sides = Object.entries(more).flatMap(([side, goesOn]) => (goesOn ? [side] : []));
    this.#view.dataset.more = sides.join(' ');
    /** @param {Bite} slot */
    const pieceAt = ({ row, col }) => ({ row: down.lineAt(row), col: across.lineAt(col) });
    this.#onView({
      first: pieceAt(first),
      last: pieceAt(last),
      isAll: sides.length === 0,
      isShortened: down.isShortened || across.isShortened,
    });
  }
}
