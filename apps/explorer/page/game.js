// A game: the positions so far, each with the server's answer.

import { after, fetchAnswer, positionText } from './api.js';

/** @import {Answer, Bite} from './api.js' */
/** @typedef {{byEngine?: boolean, awaitsEngine?: boolean}} Mover */
/** @typedef {{answer: Answer, bite?: Bite} & Mover} Turn */

export class Game {
  /** @param {Answer} start */
  constructor(start) {
    /** @type {Turn[]} */
    this.turns = [{ answer: start }];
  }

  get now() {
    return this.turns[this.turns.length - 1];
  }

  get over() {
    const rows = this.now.answer.position;
    return rows.length === 1 && rows[0] === 1;
  }

  /** The engine does not guess, so it has no move in a position that is not solved. */
  get engineCanMove() {
    return !this.over && this.now.answer.outcome !== 'unknown';
  }

  /**
   * @param {Bite} bite
   * @param {Mover} mover
   */
  async play(bite, mover) {
    const answer = await fetchAnswer(positionText(after(this.now.answer.position, bite)));
    this.turns.push({ answer, bite, ...mover });
  }

  /** Plays a winning bite, or else the last piece. */
  async playEngine() {
    const { position, winning_moves: winning } = this.now.answer;
    const last = { row: position.length, col: position[position.length - 1] };
    await this.play(winning?.[0] ?? last, { byEngine: true });
  }

  /** A reply by the engine goes together with the bite before it. */
  undo() {
    if (this.turns.length > 1) this.turns.pop();
    if (this.now.awaitsEngine) this.turns.pop();
  }

  restart() {
    this.turns.length = 1;
  }
}
