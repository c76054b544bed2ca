// The view of one game: the bar, its verdict and the controls.

import { addressOf } from './address.js';
import { Bar } from './bar.js';
import { disable, find, keepingFocus, make, write } from './dom.js';
import {
  engineCanMove, isEnginesTurn, loadGame, sideAfter, undone, withEnginesMove,
} from './game.js';
import { Overview } from './overview.js';
import { after, allows, biteText, isPoison, positionText } from './position.js';

/** @import {State} from './address.js' */
/** @import {Game} from './game.js' */
/** @import {Bite} from './position.js' */
/** @import {Loaded, Session} from './session.js' */

const REPLY_DELAY_MS = 450;
const SOURCES = {
  store: 'Read from the store.',
  theorem: 'Known by a theorem.',
  computed: 'Computed just now.',
  record: 'From the built-in record.',
  none: '',
};

/**
 * @param {State} state
 * @param {Game} game
 * @returns {[string, string]} A headline and the detail.
 */
function verdictOf(state, { answer }) {
  const enginesTurn = isEnginesTurn(state);
  if (isPoison(answer.position)) {
    const result = enginesTurn ? 'You win!' : 'The engine wins';
    return [state.engine ? result : 'The player to move loses', 'Only the poison is left.'];
  }
  if (answer.outcome === 'unknown') {
    const known = answer.known_outcome && state.hints
      ? `The player to move wins, but the winning bites are not known (${answer.reason}).`
      : 'The winning bites are not known.';
    if (!state.engine) return ['Not solved', known];
    const choice = enginesTurn ? ' Bite for it, or undo.' : '';
    return ['Not solved',
      `The engine cannot play here, since it does not guess.${choice} ${known}`];
  }
  const mover = state.engine && (enginesTurn ? 'The engine to move' : 'Your move');
  if (!state.hints) return [mover || 'Choose a bite', 'The answer is hidden.'];
  const fate = `player to move ${answer.outcome === 'N' ? 'wins' : 'loses'}`;
  return [mover || `The ${fate}`,
    `${answer.outcome}-position${mover ? `: the ${fate}` : ''}. ${SOURCES[answer.source]}`];
}

/** @param {State} state */
function lastMoveOf(state) {
  const bite = state.moves.at(-1);
  if (!bite) return '';
  if (!state.engine) return `The last bite was ${biteText(bite)}.`;
  return `${isEnginesTurn(state) ? 'You' : 'The engine'} bit ${biteText(bite)}.`;
}

/** @param {Game} game */
function showAdvice({ advice }) {
  find('advice', HTMLElement).hidden = !advice;
  if (!advice) return;
  find('remedy', HTMLElement).hidden = !advice.in_reach;
  write('command', advice.command);
  write('copy', 'Copy');
  write('cost', advice.in_reach ? `This command answers it, in ${advice.cost}:`
    : `It is out of reach${advice.cost ? `: a solve needs ${advice.cost}` : ' of any solve'}.`);
}

async function copyCommand() {
  const command = find('command', HTMLElement);
  try {
    await navigator.clipboard.writeText(command.textContent ?? '');
    write('copy', 'Copied');
  } catch {
    // A browser gives the clipboard only to a page from this machine, or over HTTPS.
    getSelection()?.selectAllChildren(command);
    write('copy', 'Selected: press Ctrl-C');
  }
}

export class GameView {
  /** @type {Game | null} */
  #game = null;
  #session;
  #bar = new Bar(find('bar', HTMLElement), {
    onBite: (bite) => this.#play(bite),
    onAim: (bite) => this.#preview(bite),
    onView: (inView) => this.#overview.showWindow(inView),
  });

  #overview = new Overview((place) => this.#bar.centre(place));

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    /** @type {(id: string, action: () => unknown) => void} */
    const onPress = (id, action) => {
      const control = find(id, HTMLElement);
      control.addEventListener('click', async () => {
        if (control.ariaDisabled !== 'true') await action();
        this.#showSettings(); // A box must not stay ticked if its step has failed.
      });
    };
    onPress('undo', () => this.#undo());
    onPress('restart', () => session.go({ moves: [] }));
    onPress('engine-move', () => this.#letEngineMove());
    onPress('opponent', () => {
      const { moves } = session.state;
      // Ticked within a game, it replies to the last bite.
      const side = moves.length > 0 ? sideAfter(moves.length) : 'second';
      return session.go({ engine: find('opponent', HTMLInputElement).checked ? side : null });
    });
    onPress('you-start', () => session.go({ engine: 'second' }));
    onPress('engine-starts', () => session.go({ engine: 'first' }));
    onPress('hints', () => session.go({ hints: find('hints', HTMLInputElement).checked },
      { replace: true }));
    onPress('copy', copyCommand);
    find('bar', HTMLElement).addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
      if (key.toLowerCase() === (ctrlKey || metaKey ? 'z' : 'u')) this.#undo();
    });
  }

  /**
   * @param {State} state
   * @param {AbortSignal} signal
   * @returns {Promise<Loaded>}
   */
  async load(state, signal) {
    const game = await loadGame(state, signal);
    const show = () => this.#show(state, game);
    if (!isEnginesTurn(state) || !engineCanMove(game)) return { show };
    const pause = () => new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
    return {
      show,
      next: async () => (await Promise.all([withEnginesMove(state, game, signal), pause()]))[0],
    };
  }

  focus() {
    scrollTo(0, 0);
    find('bar', HTMLElement).focus({ preventScroll: true });
  }

  /** @param {Bite} bite */
  #play(bite) {
    const game = this.#game;
    const { state } = this.#session;
    if (!game || !allows(game.answer.position, bite)) return;
    if (isEnginesTurn(state) && engineCanMove(game)) return;
    this.#session.go({ moves: [...state.moves, bite] });
  }

  #undo() {
    const moves = undone(this.#session.state);
    if (moves) this.#session.go({ moves });
  }

  /** In a game against the engine, that changes the sides. */
  #letEngineMove() {
    const game = this.#game;
    const { state } = this.#session;
    if (state.engine) this.#session.go({ engine: sideAfter(state.moves.length) });
    else if (game) this.#session.follow((signal) => withEnginesMove(state, game, signal));
  }

  /** @param {Bite | null} bite */
  #preview(bite) {
    const rows = this.#game?.answer.position;
    if (!bite || !rows) return write('preview', '');
    write('preview', allows(rows, bite)
      ? `Bite ${biteText(bite)} leaves ${positionText(after(rows, bite))}` : 'The poison');
  }

  #showSettings() {
    const { engine, hints } = this.#session.state;
    find('opponent', HTMLInputElement).checked = engine !== null;
    find('you-start', HTMLInputElement).checked = engine === 'second';
    find('engine-starts', HTMLInputElement).checked = engine === 'first';
    find('hints', HTMLInputElement).checked = hints;
  }

  /** @param {Bite[]} winning */
  #showWinning(winning) {
    const list = find('winning', HTMLElement);
    keepingFocus(list, () => list.replaceChildren(...winning.map((move) => {
      const item = make('li');
      item.append(make('button', { id: `bite-${move.row}-${move.col}` },
        `★ Bite ${biteText(move)}`));
      item.addEventListener('click', () => this.#play(move));
      return item;
    })));
  }

  /**
   * @param {State} state
   * @param {Game} game
   */
  #show(state, game) {
    this.#game = game;
    const { frame, answer: { position: rows, winning_moves: moves } } = game;
    const winning = (state.hints && moves) || [];
    const picture = { rows, frame, winning, last: state.moves.at(-1) };
    this.#overview.show(picture);
    this.#bar.show(picture);
    this.#showWinning(winning);
    this.#showSettings();
    showAdvice(game);

    const [headline, detail] = verdictOf(state, game);
    write('verdict', headline);
    write('detail', detail);
    write('last-move', lastMoveOf(state));
    disable('undo', !undone(state));
    disable('restart', !undone(state));
    disable('engine-move', !engineCanMove(game));

    const text = positionText(rows);
    Object.assign(find('link', HTMLAnchorElement),
      { href: addressOf({ ...state, start: text, moves: [], engine: null }), textContent: text });
    document.title = `${text} · Chomp explorer`;
  }
}
