// What is in sight, and what a finger hits.

import assert from 'node:assert/strict';

import {
  browse, click, ids, inSight, middleOf, position, settled, travel, type,
} from './harness.js';

browse('a tap opens the board under it', '?atlas=1', async (page, server) => {
  server.solve('8x10');
  await page.waitForSelector('#board-8-10.stored');
  for (const [rows, cols] of [[8, 10], [2, 3], [9, 10]]) {
    await page.tapAt(...await middleOf(page, `#board-${rows}-${cols}`));
    await page.waitForSelector('#bar');
    assert.equal(await position(page), `${rows}x${cols}`);
    await travel(page, -1);
  }
});

browse('a double click in the atlas plays no bite', '?atlas=1', async (page) => {
  await click(page, '#board-5-8');
  await page.dispatchEvent('#piece-3-3', 'click', { detail: 2 });
  await settled(page);
  assert.equal(await position(page), '5x8');
});

browse('the advice is in sight', '?rows=24x25', async (page) => {
  for (const id of ['#detail', '#cost', '#command']) assert.ok(await inSight(page, id), id);
});

browse('the whole list is in sight, and a new view starts at its top', '?atlas=1', async (page) => {
  assert.ok(await page.$eval('#several', ({ parentElement: { scrollWidth, clientWidth } }) =>
    scrollWidth <= clientWidth));
  await click(page, '#several-13x36');
  assert.equal(await page.evaluate('scrollY'), 0);
  await page.evaluate('scrollTo(0, 40)');
  await page.$eval('#to-atlas', (link) => link.click());
  await page.waitForSelector('#atlas');
  assert.equal(await page.evaluate('scrollY'), 0);
});

browse('a star of a wide board can be hit', '?rows=6x93', async (page) => {
  await click(page, '#show-2-52');
  const { width } = await page.locator('#piece-2-52').boundingBox();
  assert.ok(width >= (page.viewportSize().width < 500 ? 44 : 24));
  await page.tapAt(...await middleOf(page, '#piece-2-52'));
  await page.waitForSelector('#link:text("93,51,51,51,51,51")');
});

browse('long parts are shortened, and stay in reach', '?rows=400003,4,3,1^400000', async (page) => {
  assert.deepEqual(await ids(page, '#winning button'),
    ['bite-1-400003', 'bite-2-2', 'bite-400003-1']);
  await page.shoot('long');
  await click(page, '#show-400003-1');
  assert.ok(await inSight(page, '#piece-400003-1'));
  assert.ok((await page.locator('.sheet').boundingBox()).height < 1000);
  await page.fill('#at-row', '1');
  await page.fill('#at-col', '200001');
  await click(page, '#bite-at button');
  assert.equal(await position(page), '200000,4,3,1^400000');
});

browse('an answer in part is marked as such', '?rows=65,64,36^9', async (page) => {
  assert.equal(await page.textContent('#verdict'), 'Solved in part');
  assert.match(await page.textContent('#detail'), /may be more/);
  assert.deepEqual(await ids(page, '#winning button'), ['bite-1-65', 'bite-3-1']);
});

browse('after Back, the field has the earlier position', '?rows=3x4', async (page) => {
  await type(page, '5x6');
  await travel(page, -1);
  assert.equal(await page.inputValue('#rows'), '3x4');
});
