// Bad input, unsolved positions, and a server that fails.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { browse, click, inSight, position, press, settled, shows } from './harness.js';

browse('a typo keeps the bar, and gets an example', '?rows=3x4', async (page) => {
  await page.fill('#rows', '8x');
  await press(page, 'Enter');
  assert.match(await page.textContent('#error'), /like 8x10/);
  assert.ok(await inSight(page, '#error'));
  assert.equal(await position(page), '3x4');
});

browse('text from the address stays text', '?rows=3,<img src=x>', async (page, server) => {
  await shows(page, '#error', /^Error: .*</);
  assert.equal(await page.locator('img').count(), 1);
  assert.equal(await page.inputValue('#rows'), '3,<img src=x>');
  await page.goto(`${server.origin}?rows=3x4&moves=2.2-3.3`);
  await shows(page, '#error', '(3,3) is not a bite of 4,1,1');
  assert.equal(await position(page), '4,1,1');
});

browse('the engine says that it cannot play', '?rows=30x31&engine', async (page) => {
  assert.match(await page.textContent('#detail'), /cannot play here.*strategy stealing/);
  assert.match(await page.textContent('#cost'), /out of reach: .* years/);
  assert.equal(await page.isVisible('#copy'), false);
  await click(page, '#piece-7-5');
  assert.equal(await page.textContent('#last-move'), 'You bit (7,5).');
});

browse('the advice works, and the page notices', '?rows=100^3,3^40', async (page, server) => {
  const command = await page.textContent('#command');
  await shows(page, '#store', server.store);
  await click(page, '#copy');
  await shows(page, '#copy', /Copied|Selected/);
  await page.shoot('advice');
  await click(page, '#piece-2-2');
  execFileSync('/bin/sh', ['-c', command], { cwd: '/', env: { PATH: '' }, stdio: 'ignore' });
  await click(page, '#undo');
  assert.match(await page.textContent('#detail'), /from the store/);
});

browse('a bite that the server sleeps through is not played later', '', async (page, server) => {
  server.process.kill('SIGSTOP');
  await page.click('#piece-4-9');
  await shows(page, '#waiting', 'Waiting');
  await shows(page, '#error', /does not answer.*step was not taken/);
  server.process.kill('SIGCONT');
  await shows(page, '#error', 'please repeat it');
  await settled(page);
  assert.equal(await position(page), '8x10');
});

browse('a new action cancels the one that waits', '', async (page, server) => {
  server.process.kill('SIGSTOP');
  await page.click('#piece-4-9');
  await page.click('#piece-5-6');
  server.process.kill('SIGCONT');
  await settled(page);
  assert.equal(await position(page), '10,10,10,10,5,5,5,5');
});

browse('the view outlives the server', '?atlas=1', async (page, server) => {
  await server.stop();
  await click(page, '#board-8-10');
  await shows(page, '#error', 'does not answer');
  assert.ok(await inSight(page, '#error') && await page.isVisible('#atlas'));
  await server.start(new URL(server.origin).port);
  await shows(page, '#error', 'server is back, so');
  await click(page, '#board-8-10');
  assert.equal(await position(page), '8x10');
});

browse('the engine tries again when its reply is lost', '?rows=2x5&engine', async (page) => {
  await page.route('**/api/move*', (route) => route.abort(), { times: 1 });
  await click(page, '#piece-2-3');
  await shows(page, '#last-move', 'The engine bit (1,4).');
});

browse('the notice of a damaged store stays', '', async (page, server) => {
  await page.route('**/api/position*', (route) =>
    route.fulfill({ status: 500, json: { error: 'the store is damaged' } }), { times: 1 });
  await click(page, '#piece-4-9');
  server.solve('8x10');
  await shows(page, '#detail', 'from the store');
  assert.match(await page.textContent('#error'), /damaged/);
});
