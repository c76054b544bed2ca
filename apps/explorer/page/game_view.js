// The view of one game: the bar, its verdict and the controls.

import { addressOf, sideAfter } from './address.js';
import { Bar } from './bar.js';
import { disable, find, keepingFocus, make, write } from './dom.js';
import {
  engineCanMove, hasEngine, isEnginesTurn, loadGame, undone, withEnginesMove,
} from './game.js';
import { showError } from './notice.js';
import { Overview } from './overview.js';
import { after, allows, biteText, isPoison, positionText } from './position.js';

/** @import {Side, State} from './address.js' */
/** @import {Game} from './game.js' */
/** @import {Bite} from './position.js' */
/** @import {Loaded, Session} from './session.js' */

const REPLY_DELAY_MS = 450;
const SOURCES = {
  store: 'Read from the store.',
  theorem: 'Known by a theorem.',
  computed: 'Computed just now.',
  record: 'From the built-in record.',
  shortened: 'Known from the same position with a shorter line.',
  periods: 'Known from the proved periods of two long lines.',
  arms: 'Computed along its two arms.',
  none: '',
};

/**
 * @param {State} state
 * @param {Game} game
 * @returns {[string, string]} A headline and the detail.
 */
function verdictOf(state, { answer, advice }) {
  const enginesTurn = isEnginesTurn(state);
  if (isPoison(answer.position)) {
    const result = state.moves.at(-1)?.byEngine ? 'The engine wins' : 'You win!';
    return [hasEngine(state) ? result : 'The player to move loses', 'Only the poison is left.'];
  }
  if (answer.outcome === 'unknown') {
    const choice = enginesTurn ? ' Bite for it, or undo.' : '';
    const engine = state.engine ? `The engine cannot play here, since it does not guess.${choice} ` : '';
    if (!answer.known_outcome || !state.hints) {
      return ['Not solved', `${engine}The winning bites are not known.`];
    }
    return answer.known_winning_moves?.length
      ? ['Solved in part', `${engine}The player to move wins. There may be more winning bites.`]
      : ['Not solved',
        `${engine}The player to move wins, but the winning bites are not known (${answer.reason}).`];
  }
  const mover = state.engine && (enginesTurn ? 'The engine to move' : 'Your move');
  const warning = advice
    ? 'The engine cannot play this game out: most of the later positions are not solved. ' : '';
  if (!state.hints) return [mover || 'Choose a bite', `${warning}The answer is hidden.`];
  const fate = `player to move ${answer.outcome === 'N' ? 'wins' : 'loses'}`;
  const proof = answer.proved ? ' Proved from the rules.' : ' Not proved.';
  const source = SOURCES[answer.source] + (answer.source === 'record' ? proof : '');
  return [mover || `The ${fate}`,
    `${warning}${answer.outcome}-position${mover ? `: the ${fate}` : ''}. ${source}`];
}

/** @param {State} state */
function lastMoveOf(state) {
  const bite = state.moves.at(-1);
  if (!bite) return '';
  if (!state.engine && !hasEngine(state)) return `The last bite was ${biteText(bite)}.`;
  return `${bite.byEngine ? 'The engine' : 'You'} bit ${biteText(bite)}.`;
}

/** @param {Game} game */
function showAdvice({ answer, advice }) {
  find('bar-view', HTMLElement).classList.toggle('advising', !!advice);
  find('advice', HTMLElement).hidden = !advice;
  if (!advice) return;
  find('remedy', HTMLElement).hidden = !advice.in_reach;
  write('command', advice.command);
  write('copy', 'Copy');
  const gain = answer.outcome === 'unknown' ? 'answers it' : 'allows the whole game';
  write('cost', advice.in_reach ? `This command ${gain}, in ${advice.cost}:`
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
    onPress('you-start', () => this.#chooseSide('second'));
    onPress('engine-starts', () => this.#chooseSide('first'));
    onPress('hints', () => session.go({ hints: find('hints', HTMLInputElement).checked },
      { replace: true }));
    onPress('copy', copyCommand);
    find('bite-at', HTMLElement).addEventListener('submit', (event) => {
      event.preventDefault();
      const [row, col] = ['at-row', 'at-col'].map((id) => find(id, HTMLInputElement).valueAsNumber);
      if (this.#game && allows(this.#game.answer.position, { row, col })) this.#play({ row, col });
      else showError(`${biteText({ row, col })} is not a bite here.`);
    });
    find('bar', HTMLElement).addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
      if (key.toLowerCase() === (ctrlKey || metaKey ? 'z' : 'u')) this.#undo();
    });
  }

  /**
   * @param {State} asked
   * @param {AbortSignal} signal
   * @returns {Promise<Loaded>}
   */
  async load(asked, signal) {
    const game = await loadGame(asked, signal);
    const state = { ...asked, moves: asked.moves.slice(0, game.played), unread: undefined };
    const remark = game.fault && `${game.fault}. The game is shown up to there.`;
    const loaded = { state, remark, show: () => this.#show(state, game) };
    if (!isEnginesTurn(state) || !engineCanMove(game)) return loaded;
    const pause = () => new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
    return {
      ...loaded,
      next: async (later) => (await Promise.all([withEnginesMove(state, game, later), pause()]))[0],
    };
  }

  focus() {
    find('bar', HTMLElement).focus({ preventScroll: true });
  }

  /** @param {Side} engine Once the game is over, that starts another. */
  #chooseSide(engine) {
    const isOver = !!this.#game && isPoison(this.#game.answer.position);
    return this.#session.go(isOver ? { engine, moves: [] } : { engine });
  }

  /** @param {Bite} bite */
  #play(bite) {
    const game = this.#game;
    const { state } = this.#session;
    if (!game || !allows(game.answer.position, bite)) return;
    if (isEnginesTurn(state) && engineCanMove(game)) return;
    this.#session.go({ moves: [...state.moves, { ...bite, byEngine: false }] });
  }

  #undo() {
    const earlier = undone(this.#session.state);
    if (earlier) this.#session.go(earlier);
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
    const { frame, answer } = game;
    const rows = answer.position;
    const winning = (state.hints && (answer.winning_moves ?? answer.known_winning_moves)) || [];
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
