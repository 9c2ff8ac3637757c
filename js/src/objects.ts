// Shaders and programs: plain data, and a handle for what is asked later.

import { expectString } from './arguments.js';
import { call, type Handle } from './engine.js';
import type { ProgramInterface, ShaderInterface, UniformLocation } from './reflection.js';
import type { ProgramQueries, Result } from './results.js';

export class CompiledShader {
  readonly #handle: Handle;
  #interface: ShaderInterface | undefined;

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  static handleOf(shader: object): Handle | undefined {
    return #handle in shader ? shader.#handle : undefined;
  }

  get interface(): ShaderInterface {
    if (!this.#interface) {
      const [reply] = call<Result<{ interface: ShaderInterface }>>('shaderInterface', [this.#handle.argument()]);
      if (!reply.ok) throw new RangeError(reply.log.trim());
      this.#interface = reply.interface;
    }
    return this.#interface;
  }
}

export class LinkedProgram implements ProgramQueries {
  readonly #handle: Handle;
  #interface: ProgramInterface | undefined;
  /** Many pages look up each uniform in each frame. */
  #answers: Map<string, unknown> | undefined;

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  get interface(): ProgramInterface {
    this.#interface ??= call<ProgramInterface>('programInterface', [this.#handle.argument()])[0];
    return this.#interface;
  }

  attributeLocation(name: string): number | null {
    return this.#lookUp('attributeLocation', name);
  }

  uniformLocation(name: string): UniformLocation | null {
    return this.#lookUp('uniformLocation', name);
  }

  uniformIndex(name: string): number | null {
    return this.#lookUp('uniformIndex', name);
  }

  blockIndex(name: string): number | null {
    return this.#lookUp('blockIndex', name);
  }

  outputLocation(name: string): number | null {
    return this.#lookUp('outputLocation', name);
  }

  outputBlendIndex(name: string): number | null {
    return this.#lookUp('outputBlendIndex', name);
  }

  #lookUp<Found>(question: keyof ProgramQueries, name: string): Found {
    const key = `${question} ${expectString(`${question}: the name`, name)}`;
    this.#answers ??= new Map();
    if (!this.#answers.has(key)) {
      this.#answers.set(key, call<{ found: Found }>('lookUp', [this.#handle.argument(), question, name])[0].found);
    }
    return this.#answers.get(key) as Found;
  }
}
