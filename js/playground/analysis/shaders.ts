// The page's state as calls to the package.

import { type CheckOptions, compile, link, type Stage, type Target, type TargetOptions } from '../../src/index.js';
import type { State } from '../state.js';

const SHADERTOY_VERTEX = `#version 300 es
in vec2 position;
void main() { gl_Position = vec4(position, 0.0, 1.0); }`;

export function input(state: State, stage: Stage): [string, CheckOptions] {
  const limits = { MaxCallStackDepth: state.depth };
  if (state.document !== 'shadertoy') return [state.sources[stage], { stage, name: stage, limits }];
  if (stage === 'vertex') return [SHADERTOY_VERTEX, { stage }];
  return [state.sources.shadertoy, { shadertoy: true, name: 'shadertoy', limits }];
}

export function shownStage(state: State): Stage {
  return state.document === 'vertex' ? 'vertex' : 'fragment';
}

export function build<T extends Target>(state: State, more: TargetOptions & { target: T; lint?: boolean }) {
  const stage = (name: Stage) => {
    const [source, options] = input(state, name);
    return compile<T>(source, { ...options, ...more });
  };
  const [vertex, fragment] = [stage('vertex'), stage('fragment')];
  return { vertex, fragment, program: link(vertex, fragment, { listing: true }) };
}
