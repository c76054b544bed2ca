// Playing a game, and keeping it.

import assert from 'node:assert/strict';

import {
  browse, click, focused, ids, inSight, middleOf, position, press, reload, settled, shows, travel,
} from './harness.js';

const stars = (page) => ids(page, '.piece:has-text("★")');
const verdict = (page) => page.textContent('#verdict');

browse('hovering shows a bite, a click plays it and undo takes it back', '', async (page) => {
  assert.deepEqual(await stars(page), ['piece-4-9', 'piece-5-6']);
  await page.hover('#piece-5-6');
  assert.equal((await ids(page, '.bitten')).length, 4 * 5);
  await page.shoot('hover');
  await click(page, '#piece-5-6');
  assert.equal(await position(page), '10,10,10,10,5,5,5,5');
  assert.match(await page.textContent('#detail'), /^P-position/);
  await click(page, '#piece-1-1', '#undo');
  assert.equal(await position(page), '8x10');
});

browse('a game that is won stays won', '?rows=4x7&engine', async (page) => {
  while (await position(page) !== '1x1') await click(page, '#winning button >> nth=0');
  await reload(page);
  assert.equal(await verdict(page), 'You win!');
});

browse('a game outlives Back, a reload and the atlas', '?rows=6x13', async (page) => {
  await click(page, '#piece-3-4', '#piece-2-9');
  await reload(page);
  await click(page, '#to-atlas');
  await reload(page);
  await click(page, '#to-bar');
  assert.equal(await position(page), '13,8,3,3,3,3');
  await travel(page, -3);
  assert.equal(await position(page), '13,13,3,3,3,3');
  await click(page, '#undo');
  assert.equal(await position(page), '6x13');
});

browse('the engine keeps the first move, and wins', '?rows=4x7&engine', async (page) => {
  await click(page, '#engine-starts');
  for (const control of ['#undo', '#restart']) {
    await click(page, '#piece-2-6', control);
    assert.equal(await page.textContent('#last-move'), 'The engine bit (3,4).');
    assert.equal(await verdict(page), 'Your move');
  }
  await click(page, '#piece-2-6');
  await page.shoot('engine');
  await travel(page, -1);
  assert.equal(await position(page), '7,7,3,3');
  while (await position(page) !== '1x1') await click(page, '.piece >> nth=-1');
  assert.equal(await verdict(page), 'The engine wins');
});

browse('the engine moves when it is ticked, or asked', '?rows=2x5', async (page) => {
  await click(page, '#engine-move');
  assert.equal(await position(page), '5,4');
  await click(page, '#piece-2-3');
  await page.focus('#opponent');
  await press(page, 'Enter');
  assert.equal(await page.textContent('#last-move'), 'The engine bit (1,4).');
});

browse('undo works while the engine waits', '?rows=4x7&engine', async (page) => {
  await page.route('**/api/move*', () => {});
  await page.click('#piece-4-7');
  await shows(page, '#verdict', 'The engine to move');
  await page.click('#piece-4-6');
  await click(page, '#undo');
  assert.equal(await position(page), '4x7');
});

browse('hidden stars stay hidden', '', async (page) => {
  await click(page, '#piece-8-10', '#hints');
  await reload(page);
  await travel(page, -1);
  assert.deepEqual([await position(page), await stars(page)], ['8x10', []]);
  assert.equal(await page.isChecked('#hints'), false);
});

browse('no control moves, and a second Enter is harmless', '', async (page) => {
  const places = () => page.$$eval('#bar, #undo, #restart, #opponent, #hints', (all) =>
    all.map(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]));
  const before = await places();
  await page.focus('#bite-4-9');
  await press(page, 'Enter', 'Enter');
  assert.equal(await position(page), '10,10,10,8,8,8,8,8');
  assert.equal(await focused(page), 'winning');
  assert.deepEqual(await places(), before);
  await click(page, '#undo');
  assert.deepEqual([await places(), await focused(page)], [before, 'undo']);
});

browse('the keyboard alone plays', '?rows=3x4', async (page) => {
  await press(page, ...Array(5).fill('Tab'), 'ArrowDown');
  assert.equal(await page.getAttribute('#bar', 'aria-activedescendant'), 'piece-2-2');
  await press(page, 'ArrowRight', 'Enter');
  assert.equal(await position(page), '4,2,2');
  await press(page, 'u');
  assert.equal(await position(page), '3x4');
});

browse('a wide bar says so, and leads to each mark', '?rows=6x93', async (page) => {
  assert.match(await page.textContent('#in-view'), /goes on: columns 1–\d+ of 93/);
  assert.equal(await page.textContent('#marks'), '★★');
  await click(page, '#show-2-52');
  await page.shoot('wide');
  assert.ok(await inSight(page, '#piece-2-52'));
  await click(page, '#to-atlas', '#to-bar');
  assert.ok(await inSight(page, '#piece-2-52'));
  assert.equal(await position(page), '6x93');
});

browse('a click counts though the bar scrolls during it', '?rows=6x93', async (page) => {
  await page.mouse.move(...await middleOf(page, '#piece-3-4'));
  await page.mouse.down();
  await page.$eval('#bar', (bar) => new Promise((done) => {
    bar.addEventListener('scroll', () => done(), { once: true });
    bar.scrollBy(2, 0);
  }));
  await page.mouse.up();
  await settled(page);
  assert.equal(await page.textContent('#last-move'), 'The last bite was (3,4).');
});

browse('a far bite of the engine can be seen', '?rows=2x5000&engine=first', async (page) => {
  await click(page, '#show-2-5000');
  assert.ok((await ids(page, '.piece')).length < 200);
  assert.ok(await inSight(page, '.eaten:has-text("●")'));
  await page.shoot('far');
  assert.ok(await page.$eval('.across:text-is("5000")', (label) => {
    const text = label.ownerDocument.createRange();
    text.selectNodeContents(label);
    return text.getBoundingClientRect().right
      <= label.closest('#bar').getBoundingClientRect().right;
  }));
});

browse('the end of a huge bar is one key away', '?rows=2x500000', async (page) => {
  await press(page, ...Array(5).fill('Tab'), 'ArrowDown', 'End', 'Enter');
  assert.equal(await position(page), '500000,499999');
});
