// Finds the deepest accepted input of each kind, and does everything with it. It also runs in a browser's worker.

import { callGraph, check, checkHlsl, explain, translate, tree } from 'subtend';

const nest = ([before, open, middle, close, after], depth) =>
  before + open.repeat(depth) + middle + close.repeat(depth) + after;

const GLSL = [
  ['o.x = ', '(-', 'u', ')', ';'],
  ['o.x = ', 'sin(', 'u', ')', ';'],
  ['int a[2]; o.x = float(', 'a[', 'k', ']', ');'],
  ['o.x = ', 'u > 0.0 ? ', 'u', ' : o.y++', ';'],
  ['', '{', 'o.x = u;', '}', ''],
  ['', 'if (u > 0.0) ', 'o.x = u;', '', ''],
  ['', 'for (int i = 0; i < k; i++) ', 'o.x += u;', '', ''],
  ['', 'do ', 'o.x++;', ' while (u > o.x);', ''],
  ['', 'switch (k) { case 1: o.y++; default: ', 'o.x = u;', '}', ''],
  ['float a[', 'int[', '1', '](1).length()', '];'],
];
const HLSL = [
  ['void f(bool b) {', '[branch] if (b) ; else ', ';', '', '}'],
  ['void f(int i) {', '[branch] switch (i) { default: ', ';', '}', '}'],
  ['static float x = ', '(float)(-', '1', ')', ';'],
  ['Buffer<int> b; static int x = ', 'b.Load(', '1', ')', ';'],
  ['static int x = ', '{', '1', '}', ';'],
  ['static int x = ', 'vector<int, ', '1', '>(1)', ';'],
  ['', '[[a]] cbuffer B {', '', '}', ''],
];

const shader = (globals, body) =>
  `#version 300 es\nprecision highp float; uniform float u; uniform int k; out vec4 o;\n${globals}\nvoid main() { ${body} }`;

function deepest(isRefused) {
  let [accepted, refused] = [0, 4096];
  while (refused - accepted > 1) {
    const middle = (accepted + refused) >> 1;
    if (isRefused(middle)) refused = middle;
    else accepted = middle;
  }
  return accepted;
}

function exercise(source, options) {
  for (const target of ['essl', 'glsl', 'hlsl', 'dxbc']) {
    const { ok, diagnostics, log } = translate(source, { ...options, target, listing: true });
    // Direct3D's own limit on nesting is lower.
    if (!ok && diagnostics.at(-1).code !== 'beyond-target') throw new Error(log);
  }
  explain(source, { ...options, target: 'essl' });
  if (!tree(source, options).ok || !callGraph(source, options).ok) throw new Error('no description');
}

/** Returns each depth. A stack overflow throws. */
export function reachTheDepths() {
  const options = { stage: 'fragment', limits: { MaxExpressionComplexity: 1 << 30 } };
  const glsl = GLSL.map((parts) => {
    const source = (depth) => shader('', nest(parts, depth));
    const depth = deepest((depth) => check(source(depth), options).log.includes('MaxNesting'));
    exercise(source(depth), options);
    return depth;
  });
  const hlsl = HLSL.map((parts) => deepest((depth) => checkHlsl(nest(parts, depth)).log.includes('MaxNesting')));

  const chain = (length) => {
    const functions = Array.from({ length }, (_, n) => `void f${n + 1}() { o.x++; f${n}(); }`);
    return shader(`void f0() {} ${functions.join('\n')}`, `f${length}();`);
  };
  const calls = deepest((length) => check(chain(length), options).log.includes('MaxCallStackDepth'));
  exercise(chain(calls), options);
  return { glsl, hlsl, calls };
}
