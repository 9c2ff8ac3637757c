// All that the page shows follows from one value, which is kept in the URL's fragment.

import type { Target } from '../src/index.js';
import { FIRST_SOURCES } from './examples/index.js';

export const DOCUMENTS = ['vertex', 'fragment', 'shadertoy'] as const;
export const TABS = ['hlsl', 'dxbc', 'essl', 'glsl', 'reflection', 'tree', 'passes', 'calls'] as const;
const TARGETS = ['hlsl', 'dxbc', 'essl', 'glsl'] as const;

export type DocumentName = (typeof DOCUMENTS)[number];
export type Tab = (typeof TABS)[number];
export type Sources = Record<DocumentName, string>;

export interface State {
  sources: Sources;
  /** The one in the editor. */
  document: DocumentName;
  tab: Tab;
  /** Whose passes are shown. */
  target: Target;
  /** `MaxCallStackDepth`. */
  depth: number;
}

export const DEEPEST = 256;
export const FIRST_STATE: State = {
  sources: FIRST_SOURCES,
  document: 'fragment',
  tab: 'hlsl',
  target: 'hlsl',
  depth: DEEPEST,
};

/** In bytes of JSON. A short link can unpack to gigabytes. */
const LARGEST_STATE = 4 << 20;
/** Firefox and Chromium take no less. */
const LONGEST_FRAGMENT = 1_000_000;

/** The documents that are compiled together with `document`. */
export function documentsWith(document: DocumentName): DocumentName[] {
  return document === 'shadertoy' ? ['shadertoy'] : ['vertex', 'fragment'];
}

/** Nothing if it is too large for a URL. */
export async function toFragment(state: State): Promise<string | undefined> {
  const sources = Object.fromEntries(documentsWith(state.document).map((name) => [name, state.sources[name]]));
  const json = new Blob([JSON.stringify({ ...state, sources })]);
  if (json.size > LARGEST_STATE) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  if (packed.byteLength > LONGEST_FRAGMENT * 0.75) return undefined;
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

async function unpack(fragment: string): Promise<Partial<State>> {
  const packed = Uint8Array.from(atob(fragment.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LARGEST_STATE) throw new RangeError('the state is too large');
      output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(bounded);
  return new Response(unpacked).json();
}

/** Rejects if the fragment is damaged. A field of the wrong kind gets its first value. */
export async function fromFragment(fragment: string): Promise<State> {
  const given = await unpack(fragment);
  const source = (name: DocumentName) =>
    typeof given.sources?.[name] === 'string' ? given.sources[name] : FIRST_SOURCES[name];
  return {
    sources: { vertex: source('vertex'), fragment: source('fragment'), shadertoy: source('shadertoy') },
    document: DOCUMENTS.find((name) => name === given.document) ?? FIRST_STATE.document,
    tab: TABS.find((name) => name === given.tab) ?? FIRST_STATE.tab,
    target: TARGETS.find((name) => name === given.target) ?? FIRST_STATE.target,
    depth: clampDepth(Number(given.depth)),
  };
}

export function clampDepth(depth: number): number {
  return Number.isNaN(depth) ? DEEPEST : Math.min(Math.max(Math.round(depth), 1), DEEPEST);
}
