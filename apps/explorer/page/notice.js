// The message at the foot of the window. It is always in sight, and moves nothing else.

import { find, write } from './dom.js';

/** @param {boolean} busy The style sheet shows it only if it lasts. */
export function showWaiting(busy) {
  find('views', HTMLElement).ariaBusy = `${busy}`;
  find('waiting', HTMLElement).hidden = !busy;
}

/** @param {string} cause Empty takes the message away. */
export function showError(cause) {
  const text = cause && `Error: ${cause}`;
  // A screen reader would say it again.
  if (find('error', HTMLElement).textContent !== text) write('error', text);
  find('problem', HTMLElement).hidden = !cause;
}

find('dismiss', HTMLElement).addEventListener('click', () => showError(''));
