// All that calls subtend runs here.

import { callGraph } from '../../src/index.js';
import { forBrowser, TARGET_OPTIONS } from '../../src/webgl/dialect.js';
import { serve } from '../background.js';
import type { State } from '../state.js';
import type { Finding } from './findings.js';
import { build, input } from './shaders.js';
import { viewOf } from './views.js';

/** For one pixel or vertex. Enough for a ray marcher, and few enough that an endless loop cannot hang the GPU. */
const LOOP_LIMIT = 20_000;
/** Nodes, with every call inlined. A driver that compiles far more can hold up the whole browser. */
const LARGEST_DRAWN = 50_000;

function sceneOf(state: State): Finding {
  for (const stage of ['vertex', 'fragment'] as const) {
    const functions = callGraph(...input(state, stage)).graph?.functions ?? [];
    if (functions.some(({ used, inlined }) => used && (inlined ?? 0) > LARGEST_DRAWN)) {
      return { kind: 'no scene', reason: `The ${stage} shader is valid, but too large to draw here` };
    }
  }
  const { vertex, program } = build(state, { ...TARGET_OPTIONS, loopLimit: LOOP_LIMIT });
  if (!vertex.ok || !program.ok) return { kind: 'no scene', reason: program.log };
  const scene = {
    isWebGl2: vertex.version === 300,
    isFlat: state.document === 'shadertoy',
    vertex: forBrowser(program.vertex.code),
    fragment: forBrowser(program.fragment.code),
    attributes: program.vertex.attributes,
    uniforms: program.interface.uniforms,
    blocks: program.interface.blocks,
  };
  return { kind: 'scene', scene };
}

serve(function* (state: State): Iterable<Finding> {
  const { vertex, fragment, program } = build(state, { target: 'essl', lint: true });
  const steps = vertex.ok && fragment.ok ? [vertex, fragment, program] : [vertex, fragment];
  const language = fragment.ok && fragment.version === 300 ? 'WebGL 2' : 'WebGL 1';
  yield { kind: 'verdict', diagnostics: steps.flatMap((step) => step.diagnostics), language };
  yield { kind: 'view', view: viewOf(state) };
  yield program.ok ? sceneOf(state) : { kind: 'no scene', reason: 'Fix the errors to draw this program' };
});
