// The atlas, and the list below it.

import assert from 'node:assert/strict';

import {
  browse, click, focused, ids, inSight, position, press, reload, travel,
} from './harness.js';

browse('it shows the record, and marks what is solved later', '?atlas=1', async (page, server) => {
  const several = await ids(page, '#atlas a:has-text("2")');
  assert.deepEqual(several.filter((id) => id.startsWith('board-8-')),
    ['board-8-10', 'board-8-22', 'board-8-23']);
  assert.deepEqual(await ids(page, '#atlas .stored'), []);
  await page.focus('#board-2-2');
  server.solve('3x5');
  await page.waitForSelector('#board-3-5.stored');
  assert.equal((await ids(page, '#atlas .stored')).length, 15 + 6); // With 4x1 to 5x3.
  assert.equal(await focused(page), 'board-2-2');
  await page.shoot('atlas');
});

browse('the pager stays in place, and Back finds the board again', '?atlas=1', async (page) => {
  const place = () => page.$eval('#wider', ({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
  const before = await place();
  await click(page, '#wider', '#wider');
  assert.deepEqual([await place(), await focused(page)], [before, 'wider']);
  assert.deepEqual((await page.locator('#atlas th[scope=col]').allTextContents()).slice(9, 12),
    ['100', '101', '102']);
  await click(page, '#board-6-130');
  assert.equal(await position(page), '6x130');
  await travel(page, -1);
  assert.equal(await focused(page), 'board-6-130');
  assert.ok(await inSight(page, '#board-6-130'));
});

browse('the keys cross the pages', '?atlas=1', async (page) => {
  await page.focus('#board-1-1');
  await press(page, 'ArrowDown', 'ArrowRight', 'ArrowRight');
  assert.equal(await page.textContent('#atlas-board'), '2×3 has 1 winning opening (2,3), proved');
  for (const [keys, cols] of [[['PageDown'], 48], [Array(3).fill('ArrowLeft'), 45],
    [Array(20).fill('ArrowLeft'), 25], [['End'], 3000], [['PageUp'], 2955], [['Home'], 1]]) {
    await press(page, ...keys);
    assert.equal(await focused(page), `board-2-${cols}`);
    assert.ok(await inSight(page, `#board-2-${cols}`), `${cols}`);
  }
});

browse('the boards with several openings can be sorted', '?atlas=1', async (page) => {
  const first = () => page.textContent('#several a >> nth=0');
  await click(page, '#sort-cols');
  assert.equal(await first(), '8×10');
  await click(page, '#sort-openings', '#sort-openings');
  assert.equal(await focused(page), 'sort-openings');
  await reload(page);
  assert.equal(await first(), '10×42');
  await click(page, '#several-13x36');
  assert.match(await page.textContent('#detail'), /^N-position.*record. Proved from/);
});

browse('it marks what the record or the store has proved', '?atlas=1', async (page, server) => {
  await page.waitForSelector('#board-10-42.proved:not(.stored)');
  server.solve('2x3003');
  await page.goto(`${server.origin}?atlas=3001`);
  await page.waitForSelector('#board-2-3003.stored');
  assert.deepEqual(await ids(page, '#atlas .proved'), []);
  server.run('check');
  await page.waitForSelector('#board-2-3003.proved');
  assert.equal((await ids(page, '#atlas .proved')).length, 2 * 3);
});

browse('after a drop, it turns to its last page', '?atlas=1', async (page, server) => {
  server.solve('2x3200');
  await page.goto(`${server.origin}?atlas=3150`);
  await page.waitForSelector('#board-2-3150');
  server.run('drop', '2x3200');
  await page.waitForSelector('#board-2-3000');
  assert.match(await page.textContent('#error'), /last page/);
});
