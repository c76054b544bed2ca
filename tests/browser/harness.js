// Runs each test on a desktop and on a phone, with a server and a store of its own.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { chromium, firefox } from 'playwright-core';

const { CHOMP, CHROMIUM, FIREFOX, SCREENSHOTS } = process.env;
const DEVICES = {
  desktop: { viewport: { width: 1200, height: 760 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: !FIREFOX, isMobile: !FIREFOX },
};
let browser;

// Playwright is held at 1.62, since 1.66 sends a command that Firefox ESR 153 does not know.
before(async () => {
  browser = await (FIREFOX ? firefox.launch({ channel: 'moz-firefox', executablePath: FIREFOX })
    : chromium.launch({ executablePath: CHROMIUM, args: ['--disable-quic'] }));
});
after(() => browser?.close());

class Server {
  scratch = mkdtempSync(join(tmpdir(), 'chomp-'));
  store = join(this.scratch, 'my store');

  async start(port = 0) {
    this.process = spawn(CHOMP, ['serve', '--port', port, '--db', this.store, '--quiet']);
    this.origin = `${await once(this.process.stdout, 'data')}`.trim();
  }

  async stop() {
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  run(...words) {
    execFileSync(CHOMP, [...words, '--db', this.store, '--quiet']);
  }

  solve(box) {
    this.run('solve', box);
  }
}

export const settled = (page) =>
  page.waitForSelector('#views[aria-busy=false]', { state: 'attached' });

/** A test also fails on an exception in the page, a request to elsewhere, or too wide a page. */
export function browse(name, address, body) {
  for (const [device, options] of Object.entries(DEVICES)) {
    test(`${name} (${device})`, async (t) => {
      const page = await browser.newPage(options);
      const server = new Server();
      await server.start();
      t.after(async () => {
        await page.close();
        await server.stop();
        rmSync(server.scratch, { recursive: true });
      });
      const faults = [];
      page.on('pageerror', (error) => faults.push(error));
      page.on('request', (request) =>
        request.url().startsWith(server.origin) || faults.push(request.url()));
      // In Firefox, Playwright would add an inline style for it, which the page forbids.
      page.shoot = (picture) => FIREFOX
        || page.screenshot({ path: join(SCREENSHOTS, `${picture}-${device}.png`), fullPage: true });
      page.tapAt = (x, y) => (options.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
      await page.goto(server.origin + address);
      await settled(page);
      await body(page, server);
      assert.deepEqual(faults, []);
      assert.ok(await page.evaluate('document.documentElement.scrollWidth')
        <= options.viewport.width);
    });
  }
}

export const ids = (page, selector) => page.$$eval(selector, (all) => all.map(({ id }) => id));
export const position = (page) => page.textContent('#link');
export const focused = (page) => page.evaluate('document.activeElement.id');
export const shows = (page, id, text) => page.locator(id).filter({ hasText: text }).waitFor();

export async function click(page, ...selectors) {
  for (const selector of selectors) {
    await page.click(selector);
    await settled(page);
  }
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Steps through the history; -1 is Back. */
export async function travel(page, steps) {
  await page.evaluate(`new Promise((done) => {
    addEventListener('popstate', () => done(), { once: true });
    history.go(${steps});
  })`);
  await settled(page);
}

/** Whether nothing covers the element's middle, and that is on the screen. */
export const inSight = (page, selector) => page.$eval(selector, (element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(
    element.ownerDocument.elementFromPoint(left + width / 2, top + height / 2));
});

/** The middle of an element on the screen, once it has been scrolled into view. */
export async function middleOf(page, selector) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function type(page, text) {
  await page.fill('#rows', text);
  await press(page, 'Enter');
}
