// Turns a caller's arguments into strings for the engine, which checks each option.

import type { Resolver } from './engine.js';
import type { Include, IncludedFile, SourceOptions } from './options.js';

function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  return typeof value === 'object' ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
}

export function misuse(what: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${what} must be ${expected}, but is ${kindOf(value)}`);
}

export function expectString(what: string, value: unknown): string {
  if (typeof value !== 'string') throw misuse(what, 'a string', value);
  return value;
}

export function expectOptions<Options>(operation: string, options: Options): Options {
  if (kindOf(options) !== 'Object') throw misuse(`${operation}: the options`, 'an object', options);
  return options;
}

/** JSON would leave out a function, and write a `Map` or `Set` as an empty object. */
function refuseLoss(key: string, value: unknown): unknown {
  if (typeof value === 'function' || value instanceof Map || value instanceof Set) {
    throw misuse(`the option \`${key}\``, 'plain data', value);
  }
  return value;
}

export function encode(options: object): string {
  return JSON.stringify(options, refuseLoss);
}

/** It asks only once for each directive, so that a shader that is compiled again comes out the same. */
function resolver(include: Include): Resolver {
  const answers = new Map<string, IncludedFile | undefined>();
  const ask = (request: string): IncludedFile | undefined => {
    const { path, ...context } = JSON.parse(request);
    const file = include(path, context) ?? undefined;
    if (file === undefined) return undefined;
    const { name, text } = typeof file === 'string' ? { name: path, text: file } : file;
    if (typeof name === 'string' && typeof text === 'string') return { name, text };
    throw misuse('what `include` returns', 'a string, `{ name, text }` or undefined', file);
  };
  return (request) => {
    if (!answers.has(request)) answers.set(request, ask(request));
    return answers.get(request);
  };
}

/** The options and the source, and what resolves its includes. */
export function prepare(operation: string, source: string, options: SourceOptions): [string[], Resolver | undefined] {
  expectString(`${operation}: the source`, source);
  const { include } = expectOptions(operation, options);
  if (include === undefined) return [[encode(options), source], undefined];
  if (typeof include !== 'function') throw misuse(`${operation}: the option \`include\``, 'a function', include);
  return [[encode({ ...options, include: true }), source], resolver(include)];
}
