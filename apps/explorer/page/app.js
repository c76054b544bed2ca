// The page. Its address selects a view: ?rows=POSITION or ?atlas=COLUMN.

import { after, biteText, fetchAnswer, fetchAtlas, positionText } from './api.js';
import { showAtlas } from './atlas.js';
import { Bar } from './bar.js';
import { find, make, write } from './dom.js';
import { Game } from './game.js';

/** @import {Bite} from './api.js' */

const REPLY_DELAY_MS = 450;
const SOURCES = {
  store: 'Read from the store.',
  theorem: 'Known by a theorem.',
  computed: 'Computed just now.',
  record: 'From the built-in record.',
  none: '',
};

const barView = find('bar-view', HTMLElement);
const opponent = find('opponent', HTMLInputElement);
const hints = find('hints', HTMLInputElement);

/** @param {() => Promise<void> | void} action Runs unless another is under way. */
async function attempt(action) {
  if (barView.ariaBusy === 'true') return;
  const message = find('error', HTMLElement);
  barView.ariaBusy = 'true';
  message.hidden = true;
  try {
    await action();
  } catch (error) {
    message.textContent = `Error: ${error instanceof Error ? error.message : error}`;
    message.hidden = false;
  }
  barView.ariaBusy = 'false';
}

/**
 * @param {Game} game
 * @returns {[string, string]} A headline and the detail.
 */
function verdictOf(game) {
  const { answer, bite, byEngine, awaitsEngine: enginesTurn } = game.now;
  if (game.over) {
    const result = bite && !byEngine ? 'You win!' : 'The engine wins';
    return [opponent.checked ? result : 'The player to move loses', 'Only the poison is left.'];
  }
  if (answer.outcome === 'unknown') {
    const terabytes = (answer.estimate?.disk_bytes ?? Infinity) / 1e12;
    const known = answer.known_outcome && hints.checked
      ? `The player to move wins, but the winning bites are not known (${answer.reason}). ` : '';
    return ['Not solved', known + (terabytes > 1000 ? 'This position is beyond any solve.'
      : `To answer it, run ${answer.solve}. With --dry-run that prints its cost.`)];
  }
  const mover = opponent.checked && (enginesTurn ? 'The engine to move' : 'Your move');
  if (!hints.checked) return [mover || 'Choose a bite', 'The answer is hidden.'];
  const fate = `player to move ${answer.outcome === 'N' ? 'wins' : 'loses'}`;
  return [mover || `The ${fate}`,
    `${answer.outcome}-position${mover ? `: the ${fate}` : ''}. ${SOURCES[answer.source]}`];
}

/** @param {Game} game */
function showGame(game) {
  /** @param {Bite} bite */
  const play = (bite) => attempt(async () => {
    if (bite.row + bite.col === 2) return;
    await game.play(bite, { awaitsEngine: opponent.checked });
    render();
    if (!opponent.checked || !game.engineCanMove) return;
    await new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
    await game.playEngine();
    render();
  });
  const bar = new Bar(find('bar', HTMLElement), play, (bite) => {
    if (!bite || bite.row + bite.col === 2) return write('preview', bite ? 'The poison' : '');
    const left = positionText(after(game.now.answer.position, bite));
    write('preview', `Bite ${biteText(bite)} leaves ${left}`);
  });

  function render() {
    const { answer, bite, byEngine, awaitsEngine } = game.now;
    const winning = (hints.checked && answer.winning_moves) || [];
    const list = find('winning', HTMLElement);
    if (list.contains(document.activeElement)) find('bar', HTMLElement).focus();
    bar.show({ rows: answer.position, frame: game.turns[0].answer.position, winning });
    list.replaceChildren(...winning.map((move) => {
      const item = make('li');
      item.append(make('button', {}, `★ Bite ${biteText(move)}`));
      item.addEventListener('click', () => play(move));
      return item;
    }));

    const [headline, detail] = verdictOf(game);
    write('verdict', headline);
    write('detail', detail);
    write('last-move', bite ? `${byEngine ? 'The engine' : 'You'} bit ${biteText(bite)}.` : '');
    // Not `disabled`, which would drop the keyboard's focus.
    find('undo', HTMLElement).ariaDisabled = find('restart', HTMLElement).ariaDisabled = `${!bite}`;
    find('engine-move', HTMLElement).ariaDisabled = `${!game.engineCanMove}`;

    const text = positionText(answer.position);
    const address = `?rows=${text}${opponent.checked ? '&engine' : ''}`;
    // An address has no turn, so a reload must not swap the sides.
    if (!(awaitsEngine && game.engineCanMove)) history.replaceState(null, '', address);
    Object.assign(find('link', HTMLAnchorElement), { href: address, textContent: text });
    find('to-bar', HTMLAnchorElement).href = address;
    document.title = `${text} · Chomp explorer`;
  }

  /** @type {(change: () => Promise<void> | void) => () => Promise<void>} */
  const thenRender = (change) => () => attempt(async () => {
    await change();
    render();
  });
  const undo = thenRender(() => game.undo());
  find('undo', HTMLElement).addEventListener('click', undo);
  find('bar', HTMLElement).addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (key.toLowerCase() === (ctrlKey || metaKey ? 'z' : 'u')) undo();
  });
  find('restart', HTMLElement).addEventListener('click', thenRender(() => game.restart()));
  find('engine-move', HTMLElement).addEventListener('click', thenRender(async () => {
    if (game.engineCanMove) await game.playEngine();
  }));
  hints.addEventListener('change', render);
  opponent.addEventListener('change', render);
  barView.hidden = false;
  render();
}

await attempt(async () => {
  const address = new URLSearchParams(location.search);
  const from = address.get('atlas');
  find(from === null ? 'to-bar' : 'to-atlas', HTMLElement).ariaCurrent = 'page';
  if (from !== null) {
    find('atlas-view', HTMLElement).hidden = false;
    write('atlas-board', 'Reading the store…');
    showAtlas(await fetchAtlas(from || '1').finally(() => write('atlas-board', '')));
    return;
  }
  const rows = address.get('rows') ?? '8x10';
  find('rows', HTMLInputElement).value = rows;
  opponent.checked = address.has('engine');
  showGame(new Game(await fetchAnswer(rows)));
});
