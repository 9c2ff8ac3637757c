import type { Stage, Target } from './options.js';
import type {
  Bindings,
  Captured,
  HlslEntryPoint,
  HlslResource,
  ProgramInterface,
  ShaderInterface,
  UniformLocation,
} from './reflection.js';

/** A stretch of source text. Columns and offsets count UTF-16 code units, as strings and editors do. */
export interface Location {
  /** The `name` of the source, included file or prelude. */
  file: string;
  /** Lines and columns count from 1, whatever `#line` says. The end is just past the last character. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The text is `source.slice(start, end)`. */
  start: number;
  end: number;
  /** If the text is the use of a macro: the part of its definition that is meant. */
  macro: Location | null;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** The rule that was broken, such as `type-mismatch`. Codes are stable; messages are not. */
  code: string;
  message: string;
  /** Null where no text is at fault, as for a missing `main`. */
  at: Location | null;
  /** Other places that take part. */
  labels: { at: Location; text: string }[];
  notes: string[];
  /** What to change, where that is known. */
  help: string | null;
  /** All of it as the command prints it, with the source underlined. */
  rendered: string;
}

export interface Verdict<Ok extends boolean = boolean> {
  /** Whether no diagnostic is an error. */
  ok: Ok;
  diagnostics: Diagnostic[];
  /** What `getShaderInfoLog` or `getProgramInfoLog` returns. */
  log: string;
}

/** Test `ok` to reach the fields of `Valid`. */
export type Result<Valid> = (Verdict<true> & Valid) | Verdict<false>;

/** Complete code for one stage, and where each active value goes. */
export type Translation<T extends Target = Target> = T extends Target
  ? (T extends 'dxbc' ? { bytecode: Uint8Array } : { code: string }) &
      Bindings<T> & {
        /** With the option `listing`: bytecode disassembled, or text as it is. */
        listing?: string;
      }
  : never;

export interface ValidShader<T extends Target | undefined = Target | undefined> extends Verdict<true> {
  stage: Stage;
  version: 100 | 300;
  /** ESSL and GLSL are complete without a link. For Direct3D, use `link` or `translate`. */
  code: T extends 'essl' | 'glsl' ? string : undefined;
  /** All that it declares. Throws a `RangeError` if that is past the limit `MaxOutputSize`. */
  readonly interface: ShaderInterface;
}

export type Shader<T extends Target | undefined = Target | undefined> =
  ValidShader<T> | (Verdict<false> & { stage: Stage });

/** Each lookup gives null where GL gives -1, null or `INVALID_INDEX`. */
export interface ProgramQueries {
  /** What the GL API reports. A position in one of its lists is the index that the API takes. */
  readonly interface: ProgramInterface;
  /** `getAttribLocation`. */
  attributeLocation(name: string): number | null;
  /** `getUniformLocation`, for a name such as `lights[2].color`. */
  uniformLocation(name: string): UniformLocation | null;
  /** `getUniformIndices`, for one name. */
  uniformIndex(name: string): number | null;
  /** `getUniformBlockIndex`. */
  blockIndex(name: string): number | null;
  /** `getFragDataLocation`. */
  outputLocation(name: string): number | null;
  /** `getFragDataIndexEXT`. */
  outputBlendIndex(name: string): number | null;
}

export interface ValidProgram<T extends Target | undefined = Target | undefined> extends Verdict<true>, ProgramQueries {
  vertex: T extends Target ? Translation<T> : undefined;
  fragment: T extends Target ? Translation<T> : undefined;
  /** For Direct3D, if the vertex shader writes `gl_PointSize`: what to bind when drawing points. */
  geometry?: T extends Target ? Translation<T> : undefined;
  /** What transform feedback captures. */
  feedback: Captured[];
}

export type Program<T extends Target | undefined = Target | undefined> = ValidProgram<T> | Verdict<false>;

/** Sizes are in nodes of the tree. */
export interface CalledFunction {
  name: string;
  signature: string;
  /** Whether it has a body. */
  defined: boolean;
  /** Whether `main` leads to it. */
  used: boolean;
  nodes: number;
  /** Its size with a copy of the callee for each call. Null if the shader has recursion. */
  inlined: number | null;
  /** How many copies of it `main` then holds. Null if the shader has recursion. */
  copies: number | null;
  /** Positions in `CallGraph.functions`. */
  calls: number[];
}

export interface CallGraph {
  /** Without recursion, each comes before those that it calls. */
  functions: CalledFunction[];
  /** Positions in `functions`: the cycle if there is one, and else the deepest chain from `main`. */
  chain: number[];
  recursive: boolean;
}

/** What one pass did to the shader. */
export interface Change {
  pass: string;
  /** Counts of lines. */
  added: number;
  removed: number;
  /** A unified diff. */
  diff: string;
}

export interface HlslShader {
  entryPoints: HlslEntryPoint[];
  resources: HlslResource[];
}
