// The whole of a bar that is too large for its window, with a way to each of its marks.

import { find, keepingFocus, make, write } from './dom.js';
import { biteText } from './position.js';

/** @import {InView, Picture} from './bar.js' */
/** @import {Bite} from './position.js' */

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => `${(100 * part / whole).toFixed(3)}%`;

/**
 * The outline of a position, with a step for at most so many rows as could be seen.
 * @param {Picture} picture
 */
function outlineOf({ rows, frame }) {
  const stride = Math.ceil(frame.length / 100);
  const points = ['0 0'];
  for (let row = 0; row < rows.length; row += stride) {
    const x = percent(rows[row], frame[0]);
    const bottom = Math.min(row + stride, rows.length);
    points.push(`${x} ${percent(row, frame.length)}`, `${x} ${percent(bottom, frame.length)}`);
  }
  return `polygon(${points}, 0 ${percent(rows.length, frame.length)})`;
}

export class Overview {
  #size = { rows: 1, cols: 1 };
  #onGo;

  /** @param {(place: Bite) => void} onGo */
  constructor(onGo) {
    this.#onGo = onGo;
    const map = find('map', HTMLElement);
    map.addEventListener('click', ({ clientX, clientY }) => {
      const { left, top, width, height } = map.getBoundingClientRect();
      onGo({
        row: Math.max(1, Math.ceil((clientY - top) / height * this.#size.rows)),
        col: Math.max(1, Math.ceil((clientX - left) / width * this.#size.cols)),
      });
    });
  }

  /** @param {Picture} picture */
  show(picture) {
    const { rows, cols } = this.#size = { rows: picture.frame.length, cols: picture.frame[0] };
    find('outline', HTMLElement).style.clipPath = outlineOf(picture);
    const marks = picture.winning.map((bite) => ({ bite, sign: '★', name: 'winning bite' }));
    if (picture.last) marks.push({ bite: picture.last, sign: '●', name: 'last bite' });

    find('marks', HTMLElement).replaceChildren(...marks.map(({ bite, sign }) => {
      const mark = make('b', {}, sign);
      Object.assign(mark.style,
        { left: percent(bite.col - 0.5, cols), top: percent(bite.row - 0.5, rows) });
      return mark;
    }));
    const buttons = find('go-to', HTMLElement);
    keepingFocus(buttons, () => buttons.replaceChildren(...marks.map(({ bite, sign, name }) => {
      const button = make('button',
        { id: `show-${bite.row}-${bite.col}`, 'aria-label': `Show the ${name} ${biteText(bite)}` },
        `Show ${sign} ${biteText(bite)}`);
      button.addEventListener('click', () => this.#onGo(bite));
      return button;
    })));
  }

  /** @param {InView} inView */
  showWindow({ first, last, isAll, isShortened }) {
    const { rows, cols } = this.#size;
    find('overview', HTMLElement).hidden = isAll && !isShortened;
    find('bite-at', HTMLElement).hidden = !isShortened;
    Object.assign(find('window', HTMLElement).style, {
      left: `min(${percent(first.col - 1, cols)}, 100% - 6px)`,
      top: `min(${percent(first.row - 1, rows)}, 100% - 6px)`,
      width: percent(last.col - first.col + 1, cols),
      height: percent(last.row - first.row + 1, rows),
    });
    /** @type {(name: string, from: number, to: number, all: number) => string[]} */
    const part = (name, from, to, all) =>
      (to - from + 1 < all ? [`${name} ${from}–${to} of ${all}`] : []);
    write('in-view', isAll ? 'Long parts of the bar are shortened.' : `The bar goes on: ${[...part('columns', first.col, last.col, cols),
      ...part('rows', first.row, last.row, rows)].join(', ')}`);
  }
}
