import type { DocumentName, Sources } from '../state.js';
import contoursFragment from './contours.frag.glsl';
import contoursVertex from './contours.vert.glsl';
import drops from './drops.glsl';
import endless from './endless.glsl';
import knotFragment from './knot.frag.glsl';
import knotVertex from './knot.vert.glsl';
import mistakes from './mistakes.glsl';

export interface Example {
  title: string;
  document: DocumentName;
  sources: Partial<Sources>;
}

export const FIRST_SOURCES: Sources = { vertex: knotVertex, fragment: knotFragment, shadertoy: drops };

export const EXAMPLES: Example[] = [
  { title: 'Knot (WebGL 2)', document: 'fragment', sources: { vertex: knotVertex, fragment: knotFragment } },
  {
    title: 'Contours (WebGL 1)',
    document: 'fragment',
    sources: { vertex: contoursVertex, fragment: contoursFragment },
  },
  { title: 'Drops (ray marcher)', document: 'shadertoy', sources: { shadertoy: drops } },
  { title: 'Mistakes', document: 'shadertoy', sources: { shadertoy: mistakes } },
  { title: 'An endless loop', document: 'shadertoy', sources: { shadertoy: endless } },
];
