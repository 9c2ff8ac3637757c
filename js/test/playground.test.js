import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';
import { launch } from './browser.js';

const PAGE = pathToFileURL('dist/playground.html').href;

const browser = await launch();
after(() => browser.close());

const faults = [];
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

const settled = (page) => page.waitForSelector('main[aria-busy=false]');
const linkTo = (state) => `${PAGE}#${deflateSync(JSON.stringify(state)).toString('base64url')}`;
const shadertoy = (source, more) => linkTo({ sources: { shadertoy: source }, document: 'shadertoy', ...more });

/** The picture starts paused, which spares a machine without a GPU. */
async function open(url = PAGE, viewport = { width: 1000, height: 640 }) {
  const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(url);
  await settled(page);
  return page;
}

/** Waits until the picture is live, and `holds` for its colours, each written as `r,g,b`. */
async function pictureWhere(page, holds) {
  const readColours = () => {
    if (document.querySelector('.stopped')) return [];
    const copy = new OffscreenCanvas(32, 32).getContext('2d');
    copy.drawImage(document.querySelector('#picture'), 0, 0, 32, 32);
    const { data } = copy.getImageData(0, 0, 32, 32);
    return [...new Set(Array.from({ length: 1024 }, (_, at) => data.slice(4 * at, 4 * at + 3).join()))];
  };
  for (let tries = 0; !holds(await page.evaluate(readColours)); tries++) {
    assert.ok(tries < 450, `never ${holds}: ${await page.textContent('#picture-message')}`);
    await page.waitForTimeout(200);
  }
}

async function replaceSource(page, source) {
  await page.focus('#editor .cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

test('an error appears as one types, and goes away', async () => {
  const page = await open();
  assert.equal(await page.textContent('#status'), 'Valid WebGL 2');
  await pictureWhere(page, (colours) => colours.length > 50);

  await page.getByText('precision', { exact: true }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(' /* größe 😀 */ float x = nothing;');
  assert.equal(await page.textContent('.cm-lintRange-error'), 'nothing');
  assert.equal(await page.textContent('#status'), '1 error');
  assert.match(await page.textContent('#problems'), /undeclared-name.*fragment:3:/s);
  await page.waitForSelector('.stopped');

  await page.keyboard.press('ControlOrMeta+z');
  await page.waitForSelector('#status.valid');
  assert.equal(await page.locator('.cm-lintRange-error, #problems li').count(), 0);
  await pictureWhere(page, (colours) => colours.length > 50);
});

test('each tab fills, by keyboard alone', async () => {
  const page = await open();
  const expected = [
    /cbuffer Uniforms/,
    /ps_5_0/,
    /#version 300 es/,
    /#version 330/,
    /uniformtimefloat_utimeVS b0 \+ 0, PS b0 \+ 0/,
    /LIGHTS/,
    /\+\d+−\d+@@/,
    /shade\d+ nodes/,
  ];
  await page.focus('#editor .cm-content');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  for (const pattern of expected) {
    await settled(page);
    assert.match(await page.textContent('#output'), pattern);
    await page.keyboard.press('ArrowRight');
  }
});

test('the deepest chain is marked, and the depth limit refuses its end', async () => {
  const page = await open(linkTo({ tab: 'calls' }));
  assert.deepEqual(await page.locator('.chain .label').allTextContents(), ['main', 'shade', 'film', 'spectrum']);
  await page.fill('#depth', '3');
  await settled(page);
  assert.deepEqual(await page.locator('.refused .label').allTextContents(), ['spectrum']);
  assert.match(await page.textContent('#problems'), /calls-too-deep/);
});

test('each example is drawn, or has the errors that it promises', async () => {
  const page = await open();
  for (const label of (await page.locator('#examples option:enabled').allTextContents()).slice(1)) {
    await page.selectOption('#examples', { label });
    await settled(page);
    assert.match(await page.textContent('#status'), label === 'Mistakes' ? /^3 errors$/ : /^Valid WebGL \d$/, label);
    if (label === 'Mistakes') continue;
    await pictureWhere(page, (colours) => colours.length > 20);
    // So that the next picture cannot be taken for this one.
    await replaceSource(page, 'broken');
    await page.waitForSelector('.stopped');
  }
});

test('a shared URL comes back the same, and a damaged one is named', async () => {
  const source = 'void mainImage(out vec4 c, vec2 p) { c = vec4(1, 0, 1, 1); } // größe 😀 #%&';
  const page = await open();
  await page.click('#documents >> text=Shadertoy');
  await replaceSource(page, source);
  await page.click('#tabs >> text=Calls');
  await page.fill('#depth', '9');
  await page.click('#share');
  await page.waitForSelector('#notice:not(:empty)');

  const other = await open(await page.evaluate(() => location.href));
  assert.equal(await other.textContent('#editor .cm-content'), source);
  assert.deepEqual(await other.locator('[aria-selected=true]').allTextContents(), ['Shadertoy', 'Calls']);
  assert.equal(await other.inputValue('#depth'), '9');
  await pictureWhere(other, (colours) => colours.join() === '255,0,255');

  await other.goto(page.url().slice(0, -20));
  await other.waitForSelector('#notice >> text=damaged');
});

test("a shader's text stays text", async () => {
  const markup = '<img src=x onerror=alert(1)></script>';
  const page = await open(shadertoy(`#error ${markup}`, { tab: '<img>', depth: '<img>' }));
  assert.ok((await page.textContent('#problems')).includes(markup));
  assert.ok((await page.textContent('#output')).includes('img'));
  assert.equal(await page.locator('img[src=x]').count(), 0);
});

test('endless loops end, and the picture survives a lost context', async () => {
  const endless = `void mainImage(out vec4 c, vec2 p) {
    while (iTime >= 0.0) while (iTime >= 0.0) while (iTime >= 0.0) c = vec4(0, 1, 0, 1); }`;
  const page = await open(shadertoy(endless));
  await pictureWhere(page, (colours) => colours.join() === '0,255,0');

  const loseContextAtNextDraw = () => {
    const { prototype } = WebGL2RenderingContext;
    const { drawElements } = prototype;
    prototype.drawElements = function () {
      prototype.drawElements = drawElements;
      this.getExtension('WEBGL_lose_context').loseContext();
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(loseContextAtNextDraw)));
  await replaceSource(page, 'void mainImage(out vec4 c, vec2 p) { c = vec4(0, 0, 1, 1); }');
  await page.click('#retry');
  await pictureWhere(page, (colours) => colours.join() === '0,0,255');
});

test('a huge shader is judged and not drawn, and a newer text need not wait for it', async () => {
  const levels = Array.from({ length: 60 }, (_, n) => `float f${n + 1}() { return f${n}() + f${n}(); }`);
  const doubling = `float f0() { return iTime; } ${levels.join('\n')} void mainImage(out vec4 c, vec2 p) { c = vec4(f60()); }`;
  const page = await open(shadertoy(doubling));
  assert.match(await page.textContent('#picture-message'), /too large to draw/);
  assert.match(await page.textContent('#output'), /MaxInlinedSize/);

  const long = `void mainImage(out vec4 c, vec2 p) {\n${'c += sin(c * p.x);\n'.repeat(200_000)}}`;
  await page.goto(shadertoy(long, { tab: 'passes' }));
  await page.waitForSelector('main[aria-busy=true]');
  await replaceSource(page, 'void mainImage(out vec4 c, vec2 p) { c = 1; }');
  await page.waitForSelector('#problems >> text=type-mismatch');
});

test('a narrow screen needs no scrolling sideways', async () => {
  const page = await open(linkTo({ tab: 'calls' }), { width: 320, height: 640 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  for (const control of await page.locator('button:visible, select:visible, input:visible').all()) {
    const { x, width } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 320, await control.textContent());
  }
});
