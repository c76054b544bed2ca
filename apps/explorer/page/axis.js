// The rows or the columns of a bar, as they are drawn. Of very many, only those near the places that
// matter get a slot of their own. All the lines between two such places look alike, and share one.

const MOST_LINES = 1000;
const MARGIN = 3;

export class Axis {
  /** @type {number[]} The first line of each slot, and then one past the last line. */
  #firsts = [];

  /**
   * @param {number} length
   * @param {Iterable<number>} places The lines that matter, besides the first and the last.
   */
  constructor(length, places) {
    const margin = length > MOST_LINES ? MARGIN : length;
    const all = length > MOST_LINES ? [...new Set([1, ...places, length])] : [1];
    let next = 1;
    for (const place of all.sort((a, b) => a - b)) {
      if (next < place - margin) {
        this.#firsts.push(next);
        next = place - margin;
      }
      while (next <= Math.min(length, place + margin)) this.#firsts.push(next++);
    }
    this.#firsts.push(next);
    this.slots = this.#firsts.length - 1;
    this.isShortened = this.slots < length;
  }

  /** @param {number} slot Counted from 1, as lines are. */
  lineAt(slot) {
    return this.#firsts[slot - 1];
  }

  /** @param {number} slot Whether it stands for several lines. */
  isGap(slot) {
    return this.#firsts[slot] - this.#firsts[slot - 1] > 1;
  }

  /** @param {number} line */
  slotOf(line) {
    return this.#firsts.findIndex((first) => first > line);
  }
}
