// What is kept for one WebGL context.

import type { CompileOptions, Diagnostic, Limit, LinkOptions, Program, Shader, ValidProgram } from '../index.js';

/** A WebGL 1 context has a part of these members. */
export type GL = WebGL2RenderingContext;

/** Each replaces the method of its name. */
export type Overrides = {
  [Name in keyof GL]?: GL[Name] extends (...parameters: infer Parameters) => unknown
    ? (context: Context, ...parameters: Parameters) => unknown
    : never;
};

export interface InstallOptions {
  /** Also warns of what is valid and yet differs between GPUs. The info log leaves these warnings out. */
  lint?: boolean | undefined;
  /** Takes the diagnostics of each compile or link that has any. By default they go to the console. */
  report?: ((diagnostics: Diagnostic[], subject: WebGLShader | WebGLProgram) => void) | undefined;
}

/** The outcome of `linkProgram`. */
export interface Link {
  program: Program<'essl'>;
  /** By block index. */
  blockBindings: number[];
  /** Whether the browser took the translation. Asking waits for its compile, so that is put off. */
  isLoaded?: boolean;
}

export interface ProgramState {
  attributeLocations: Map<string, number>;
  feedback?: LinkOptions['feedback'];
  link?: Link;
}

/** Stands for any index that is out of range, to have the browser raise the error. */
export const INVALID_INDEX = 0xffffffff;

const WEBGL_1_LIMITS = {
  MaxVertexAttribs: 'MAX_VERTEX_ATTRIBS',
  MaxVertexUniformVectors: 'MAX_VERTEX_UNIFORM_VECTORS',
  MaxFragmentUniformVectors: 'MAX_FRAGMENT_UNIFORM_VECTORS',
  MaxVaryingVectors: 'MAX_VARYING_VECTORS',
  MaxVertexTextureImageUnits: 'MAX_VERTEX_TEXTURE_IMAGE_UNITS',
  MaxTextureImageUnits: 'MAX_TEXTURE_IMAGE_UNITS',
  MaxCombinedTextureImageUnits: 'MAX_COMBINED_TEXTURE_IMAGE_UNITS',
} satisfies Partial<Record<Limit, keyof GL>>;

const WEBGL_2_LIMITS = {
  MaxDrawBuffers: 'MAX_DRAW_BUFFERS',
  MinProgramTexelOffset: 'MIN_PROGRAM_TEXEL_OFFSET',
  MaxProgramTexelOffset: 'MAX_PROGRAM_TEXEL_OFFSET',
  MaxSamples: 'MAX_SAMPLES',
  MaxVertexUniformBlocks: 'MAX_VERTEX_UNIFORM_BLOCKS',
  MaxFragmentUniformBlocks: 'MAX_FRAGMENT_UNIFORM_BLOCKS',
  MaxCombinedUniformBlocks: 'MAX_COMBINED_UNIFORM_BLOCKS',
  MaxUniformBlockSize: 'MAX_UNIFORM_BLOCK_SIZE',
  MaxTransformFeedbackInterleavedComponents: 'MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS',
  MaxTransformFeedbackSeparateAttribs: 'MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS',
  MaxTransformFeedbackSeparateComponents: 'MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS',
} satisfies Partial<Record<Limit, keyof GL>>;

/** These are constants of an extension's object. */
const EXTENSION_LIMITS = {
  MaxDrawBuffers: 'MAX_DRAW_BUFFERS_WEBGL',
  MaxDualSourceDrawBuffersEXT: 'MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL',
  MaxViewsOVR: 'MAX_VIEWS_OVR',
  MaxClipDistances: 'MAX_CLIP_DISTANCES_WEBGL',
  MaxCullDistances: 'MAX_CULL_DISTANCES_WEBGL',
  MaxCombinedClipAndCullDistances: 'MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL',
} satisfies Partial<Record<Limit, string>>;

function printToConsole(diagnostics: Diagnostic[]): void {
  for (const { severity, rendered } of diagnostics) console[severity === 'error' ? 'error' : 'warn']('%s', rendered);
}

export class Context {
  /** The browser's own methods and constants. */
  readonly native: GL;
  readonly isWebGl2: boolean;
  readonly shaders = new WeakMap<WebGLShader, Shader<'essl'>>();
  /** Errors that were taken from the browser before the page saw them. */
  readonly errors = new Set<number>();
  readonly #programs = new WeakMap<WebGLProgram, ProgramState>();
  readonly #extensions = new Map<string, object>();
  readonly #options: InstallOptions;
  #settings: Pick<CompileOptions, 'spec' | 'extensions' | 'limits' | 'lint'> | undefined;

  constructor(native: GL, canvas: EventTarget, options: InstallOptions) {
    this.native = native;
    this.isWebGl2 = 'MAX_DRAW_BUFFERS' in native;
    this.#options = options;
    canvas.addEventListener('webglcontextlost', () => {
      this.#extensions.clear();
      this.errors.clear();
      this.#settings = undefined;
    });
  }

  /** Returns whether the extension is new. */
  addExtension(name: string, extension: object): boolean {
    if (this.#extensions.get(name) === extension) return false;
    this.#extensions.set(name, extension);
    this.#settings = undefined;
    return true;
  }

  /** What the context decides of a compile. */
  get settings() {
    this.#settings ??= {
      spec: this.isWebGl2 ? 'webgl2' : 'webgl1',
      extensions: [...this.#extensions.keys()],
      limits: this.#readLimits(),
      lint: this.#options.lint,
    };
    return this.#settings;
  }

  #readLimits(): Partial<Record<Limit, number>> {
    const gl = this.native;
    const read = (owner: object, table: Record<string, string>) =>
      Object.entries(table)
        .filter(([, constant]) => constant in owner)
        .map(([limit, constant]) => [limit, Math.min(gl.getParameter(Reflect.get(owner, constant)), 2 ** 31 - 1)]);
    const limits: Partial<Record<Limit, number>> = Object.fromEntries([
      ...read(gl, { ...WEBGL_1_LIMITS, ...WEBGL_2_LIMITS }),
      ...[...this.#extensions.values()].flatMap((extension) => read(extension, EXTENSION_LIMITS)),
    ]);
    limits.FragmentPrecisionHigh = gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)?.precision ? 1 : 0;
    if (this.isWebGl2) {
      limits.MaxVertexOutputVectors = gl.getParameter(gl.MAX_VERTEX_OUTPUT_COMPONENTS) >> 2;
      limits.MaxFragmentInputVectors = gl.getParameter(gl.MAX_FRAGMENT_INPUT_COMPONENTS) >> 2;
    }
    return limits;
  }

  report(diagnostics: Diagnostic[], subject: WebGLShader | WebGLProgram): void {
    if (diagnostics.length > 0) (this.#options.report ?? printToConsole)(diagnostics, subject);
  }

  /** Whether `action` raised no error. The page still gets each error from `getError`. */
  succeeds(action: () => void): boolean {
    this.#takeErrors();
    action();
    return !this.#takeErrors();
  }

  #takeErrors(): boolean {
    const error = this.native.getError();
    for (let next = error; next !== this.native.NO_ERROR; next = this.native.getError()) this.errors.add(next);
    return error !== this.native.NO_ERROR;
  }

  /**
   * False, with the error raised, for one that is deleted, lost or another context's.
   * `isShader` and `isProgram` would wait for the GPU's process.
   */
  hasShader(shader: WebGLShader): boolean {
    return this.native.getShaderParameter(shader, this.native.DELETE_STATUS) !== null;
  }

  /** Where this gives nothing, the browser answers. */
  compiled(shader: WebGLShader): Shader<'essl'> | undefined {
    const compiled = this.shaders.get(shader);
    return compiled && this.hasShader(shader) ? compiled : undefined;
  }

  /** Nothing for a program that is deleted, lost or another context's. */
  state(program: WebGLProgram): ProgramState | undefined {
    if (this.native.getProgramParameter(program, this.native.DELETE_STATUS) === null) return undefined;
    if (!this.#programs.has(program)) this.#programs.set(program, { attributeLocations: new Map() });
    return this.#programs.get(program);
  }

  /** Nothing unless the last link succeeded. If that failed, so did the browser's, which then gives the right answers. */
  linked(program: WebGLProgram): ValidProgram<'essl'> | undefined {
    const link = this.state(program)?.link;
    if (!link?.program.ok) return undefined;
    link.isLoaded ??= this.native.getProgramParameter(program, this.native.LINK_STATUS) === true;
    return link.isLoaded ? link.program : undefined;
  }
}
