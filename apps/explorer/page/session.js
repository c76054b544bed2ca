// The one way in which the page changes. A step loads all that a state needs, and only then shows
// it and puts it into the history. So a step that fails, or that a later one cancels, changes
// nothing.

import { HOME, addressOf, readAddress } from './address.js';
import { Refusal, Silence, get } from './api.js';
import { write } from './dom.js';
import { showError, showWaiting } from './notice.js';

/** @import {State} from './address.js' */
/** @typedef {(signal: AbortSignal) => Promise<State>} Plan */
/**
 * @typedef {object} Loaded
 * @property {State} state As much of what was asked for as can be shown.
 * @property {string} [remark] Why that is not all of it.
 * @property {() => void} show
 * @property {Plan} [next] A state that follows by itself, as the engine's reply does.
 */
/**
 * @typedef {object} Options
 * @property {boolean} [replace] It gets no entry of its own in the history.
 * @property {boolean} [inAddress] It follows from the address, so it is tried again if it is lost.
 * @property {() => void} [then]
 * @property {string} [example] For the message, if it is refused.
 */

const POLL_MS = 2000;
const BACK = 'your last step was not taken. The server is back, so please repeat it.';

export class Session {
  /** What is shown. */
  state = HOME;
  #isShown = false;
  /** @type {AbortController | null} The step that is under way. */
  #step = null;
  /** @type {Plan | undefined} What is to follow the state that is shown. */
  #next;
  /** Whether the server has been silent since the last step that worked, */
  #isAway = false;
  /** and whether that has cost the user a step. */
  #hasLostStep = false;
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
      showError('');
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
   * A step of the user's. Only that takes a message away.
   * @param {Plan} plan
   * @param {Options} options
   */
  follow(plan, options = {}) {
    showError('');
    return this.#run(plan, options);
  }

  /**
   * @param {Plan} plan
   * @param {Options} options
   * @returns {Promise<void>}
   */
  async #run(plan, options) {
    this.#step?.abort();
    const { signal } = this.#step = new AbortController();
    showWaiting(true);
    try {
      const loaded = await this.#load(await plan(signal), signal);
      signal.throwIfAborted();
      this.#commit(loaded.state, !options.replace);
      loaded.show();
      options.then?.();
      if (loaded.remark) showError(loaded.remark);
      this.#next = loaded.next;
    } catch (error) {
      if (signal.aborted) return;
      if (plan === this.#next) this.#next = undefined;
      await this.#fail(error, options);
    }
    if (signal.aborted) return;
    // The engine also replies if a step that cancelled its reply has failed.
    if (this.#next && !this.#isAway) return this.#run(this.#next, { replace: true, inAddress: true });
    this.#step = null;
    showWaiting(false);
  }

  /** @param {() => void} [then] */
  #showAddress(then) {
    // Hidden stars stay hidden on the way back.
    const kept = this.#isShown ? { hints: this.state.hints } : {};
    return this.#run(async () => ({ ...readAddress(location.search), ...kept }),
      { replace: true, inAddress: true, then });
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
    this.#isAway = this.#hasLostStep = false;
  }

  /**
   * @param {unknown} error
   * @param {Options} options
   */
  async #fail(error, { inAddress, example = '' }) {
    const cause = error instanceof Error ? error.message : `${error}`;
    if (error instanceof Silence) {
      this.#isAway = true;
      this.#hasLostStep ||= !inAddress;
      const lost = this.#hasLostStep ? ' Your last step was not taken.' : '';
      showError(`${cause}${lost} The page notices when the server is back.`);
      return;
    }
    const isRefused = error instanceof Refusal;
    if (isRefused && !this.#isShown && location.search !== addressOf(HOME)) {
      history.replaceState(this.#entry, '', addressOf(HOME));
      await this.#showAddress();
      example ||= 'This is 8x10 instead. A position looks like 8x10 or 10,10,8.';
    }
    showError(isRefused ? `${cause}. ${example}` : cause);
  }

  /** Shows the same state afresh when the store has changed, or the server is back. */
  async #watch() {
    for (;;) {
      try {
        const { path, version } = await get('store');
        write('store', path);
        this.#version ??= this.#isShown || this.#step ? version : null;
        if (!this.#step && (this.#isAway || version !== this.#version)) {
          if (this.#isAway) showError(this.#hasLostStep ? BACK : '');
          this.#version = version;
          this.#isAway = false;
          await this.#showAddress();
        }
      } catch (error) {
        if (!this.#step) await this.#fail(error, { inAddress: true });
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
}
