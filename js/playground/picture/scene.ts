// What the page and the picture's worker say to each other.

import type { ActiveBlock, ActiveVariable, Bindings } from '../../src/index.js';

/** A program in ESSL, and its reflection. */
export interface Scene {
  isWebGl2: boolean;
  /** Whether the grid's four corners will do. Small triangles make a costly fragment shader several times slower. */
  isFlat: boolean;
  vertex: string;
  fragment: string;
  attributes: Bindings<'essl'>['attributes'];
  uniforms: ActiveVariable[];
  blocks: ActiveBlock[];
}

export function isSameProgram(a: Scene, b: Scene): boolean {
  return a.vertex === b.vertex && a.fragment === b.fragment;
}

export interface Frame {
  scene: Scene;
  /** In pixels. A slow shader gets fewer. */
  width: number;
  height: number;
  /** How long it may take at full size, in milliseconds. */
  budget: number;
  seconds: number;
  count: number;
  /** From 0 to 1, and from the bottom left: where the pointer was last dragged to, and where that began. */
  pointer: [number, number, number, number];
  isDragging: boolean;
}
