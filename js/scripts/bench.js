// The package's rows of the table that `benches/interfaces/run` prints. The argument is the folder of its inputs.

import fs from 'node:fs';
import path from 'node:path';

/** @type {typeof import('../src/index.js')} */
const { check, compile, link, translate } = await import(new URL('../dist/index.js', import.meta.url).href);

/** @param {string} name */
const read = (name) => fs.readFileSync(path.join(process.argv[2] ?? '.', name), 'utf8');
const inputs = ['small', 'ordinary', 'heavy'].map((name) => ({
  vertex: read(`${name}.vert`),
  fragment: read(`${name}.frag`),
}));

/**
 * Prints the microseconds that the work takes at best, for each input. A second lets the engine optimise the module.
 * @param {string} feature
 * @param {(input: { vertex: string, fragment: string }) => () => { ok: boolean, log: string }} prepare
 */
function row(feature, prepare) {
  const times = inputs.map(prepare).map((work) => {
    let best = Number.POSITIVE_INFINITY;
    for (const end = performance.now() + 1000; performance.now() < end; ) {
      const start = performance.now();
      const { ok, log } = work();
      best = Math.min(best, performance.now() - start);
      if (!ok) throw new Error(log);
    }
    return (best * 1000).toFixed(1);
  });
  console.log(`| JavaScript | ${feature} | ${times.join(' | ')} |`);
}

row('check', (input) => () => check(input.fragment, { stage: 'fragment' }));
for (const target of /** @type {const} */ (['essl', 'glsl', 'hlsl', 'dxbc'])) {
  row(target, (input) => () => translate(input.fragment, { stage: 'fragment', target }));
}
row('link dxbc', (input) => {
  const vertex = compile(input.vertex, { stage: 'vertex', target: 'dxbc' });
  const fragment = compile(input.fragment, { stage: 'fragment', target: 'dxbc' });
  return () => link(vertex, fragment);
});
