// The one way in which the page changes. A step loads all that a state needs, and only then shows
// it and puts it into the history. So a step that fails, or that a later one cancels, changes
// nothing.

import { HOME, addressOf, readAddress } from './address.js';
import { Refusal, get } from './api.js';
import { write } from './dom.js';
import { showError, showWaiting } from './notice.js';

/** @import {State} from './address.js' */
/** @typedef {(signal: AbortSignal) => Promise<State>} Plan */
/**
 * @typedef {object} Loaded
 * @property {() => void} show
 * @property {Plan} [next] A state that follows by itself, as the engine's reply does.
 */
/** @typedef {{replace?: boolean, then?: () => void, example?: string}} Options */

const POLL_MS = 2000;

export class Session {
  /** What is shown. */
  state = HOME;
  #isShown = false;
  /** @type {AbortController | null} The step that is under way. */
  #step = null;
  /** Whether the server has failed since the last step that worked. */
  #stalled = false;
  /** @type {string | null} */
  #version = null;
  /** @type {Map<number, () => void>} Puts focus and scroll back, for each history entry. */
  #places = new Map();
  #entry = history.state ?? 0;
  #load;
  #notePlace;

  /**
   * @param {(state: State, signal: AbortSignal) => Promise<Loaded>} load
   * @param {() => () => void} notePlace
   */
  constructor(load, notePlace) {
    this.#load = load;
    this.#notePlace = notePlace;
  }

  start() {
    history.scrollRestoration = 'manual';
    addEventListener('popstate', () => {
      this.#places.set(this.#entry, this.#notePlace());
      this.#entry = history.state ?? 0;
      this.#showAddress(this.#places.get(this.#entry));
    });
    this.#showAddress();
    this.#watch();
  }

  /**
   * @param {Partial<State>} change
   * @param {Options} options
   */
  go(change, options = {}) {
    const state = { ...this.state, ...change };
    return this.follow(async () => state, options);
  }

  /**
   * @param {Plan} plan
   * @param {Options} options
   */
  async follow(plan, { replace = false, then, example = '' } = {}) {
    this.#step?.abort();
    const { signal } = this.#step = new AbortController();
    showWaiting(true);
    showError('');
    /** @type {Plan | undefined} */
    let next = plan;
    try {
      for (let first = true; next; first = false) {
        const state = await next(signal);
        const loaded = await this.#load(state, signal);
        signal.throwIfAborted();
        this.#commit(state, first && !replace);
        loaded.show();
        if (first) then?.();
        next = loaded.next;
      }
    } catch (error) {
      if (signal.aborted) return;
      await this.#fail(error, example);
    }
    if (signal.aborted) return;
    this.#step = null;
    showWaiting(false);
  }

  /** @param {() => void} [then] */
  #showAddress(then) {
    // Hidden stars stay hidden on the way back.
    const kept = this.#isShown ? { hints: this.state.hints } : {};
    return this.follow(async () => ({ ...readAddress(location.search), ...kept }),
      { replace: true, then });
  }

  /**
   * @param {State} state
   * @param {boolean} isNew
   */
  #commit(state, isNew) {
    const address = addressOf(state);
    if (isNew && this.#isShown && address !== addressOf(this.state)) {
      this.#places.set(this.#entry, this.#notePlace());
      this.#entry = Math.max(Date.now(), this.#entry + 1);
      history.pushState(this.#entry, '', address);
    } else {
      history.replaceState(this.#entry, '', address);
    }
    this.state = state;
    this.#isShown = true;
    this.#stalled = false;
  }

  /**
   * @param {unknown} error
   * @param {string} example
   */
  async #fail(error, example) {
    const cause = error instanceof Error ? error.message : `${error}`;
    if (!(error instanceof Refusal)) {
      this.#stalled = true;
      showError(`${cause} The page keeps trying.`);
      return;
    }
    if (!this.#isShown && location.search !== addressOf(HOME)) {
      history.replaceState(this.#entry, '', addressOf(HOME));
      await this.#showAddress();
      example ||= 'This is 8x10 instead. A position looks like 8x10 or 10,10,8.';
    }
    showError(`${cause}. ${example}`);
  }

  /** Shows the same state afresh when the store has changed, or the server is back. */
  async #watch() {
    for (;;) {
      try {
        const { path, version } = await get('store');
        write('store', path);
        this.#version ??= version;
        if (!this.#step && (this.#stalled || version !== this.#version)) {
          this.#version = version;
          await this.#showAddress();
        }
      } catch (error) {
        if (!this.#step) await this.#fail(error, '');
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
}
