// Puts subtend in front of WebGL, where a browser has its own translator.

import { expectOptions, misuse } from '../arguments.js';
import { blockOverrides } from './blocks.js';
import { Context, type GL, type InstallOptions } from './context.js';
import { linkingOverrides } from './linking.js';
import { queryOverrides } from './queries.js';
import { shaderOverrides } from './shaders.js';

export type { InstallOptions };

type Method = (this: GL, ...parameters: unknown[]) => unknown;

const OVERRIDES = { ...shaderOverrides, ...linkingOverrides, ...queryOverrides, ...blockOverrides };

/** Every copy of this module sees it, so that no shader is translated twice. */
const INSTALLED = Symbol.for('subtend.installed');

/** Returns what undoes it. */
function patch(prototype: object, options: InstallOptions): () => void {
  const originals = Object.getOwnPropertyDescriptors(prototype);
  const contexts = new WeakMap<GL, Context>();
  const contextOf = (gl: GL) => {
    if (!contexts.has(gl)) {
      const bound = Object.entries(originals).map(([name, { value }]) => [name, value?.bind?.(gl) ?? value]);
      contexts.set(gl, new Context(Object.fromEntries(bound), gl.canvas, options));
    }
    return contexts.get(gl);
  };

  const replaced: Record<string, Method> = {};
  for (const [name, override] of Object.entries(OVERRIDES) as [string, (...parameters: unknown[]) => unknown][]) {
    const original: Method | undefined = originals[name]?.value;
    if (!original) continue;
    replaced[name] = original;
    Reflect.set(prototype, name, function (this: GL, ...parameters: unknown[]) {
      // The browser throws for a missing argument.
      if (parameters.length < original.length) return original.apply(this, parameters);
      return override(contextOf(this), ...parameters);
    });
  }
  Object.defineProperty(prototype, INSTALLED, { configurable: true });
  return () => {
    Object.assign(prototype, replaced);
    Reflect.deleteProperty(prototype, INSTALLED);
  };
}

/**
 * Has subtend compile, link and reflect the shaders of every WebGL context in this page or worker. Call it before any
 * context is made. It returns a function that undoes it, after which the programs made meanwhile are of no use.
 *
 * It does nothing where there is no WebGL, as on a server, or if it is installed already.
 */
export function install(options: InstallOptions = {}): () => void {
  const { lint = false, report } = expectOptions('install', options);
  if (typeof lint !== 'boolean') throw misuse('install: the option `lint`', 'a boolean', lint);
  if (report !== undefined && typeof report !== 'function') {
    throw misuse('install: the option `report`', 'a function', report);
  }
  const undoers = [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]
    .filter((kind) => kind && !(INSTALLED in kind.prototype))
    .map((kind) => patch(kind.prototype, { lint, report }));
  return () => {
    for (const undo of undoers.splice(0)) undo();
  };
}
