// The lists of the batch protocol and of `subtend check --json`, with their fields in camel case.

import type { Target } from './options.js';

export interface Variable {
  /** Its name in the GL API. */
  name: string;
  /** The GLSL name of its type; for an array, that of an element. */
  type: string;
  /** Its length; 1 if it is no array. */
  size: number;
}

export interface Mapped {
  /** Its name in the translated code. */
  mapped: string;
}

export interface Register {
  register: number;
}

/** In bytes. */
export interface Layout {
  offset: number;
  arrayStride: number;
  matrixStride: number;
}

/** Direct3D binds by place, and GL by name. */
type Bound<T extends Target, Place> = T extends 'hlsl' | 'dxbc' ? Place : Mapped;

/** A struct is flattened to its leaves. An array of a basic type is one entry, without `[0]`. */
type Binding<T extends Target, Place> = Variable & { array?: true } & Bound<T, Place>;

/** What is active in a translated stage. */
export interface Bindings<T extends Target> {
  attributes: (Binding<T, unknown> & { location: number })[];
  /** Those that are no samplers and in no block. On Direct3D they are in `b0`. */
  uniforms: Binding<T, Layout>[];
  samplers: Binding<T, Register>[];
  blocks: ({ name: string; bytes: number } & Bound<T, Register>)[];
  /** `index` is 1 for the second source of dual-source blending. */
  outputs: (Binding<T, unknown> & { location: number; index?: number })[];
  /** The values that the host must supply itself. On Direct3D they are in `b1`. */
  driver: Binding<T, Layout>[];
}

export interface Captured extends Variable, Mapped {
  /** For Direct3D: the outputs that hold its components. */
  pieces: { index: number; component: number; count: number }[];
}

/** What `WebGLActiveInfo` has. */
export interface ActiveVariable extends Variable, Mapped {
  /** GL's constant for its type, such as `FLOAT_VEC3`. */
  glType: number;
}

export interface MemberLayout extends Layout {
  rowMajor: boolean;
}

/** Where a stage for Direct3D has a uniform. */
export type Placement = Register & Layout;

export interface ActiveUniform extends ActiveVariable {
  /** Where it is, if it is in a block. */
  member: (MemberLayout & { block: number }) | null;
  /** Null where it is not active, or is in a block. */
  vertex: Placement | null;
  fragment: Placement | null;
}

export interface ActiveBlock extends Mapped {
  name: string;
  bytes: number;
  /** Its members, in `ProgramInterface.uniforms`. */
  firstUniform: number;
  uniformCount: number;
  /** Null where it is not referenced, and else Direct3D's register. */
  vertex: number | null;
  fragment: number | null;
}

export interface ProgramInterface {
  /** `gl_VertexID` and `gl_InstanceID` have no location. */
  attributes: (ActiveVariable & { location: number | null })[];
  /** Those of both stages, of blocks and of `gl_DepthRange`. An array's name ends in `[0]`. */
  uniforms: ActiveUniform[];
  blocks: ActiveBlock[];
  outputs: (ActiveVariable & { location: number; index: number; array: boolean })[];
  feedback: ActiveVariable[];
  feedbackMode: 'interleaved' | 'separate';
  views: number | null;
  /** For Direct3D: the bytes of `b0` and `b1`. */
  buffers: Record<'vertex' | 'fragment', { uniforms: number; driver: number }>;
}

export interface UniformLocation extends Mapped {
  /** Its position in `ProgramInterface.uniforms`. */
  index: number;
  element: number;
  /** The elements from this one to the end. */
  count: number;
  vertex: Placement | null;
  fragment: Placement | null;
}

export interface Declaration extends Mapped {
  name: string;
  type: string;
  glType: number;
  /** A position in `ShaderInterface.structs`. */
  struct: number | null;
  arraySize: number | null;
  precision: 'lowp' | 'mediump' | 'highp' | '';
  builtin: boolean;
  /** Whether the source mentions it. */
  staticUse: boolean;
  /** Whether `main`, or a function that it reaches, mentions it. */
  active: boolean;
  invariant: boolean;
  interpolation: 'smooth' | 'flat' | 'noperspective';
  location: number | null;
}

export interface BlockDeclaration extends Mapped {
  name: string;
  instance: string | null;
  arraySize: number | null;
  bytes: number;
  staticUse: boolean;
  active: boolean;
  members: Declaration[];
  /** The members flattened, in std140 layout. */
  uniforms: (ActiveVariable & MemberLayout)[];
}

/** Every declaration of a stage, used or not. */
export interface ShaderInterface {
  attributes: Declaration[];
  uniforms: Declaration[];
  varyings: Declaration[];
  outputs: Declaration[];
  blocks: BlockDeclaration[];
  structs: { name: string; fields: Declaration[] }[];
  views: number | null;
}

export interface HlslElement {
  name: string;
  type: string;
  semantic: string;
  index: number;
  rows: number;
  systemValue: boolean;
  interpolation: string[];
}

export interface HlslEntryPoint {
  name: string;
  /** Such as `vertex`, `pixel` or `compute`. */
  stage: string;
  threads: [number, number, number] | null;
  inputs: HlslElement[];
  outputs: HlslElement[];
  patchConstants: HlslElement[];
  /** The positions in `HlslShader.resources` of those that it reaches. */
  resources: number[];
}

export interface HlslConstant {
  name: string;
  type: string;
  offset: number;
  bytes: number;
  arrayStride: number;
  rowMajor: boolean;
  /** For a bit field. */
  firstBit?: number;
  bits?: number;
}

export interface HlslResource {
  name: string;
  type: string;
  class: 'b' | 't' | 'u' | 's';
  /** Null where the source leaves the choice to the compiler. */
  register: number | null;
  space: number;
  /** Null for an array without a bound. */
  count: number | null;
  /** For a constant or texture buffer. */
  bytes?: number;
  constants?: HlslConstant[];
}
