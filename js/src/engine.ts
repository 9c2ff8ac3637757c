// Runs the WebAssembly module. `wasm/src/lib.rs` describes the calls, and `wasm/src/host.rs` the imports.

import binary from '#wasm';
import type { IncludedFile } from './options.js';

interface Exports {
  memory: WebAssembly.Memory;
  call(): void;
  renew(id: bigint): bigint;
}

export type Part = string | Uint8Array;

/** Takes an `#include` as JSON. */
export type Resolver = (request: string) => IncludedFile | undefined;

/** A call in progress. A resolver may start another within it. */
interface Call {
  waiting: string[];
  unread: string;
  parts: Part[];
  resolve: Resolver | undefined;
}

/** A WebAssembly memory never shrinks, so one that has grown to this is given up. */
const LARGE_MEMORY = 128 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
let module: WebAssembly.Module | undefined;

class Engine {
  /** Tells this engine from any other, without keeping its memory alive. */
  readonly identity = Symbol();
  readonly exports: Exports;
  #call: Call = { waiting: [], unread: '', parts: [], resolve: undefined };

  constructor() {
    const view = (start: number, length: number) =>
      new Uint8Array(this.exports.memory.buffer, start >>> 0, length >>> 0);
    const host = {
      next: () => {
        this.#call.unread = this.#call.waiting.shift() ?? '';
      },
      unread: () => this.#call.unread.length,
      read: (start: number, room: number) => {
        const { read, written } = encoder.encodeInto(this.#call.unread, view(start, room));
        this.#call.unread = this.#call.unread.slice(read);
        return written;
      },
      text: (start: number, length: number) => this.#call.parts.push(decoder.decode(view(start, length))) - 1,
      bytes: (start: number, length: number) => this.#call.parts.push(view(start, length).slice()) - 1,
      include: () => {
        const file = this.#call.resolve?.(this.#call.parts.pop() as string);
        if (file) this.#call.waiting.push(file.name, file.text);
        return file !== undefined;
      },
    };
    module ??= new WebAssembly.Module(binary);
    this.exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  }

  run(strings: string[], resolve: Resolver | undefined): Part[] {
    const outer = this.#call;
    this.#call = { waiting: strings, unread: '', parts: [], resolve };
    try {
      this.exports.call();
      return this.#call.parts;
    } finally {
      this.#call = outer;
    }
  }
}

let current: Engine | undefined;

function retire(engine: Engine): void {
  if (current === engine) current = undefined;
}

/** Returns the operation's JSON, and the parts that it refers to. */
export function call<Reply>(operation: string, strings: string[], resolve?: Resolver): [Reply, Part[]] {
  current ??= new Engine();
  const engine = current;
  let parts: Part[];
  try {
    parts = engine.run([operation, ...strings], resolve);
  } catch (error) {
    // An exception, such as a resolver's, skips Rust's clean-up.
    retire(engine);
    throw error;
  }
  if (engine.exports.memory.buffer.byteLength >= LARGE_MEMORY) queueMicrotask(() => retire(engine));
  const reply = JSON.parse(parts.pop() as string);
  if (reply.misuse) throw new TypeError(`${operation}: ${reply.misuse}`);
  return [reply, parts];
}

/**
 * A shader or program in the engine, which keeps only the newest. An older one is made again when it is needed.
 * Finalizers would not do: none runs while a loop compiles shaders.
 */
export class Handle {
  readonly #remake: () => number;
  #id: bigint;
  #owner: symbol | undefined;

  /** `id` comes from the last call, and `remake` repeats that call. */
  constructor(id: number, remake: () => number) {
    this.#remake = remake;
    this.#id = BigInt(id);
    this.#owner = current?.identity;
  }

  /** The argument that stands for it in the next call. */
  argument(): string {
    const renewed = current && current.identity === this.#owner && current.exports.renew(this.#id);
    this.#id = renewed || BigInt(this.#remake());
    this.#owner = current?.identity;
    return String(this.#id);
  }
}
