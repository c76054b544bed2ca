import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { chromium } from 'playwright-core';

const { CHOMP, CHROMIUM, SCREENSHOTS } = process.env;
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const scratch = mkdtempSync(join(tmpdir(), 'chomp-'));
let server, browser, origin;

before(async () => {
  const options = ['--db', join(scratch, 'store'), '--quiet'];
  for (const box of ['14x16', '9x26', '6x93']) execFileSync(CHOMP, ['solve', box, ...options]);
  server = spawn(CHOMP, ['serve', '--port', '0', ...options]);
  origin = `${await once(server.stdout, 'data')}`.trim();
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-quic'] });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(scratch, { recursive: true });
});

/** Each test also fails on an exception in the page, and on a request to anywhere else. */
function browse(name, address, body, device = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, ...device });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error));
    page.on('request', (request) => request.url().startsWith(origin) || faults.push(request.url()));
    await page.goto(origin + address);
    await settled(page);
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const settled = (page) => page.waitForSelector('#bar-view[aria-busy=false]', { state: 'attached' });
const ids = (page, selector) => page.$$eval(selector, (all) => all.map(({ id }) => id));
const rowsInUrl = (page) => new URL(page.url()).searchParams.get('rows');
const shoot = (page, name) =>
  page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });

async function click(page, selector) {
  await page.click(selector);
  await settled(page);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

browse('hovering shows a bite, a click plays it and undo takes it back', '', async (page) => {
  assert.deepEqual(await ids(page, '.piece:has-text("★")'), ['piece-4-9', 'piece-5-6']);
  await page.hover('#piece-5-6');
  assert.equal((await ids(page, '.bitten')).length, 4 * 5);
  await shoot(page, 'hover');
  await click(page, '#piece-5-6');
  assert.equal(rowsInUrl(page), '10,10,10,10,5,5,5,5');
  assert.match(await page.textContent('#detail'), /^P-position/);
  await click(page, '#piece-1-1');
  await click(page, '#undo');
  assert.equal(rowsInUrl(page), '8x10');
  await page.uncheck('#hints');
  assert.deepEqual(await ids(page, '.piece:has-text("★")'), []);
});

browse('the address carries the position', '?rows=6x13', async (page) => {
  await click(page, '#piece-3-4');
  const pieces = await ids(page, '.piece');
  await page.reload();
  await settled(page);
  assert.equal(pieces.length, 2 * 13 + 4 * 3);
  assert.deepEqual(await ids(page, '.piece'), pieces);
});

browse('the engine wins a game that it starts', '?rows=4x7&engine', async (page) => {
  await click(page, '#engine-move');
  assert.equal(await page.textContent('#last-move'), 'The engine bit (3,4).');
  await click(page, '#piece-2-6');
  await shoot(page, 'engine');
  await click(page, '#undo');
  assert.equal(rowsInUrl(page), '7,7,3,3');
  while (rowsInUrl(page) !== '1x1') await click(page, '.piece >> nth=-1');
  assert.equal(await page.textContent('#verdict'), 'The engine wins');
}, { colorScheme: 'dark' });

browse('the winning bites beat the engine', '?rows=3x4', async (page) => {
  await page.check('#opponent');
  while (rowsInUrl(page) !== '1x1') await click(page, '#winning button >> nth=0');
  assert.equal(await page.textContent('#verdict'), 'You win!');
});

browse('the last to bite has won, and the next board is a game too', '?rows=1x3', async (page) => {
  await click(page, '#piece-1-2');
  await page.check('#opponent');
  assert.equal(await page.textContent('#verdict'), 'You win!');
  await page.fill('#rows', '2x5');
  await page.keyboard.press('Enter');
  await page.waitForURL(/rows=2x5&engine$/);
});

browse('the keyboard alone plays', '?rows=3x4', async (page) => {
  await press(page, ...Array(5).fill('Tab'), 'ArrowDown');
  assert.equal(await page.getAttribute('#bar', 'aria-activedescendant'), 'piece-2-2');
  await press(page, 'ArrowRight', 'Enter');
  assert.equal(rowsInUrl(page), '4,2,2');
  await press(page, 'u');
  assert.equal(rowsInUrl(page), '3x4');
});

browse('a huge bar has only the pieces in view', '?rows=2x1000000', async (page) => {
  await press(page, ...Array(5).fill('Tab'), 'ArrowDown', 'End');
  assert.ok((await ids(page, '.piece')).length < 200);
  assert.deepEqual(await ids(page, '.wins'), ['piece-2-1000000']);
  await shoot(page, 'huge');
  await press(page, 'Enter');
  assert.equal(rowsInUrl(page), '1000000,999999');
});

browse('an unsolved position is not guessed', '?rows=24x25&engine', async (page) => {
  assert.equal(await page.textContent('#verdict'), 'Not solved');
  assert.match(await page.textContent('#detail'), /chomp solve 24x25/);
  assert.match(await page.textContent('#detail'), /strategy stealing/);
  await click(page, '#piece-24-25');
  assert.equal(await page.textContent('#last-move'), 'You bit (24,25).');
  await shoot(page, 'unknown');
});

browse('a recorded board is answered with no store', '?rows=13x36', async (page) => {
  assert.match(await page.textContent('#detail'), /^N-position.*record/);
});

browse('text from the address stays text', '?rows=<img src=x>', async (page) => {
  assert.match(await page.textContent('#error'), /^Error: .*</);
  assert.equal(await page.locator('img').count(), 1);
  assert.equal(await page.inputValue('#rows'), '<img src=x>');
  await page.fill('#rows', '5^2, 3');
  await page.keyboard.press('Enter');
  await page.waitForURL(/rows=5,5,3$/);
});

browse('the atlas opens a board', '?atlas=1', async (page) => {
  const several = await ids(page, '#atlas a:has-text("2")');
  assert.deepEqual(several.filter((id) => id.startsWith('board-8-')),
    ['board-8-10', 'board-8-22', 'board-8-23']);
  await page.hover('#board-8-22');
  await shoot(page, 'atlas');
  await page.focus('#board-1-1');
  await press(page, 'ArrowDown', 'ArrowRight', 'ArrowRight');
  assert.equal(await page.textContent('#atlas-board'), '2×3 has 1 winning opening (2,3)');
  await page.click('#wider');
  await page.waitForSelector('#board-1-46');
  await page.click('#wider');
  await page.click('#board-6-93');
  await page.waitForSelector('#winning button');
  assert.deepEqual(await page.locator('#winning button').allTextContents(),
    ['★ Bite (2,52)', '★ Bite (3,39)']);
});

browse('both views fit a phone', '', async (page) => {
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await shoot(page, 'phone');
  assert.equal(await width(), 360);
  await page.tap('#piece-4-9');
  await page.waitForURL(/rows=10,10,10,8,8,8,8,8$/);
  await page.tap('#to-atlas');
  await page.waitForSelector('#board-8-10');
  await shoot(page, 'phone-atlas');
  assert.equal(await width(), 360);
}, PHONE);
