// Times each call of the built package, at its median. `npm run bench -- REGEX` chooses the inputs by name.

import fs from 'node:fs';

const started = performance.now();
/** @type {typeof import('../src/index.js')} */
const { check, compile, link, translate } = await import(new URL('../dist/index.js', import.meta.url).href);
check('void main() {}', { stage: 'vertex' });
console.log(`import and first call: ${(performance.now() - started).toFixed(0)} ms`);

/** @param {string} name */
const fixture = (name) => fs.readFileSync(new URL(`../../fixtures/programs/${name}`, import.meta.url), 'utf8');

/** @param {number} count */
function manyFunctions(count) {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  const functions = numbers.map(
    (n) => `vec4 layer${n}(vec2 at) {
      vec4 sum = vec4(0);
      for (int i = 0; i < 3; i++) sum += texture2D(map, at * ${n}.0 + float(i)) * weights[i];
      return sum.a > 0.5 ? normalize(sum) : mix(sum, weights[3], fract(at.x));
    }`,
  );
  return `precision highp float; uniform sampler2D map; uniform vec4 weights[4];
    ${functions.join('\n')}
    void main() { vec4 color = vec4(0); ${numbers.map((n) => `color += layer${n}(gl_FragCoord.xy);`).join('\n')}
      gl_FragColor = color; }`;
}

const corner = 'attribute vec4 corner; void main() { gl_Position = corner; }';
const inputs = [
  { name: 'small', vertex: corner, fragment: 'uniform lowp vec4 tint; void main() { gl_FragColor = tint; }' },
  { name: 'ordinary', vertex: fixture('skinned.vert'), fragment: fixture('skinned.frag') },
  { name: 'heavy', vertex: corner, fragment: manyFunctions(1000) },
];

/**
 * In milliseconds. The first half of the runs lets the engine optimise the module.
 * @param {() => { ok: boolean, log: string }} work
 */
function median(work) {
  const times = [];
  for (const end = performance.now() + 600; performance.now() < end || times.length < 10; ) {
    const start = performance.now();
    const { ok, log } = work();
    times.push(performance.now() - start);
    if (!ok) throw new Error(log);
  }
  const warm = times.slice(times.length >> 1).sort((a, b) => a - b);
  return Number(warm[warm.length >> 1]?.toPrecision(3));
}

/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const { name, vertex, fragment } of inputs.filter((input) => input.name.match(process.argv[2] ?? ''))) {
  /** @type {Record<string, number>} */
  const row = { bytes: fragment.length, check: median(() => check(fragment, { stage: 'fragment' })) };
  for (const target of /** @type {const} */ (['essl', 'glsl', 'hlsl', 'dxbc'])) {
    row[target] = median(() => translate(fragment, { stage: 'fragment', target }));
  }
  const first = compile(vertex, { stage: 'vertex', target: 'hlsl' });
  const second = compile(fragment, { stage: 'fragment', target: 'hlsl' });
  row.link = median(() => link(first, second));
  table[name] = row;
}
console.log('milliseconds for the fragment shader, and for a link to HLSL:');
console.table(table);
