// An invalid shader is a result whose `ok` is false. Only a wrong call throws, with a `TypeError`.

import { encode, expectOptions, misuse, prepare } from './arguments.js';
import { call, Handle, type Part } from './engine.js';
import { CompiledShader, LinkedProgram } from './objects.js';
import type {
  CheckOptions,
  CompileOptions,
  ExplainOptions,
  HlslOptions,
  LinkOptions,
  Target,
  TranslateOptions,
} from './options.js';
import type { CallGraph, Change, HlslShader, Program, Result, Shader, Translation, Verdict } from './results.js';

export type * from './options.js';
export type * from './reflection.js';
export type * from './results.js';

/** The fields of a reply that hold the position of a part. */
type Attachments = Partial<Record<'code' | 'bytecode' | 'listing' | 'text', number | Part>>;

/** The reply for what the engine keeps. */
type Kept = Verdict & { id: number };

/** Puts each part in the place of its position. */
function attach<Attached>(reply: Attachments, parts: Part[]): Attached {
  for (const field of ['code', 'bytecode', 'listing', 'text'] as const) {
    const position = reply[field];
    if (typeof position === 'number') reply[field] = parts[position];
  }
  return reply as Attached;
}

/** Gives the verdict on a GLSL shader, with the warnings for authors, as `subtend check` does. */
export function check(source: string, options: CheckOptions): Verdict {
  return call<Verdict>('check', ...prepare('check', source, options))[0];
}

/** Gives complete code for one stage, without the other. Two stages for Direct3D fit together only after a `link`. */
export function translate<T extends Target>(source: string, options: TranslateOptions<T>): Result<Translation<T>> {
  const { attributeLocations, listing, ...others } = expectOptions('translate', options);
  const [strings, resolve] = prepare('translate', source, others);
  return attach(...call<Attachments>('translate', [...strings, encode({ attributeLocations, listing })], resolve));
}

/** Compiles one stage, which can then be linked any number of times. */
export function compile<T extends Target | undefined = undefined>(
  source: string,
  options: CompileOptions<T>,
): Shader<T> {
  const prepared = prepare('compile', source, options);
  const run = () => call<Kept & Attachments>('compile', ...prepared);
  const [{ id, ...reply }, parts] = run();
  const shader = reply.ok ? Object.assign(new CompiledShader(new Handle(id, () => run()[0].id)), reply) : reply;
  return attach(shader, parts);
}

function handleOf(stage: string, shader: Shader): Handle | undefined {
  const handle = shader instanceof Object ? CompiledShader.handleOf(shader) : undefined;
  if (!handle && shader?.ok !== false) throw misuse(`link: the ${stage} shader`, 'a result of `compile`', shader);
  return handle;
}

/**
 * Checks that two stages fit together, under the vertex shader's limits, and completes their code.
 * If a shader is invalid, so is the program, which then has that shader's diagnostics.
 */
export function link<T extends Target | undefined>(
  vertex: Shader<T>,
  fragment: Shader<T>,
  options: LinkOptions = {},
): Program<T> {
  const [first, second] = [handleOf('vertex', vertex), handleOf('fragment', fragment)];
  const encoded = encode(expectOptions('link', options));
  if (!first || !second) {
    const invalid = [vertex, fragment].filter((shader) => !shader.ok);
    const log = invalid.map((shader) => shader.log).join('');
    return { ok: false, log, diagnostics: invalid.flatMap((shader) => shader.diagnostics) };
  }
  type Linked = Kept & Partial<Record<'vertex' | 'fragment' | 'geometry', Attachments>>;
  const run = () => call<Linked>('link', [encoded, first.argument(), second.argument()]);
  const [{ id, ...reply }, parts] = run();
  for (const stage of [reply.vertex, reply.fragment, reply.geometry]) {
    if (stage) attach(stage, parts);
  }
  const program = reply.ok ? Object.assign(new LinkedProgram(new Handle(id, () => run()[0].id)), reply) : reply;
  return program as Program<T>;
}

/** Prints the typed tree. It is there despite an error about the whole shader, such as recursion. */
export function tree(source: string, options: CheckOptions): Verdict & { text?: string } {
  return attach(...call<Attachments>('tree', ...prepare('tree', source, options)));
}

/** Gives each function's size and callees. The graph is there despite recursion, or too deep a chain. */
export function callGraph(source: string, options: CheckOptions): Verdict & { graph?: CallGraph } {
  const reply = call<Attachments>('callGraph', ...prepare('callGraph', source, options));
  const { text, ...verdict } = attach<Verdict & { text?: string }>(...reply);
  return text === undefined ? verdict : { ...verdict, graph: JSON.parse(text) };
}

/** Gives a diff for each pass that changes the shader on its way to the target. */
export function explain(source: string, options: ExplainOptions): Result<{ changes: Change[] }> {
  return call<Result<{ changes: Change[] }>>('explain', ...prepare('explain', source, options))[0];
}

/** Checks HLSL as FXC or DXC would, and lists its entry points and resources. */
export function checkHlsl(source: string, options: HlslOptions = {}): Result<HlslShader> {
  return call<Result<HlslShader>>('checkHlsl', ...prepare('checkHlsl', source, options))[0];
}
