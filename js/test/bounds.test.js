import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, compile, link, translate } from 'subtend';
import { reachTheDepths } from './nests.js';

const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parameters) {
    super(...parameters);
    memories.push(this.exports.memory);
  }
};
const megabytes = () => memories.at(-1).buffer.byteLength / 2 ** 20;

const VERTEX = 'attribute vec4 corner; void main() { gl_Position = corner; }';
const FRAGMENT = 'uniform lowp vec4 tint; void main() { gl_FragColor = tint; }';

test('the deepest accepted input fits the stack', () => {
  const { glsl, hlsl, calls } = reachTheDepths();
  assert.ok(
    glsl.every((depth) => depth >= 256 && depth <= 520),
    `${glsl}`,
  );
  assert.ok(
    hlsl.every((depth) => depth >= 128 && depth <= 520),
    `${hlsl}`,
  );
  assert.equal(calls, 254);
});

test('a loop that never yields needs no more memory, and its first results still work', () => {
  let asked = 0;
  const include = () => (asked++ === 0 ? VERTEX : 'changed');
  const vertex = compile('#include "main"', { stage: 'vertex', target: 'hlsl', include });
  const fragment = () => compile(`${FRAGMENT} // ${'-'.repeat(10_000)}`, { stage: 'fragment', target: 'hlsl' });
  const first = link(vertex, fragment());
  const churn = () => Array.from({ length: 1500 }, fragment);

  churn();
  const settled = megabytes();
  churn();
  assert.ok(megabytes() <= settled + 1, `${settled} MB grew to ${megabytes()}`);
  assert.equal(first.uniformLocation('tint').fragment.offset, 0);
  assert.equal(link(vertex, fragment()).vertex.code, first.vertex.code);
  assert.equal(asked, 1);
});

test('a huge shader is translated or refused by name, and its memory is given back', async () => {
  const vertex = compile(VERTEX, { stage: 'vertex' });
  const statements = `void main() { ${'gl_PointSize += 1.0;\n'.repeat(100_000)} }`;
  assert.ok(translate(statements, { stage: 'vertex', target: 'essl' }).code.length > 2_000_000);
  assert.match(check('é'.repeat(40 << 20), { stage: 'vertex' }).log, /MaxSourceSize/);
  assert.match(check(`void main() { ${'('.repeat(1 << 20)} }`, { stage: 'vertex' }).log, /MaxNesting/);
  assert.ok(megabytes() >= 128);

  await Promise.resolve();
  assert.ok(link(vertex, compile(FRAGMENT, { stage: 'fragment' })).ok);
  assert.ok(megabytes() < 16);
});

test('an interface that is too large to list throws by name', () => {
  const shader = compile(FRAGMENT, { stage: 'fragment', limits: { MaxOutputSize: 100 } });
  assert.throws(() => shader.interface, { name: 'RangeError', message: /MaxOutputSize/ });
});
