// What the analysis worker tells the page.

import type { CalledFunction, Change, Diagnostic } from '../../src/index.js';
import type { Scene } from '../picture/scene.js';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
  label: string;
  caption: string;
  called: CalledFunction;
  /** Its place in the marked chain, from 1; 0 if it is not in it. */
  depth: number;
}

export interface Drawing {
  width: number;
  height: number;
  boxes: Box[];
  arrows: { points: Point[]; isInChain: boolean }[];
  /** The numbers of functions in the whole graph and in the whole chain. */
  functions: number;
  chainLength: number;
  isRecursive: boolean;
}

/** The contents of the open tab. */
export type View =
  | { kind: 'note'; text: string }
  | { kind: 'code'; text: string }
  | { kind: 'table'; rows: string[][] }
  | { kind: 'passes'; changes: Change[] }
  | { kind: 'calls'; drawing: Drawing };

/** They come in this order, so that errors are shown at once. A location's `file` is the name of its document. */
export type Finding =
  | { kind: 'verdict'; diagnostics: Diagnostic[]; language: string }
  | { kind: 'view'; view: View }
  | { kind: 'scene'; scene: Scene }
  | { kind: 'no scene'; reason: string };
