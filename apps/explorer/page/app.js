// The page: its two views, and the header that leads to them.

import { addressOf, opening, readAddress } from './address.js';
import { AtlasView } from './atlas.js';
import { find } from './dom.js';
import { GameView } from './game_view.js';
import { Session } from './session.js';

/** @import {State} from './address.js' */
/** @import {Loaded} from './session.js' */

const typed = find('rows', HTMLInputElement);
const session = new Session(load, notePlace);
const gameView = new GameView(session);
const atlasView = new AtlasView(session);
/** @type {{start: string, ofBar: boolean} | null} A new object for each new view. */
let view = null;

/**
 * @param {State} asked
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
async function load(asked, signal) {
  const ofBar = asked.atlas === null;
  const loaded = await (ofBar ? gameView : atlasView).load(asked, signal);
  const { state, show } = loaded;
  return {
    ...loaded,
    show() {
      find('bar-view', HTMLElement).hidden = !ofBar;
      find('atlas-view', HTMLElement).hidden = ofBar;
      Object.assign(find('to-bar', HTMLElement),
        { href: addressOf({ ...state, atlas: null }), ariaCurrent: ofBar ? 'page' : null });
      Object.assign(find('to-atlas', HTMLElement), {
        href: addressOf({ ...state, atlas: atlasView.from }), ariaCurrent: ofBar ? null : 'page',
      });
      show();
      if (view?.start === state.start && view.ofBar === ofBar) return;
      if (view && view.start !== state.start) typed.value = state.start;
      view = { start: state.start, ofBar };
      scrollTo(0, 0);
    },
  };
}

function notePlace() {
  const focus = document.activeElement?.id ?? '';
  const scrolls = [document.documentElement, ...document.querySelectorAll('.scroller')]
    .filter((element) => element.clientWidth > 0)
    .map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
  return () => {
    document.getElementById(focus)?.focus({ preventScroll: true });
    for (const { element, left, top } of scrolls) element.scrollTo(left, top);
  };
}

// The second half of a double click must not land in a view that the first half has opened.
/** @type {object | null} */
let clickedView = null;
document.addEventListener('click', (event) => {
  if (event.detail <= 1) clickedView = view;
  if (clickedView === view) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// A link is a step too, so that a server that has stopped cannot take the page away.
document.addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('a');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.ariaDisabled === 'true') return;
  const state = readAddress(link.search);
  const leavesAtlas = state.atlas === null && !!link.closest('#atlas-view');
  session.go(state, { then: leavesAtlas ? () => gameView.focus() : undefined });
});

// Enter ticks a box, as Space does.
document.addEventListener('keydown', ({ key, target }) => {
  if (key === 'Enter' && target instanceof HTMLInputElement && /checkbox|radio/.test(target.type)) {
    target.click();
  }
});

find('open', HTMLElement).addEventListener('submit', (event) => {
  event.preventDefault();
  session.go(opening(session.state, typed.value),
    { example: 'Type a board like 8x10, or row lengths like 10,10,8.' });
});

typed.value = new URLSearchParams(location.search).get('rows') ?? '';
session.start();
