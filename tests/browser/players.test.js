// Who made each move, and who has won.

import assert from 'node:assert/strict';

import { browse, click, inSight, position, reload, shows, type } from './harness.js';

const verdict = (page) => page.textContent('#verdict');
const lastMove = (page) => page.textContent('#last-move');

async function playOut(page, selector) {
  while (await position(page) !== '1x1') await click(page, selector);
}

browse('two games in a row, with a change of sides between', '?rows=3x4&engine', async (page) => {
  await playOut(page, '#winning button >> nth=0');
  assert.equal(await verdict(page), 'You win!');
  await click(page, '#engine-starts');
  assert.deepEqual([await position(page), await lastMove(page)], ['4,2,2', 'The engine bit (2,3).']);
  await playOut(page, '.piece >> nth=-1');
  await click(page, '#opponent');
  await reload(page);
  assert.equal(await verdict(page), 'The engine wins');
});

browse('past moves keep their players', '?rows=4x7&moves=4.7-4.6&engine', async (page) => {
  assert.equal(await lastMove(page), 'The engine bit (4,6).');
  await page.route('**/api/move*', () => {});
  await page.click('#engine-starts');
  await shows(page, '#verdict', 'The engine to move');
  assert.equal(await lastMove(page), 'The engine bit (4,6).');
  await page.reload();
  await shows(page, '#last-move', 'The engine bit (4,6).');
  await click(page, '#undo');
  assert.deepEqual([await position(page), await verdict(page)], ['4x7', 'Your move']);
});

browse('a position is opened as it was asked for', '?rows=2x3&engine=first', async (page) => {
  await type(page, '3x5');
  assert.equal(await position(page), '3x5');
  await click(page, '#engine-starts', '#to-atlas', '#board-2-4');
  assert.equal(await position(page), '2x4');
  await click(page, '#engine-starts', '#to-atlas', '#several-8x10');
  assert.equal(await position(page), '8x10');
});

browse('a typo does not stop the engine', '?rows=2x5&engine', async (page) => {
  await page.fill('#rows', '8x');
  await page.route('**/api/move*', () => {}, { times: 1 });
  await page.click('#piece-2-3');
  await shows(page, '#verdict', 'The engine to move');
  await type(page, '8x');
  assert.equal(await lastMove(page), 'The engine bit (1,4).');
  assert.ok(await inSight(page, '#error'));
});

browse('a game that cannot be played out says so first', '?rows=11x64', async (page) => {
  assert.equal(await page.isVisible('#advice'), false);
  await click(page, '#opponent');
  assert.match(await page.textContent('#detail'), /cannot play this game out/);
  assert.match(await page.textContent('#command'), /solve 11x64/);
});

browse('a link that is cut off keeps its moves', '?rows=4x7&moves=3.4-2.6-1.', async (page) => {
  assert.equal(await position(page), '7,5,3,3');
  assert.match(await page.textContent('#error'), /'1.' is not a move.*up to there/);
});
