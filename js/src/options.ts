export type Stage = 'vertex' | 'fragment';

/** The rules that decide a verdict. */
export type Spec = 'webgl1' | 'webgl2' | 'gles2' | 'gles3';

/** HLSL or bytecode for Direct3D 11, GLSL ES, or desktop GLSL. */
export type Target = 'hlsl' | 'dxbc' | 'essl' | 'glsl';

export type GlslVersion = 'compatibility' | 130 | 140 | 150 | 330 | 400 | 410 | 420 | 430 | 440 | 450;

/** A resource of the context, or a bound on the cost of a compile. */
export type Limit =
  | 'MaxVertexAttribs'
  | 'MaxVertexUniformVectors'
  | 'MaxFragmentUniformVectors'
  | 'MaxVaryingVectors'
  | 'MaxVertexOutputVectors'
  | 'MaxFragmentInputVectors'
  | 'MaxVertexTextureImageUnits'
  | 'MaxTextureImageUnits'
  | 'MaxCombinedTextureImageUnits'
  | 'MaxDrawBuffers'
  | 'MaxDualSourceDrawBuffersEXT'
  | 'MinProgramTexelOffset'
  | 'MaxProgramTexelOffset'
  | 'MaxSamples'
  | 'MaxPointSize'
  | 'MaxViewsOVR'
  | 'MaxClipDistances'
  | 'MaxCullDistances'
  | 'MaxCombinedClipAndCullDistances'
  | 'MaxVertexUniformBlocks'
  | 'MaxFragmentUniformBlocks'
  | 'MaxCombinedUniformBlocks'
  | 'MaxUniformBlockSize'
  | 'MaxTransformFeedbackInterleavedComponents'
  | 'MaxTransformFeedbackSeparateAttribs'
  | 'MaxTransformFeedbackSeparateComponents'
  | 'FragmentPrecisionHigh'
  | 'MaxCallStackDepth'
  | 'MaxExpressionComplexity'
  | 'MaxFunctionParameters'
  | 'MaxStructNesting'
  | 'MaxPrivateVariableSize'
  | 'MaxTotalPrivateSize'
  | 'MaxVariableSize'
  | 'MaxTokenLength'
  | 'MaxSourceSize'
  | 'MaxIncludeDepth'
  | 'MaxIncludes'
  | 'MaxTokens'
  | 'MaxStatements'
  | 'MaxNames'
  | 'MaxMacroWork'
  | 'MaxNesting'
  | 'MaxConstantFolding'
  | 'MaxSearchWork'
  | 'MaxTemplateWork'
  | 'MaxTemplateDepth'
  | 'MaxFlattenedVariables'
  | 'MaxTreeSize'
  | 'MaxInlinedSize'
  | 'MaxOutputSize'
  | 'MaxDiagnostics';

/** A change to the output that avoids a driver's fault. */
export type Workaround =
  | 'all'
  | 'short_circuit_as_selection'
  | 'drop_invariant_and_centroid'
  | 'and_true_in_loop_conditions'
  | 'add_fetch_offsets'
  | 'emulate_integer_abs'
  | 'emulate_isnan'
  | 'emulate_atan2'
  | 'trust_clip_distance_state'
  | 'clamp_point_size'
  | 'init_point_size'
  | 'clamp_frag_depth'
  | 'scalarize_constructors'
  | 'unswizzle_dynamic_indices'
  | 'split_swizzled_assignments'
  | 'zero_without_loops'
  | 'use_unused_blocks'
  | 'explicit_output_locations'
  | 'skip_constant_register_zero'
  | 'measure_from_base_level';

export interface IncludedFile {
  /** What diagnostics call it. For `#pragma once`, two files are the same exactly when their names are. */
  name: string;
  text: string;
}

export interface IncludeContext {
  /** Whether the path is written `<path>`. */
  angled: boolean;
  /** The names of the files being read: first the shader's own, last the one that has the directive. */
  includers: string[];
}

/** Gives the file for an `#include`: its text, or its name and text; or nothing if there is none. */
export type Include = (path: string, context: IncludeContext) => string | IncludedFile | null | undefined;

export interface SourceOptions {
  /** What diagnostics call the source. The default is `<vertex>`, `<fragment>` or `<hlsl>`. */
  name?: string | undefined;
  /** Changes to the default limits. */
  limits?: Partial<Record<Limit, number>> | undefined;
  /** Macros to define first. Give a float as a string, since the number `1.0` is `1`. */
  defines?: Record<string, string | number> | undefined;
  /** Turns `#include` on. */
  include?: Include | undefined;
  /** Gives `Diagnostic.rendered` a terminal's colours. */
  color?: boolean | undefined;
}

interface GlslOptions extends SourceOptions {
  /** The default is `webgl2` after `#version 300 es`, and else `webgl1`. */
  spec?: Spec | undefined;
  /** Those that are turned on, by their names in WebGL or GLSL. The default is all. */
  extensions?: readonly string[] | undefined;
  /** What is read before the shader, as the text that an engine puts in front. */
  preludes?: readonly IncludedFile[] | undefined;
  /** Also warns of what is valid and yet differs between GPUs. Only `check` does so by default. */
  lint?: boolean | undefined;
  /** Refuses a shader whose running time could depend on a texel. */
  restrictTiming?: boolean | undefined;
  /** Refuses a name with `__`, as Chromium does. By default it gets a warning. */
  refuseDoubleUnderscores?: boolean | undefined;
}

/** `shadertoy` declares Shadertoy's inputs, and a `main` that calls `mainImage`. */
export type CheckOptions = GlslOptions &
  ({ stage: Stage; shadertoy?: boolean | undefined } | { stage?: 'fragment'; shadertoy: true });

export interface TargetOptions {
  /** For the target `glsl`. The default is 330. */
  glslVersion?: GlslVersion | undefined;
  workarounds?: readonly Workaround[] | undefined;
  /** Puts `#line` in HLSL. */
  lineDirectives?: boolean | undefined;
  /** In ESSL and GLSL, shortens names to this length. */
  longestName?: number | undefined;
  /** Ends every loop once the loops of one run of the shader have made this many iterations together. */
  loopLimit?: number | undefined;
}

/** Without a target, the shader is only validated and reflected. */
export type CompileOptions<T extends Target | undefined = Target | undefined> = CheckOptions &
  TargetOptions & { target?: T };

export type ExplainOptions = CheckOptions & TargetOptions & { target: Target };

export interface LinkOptions {
  /** As `bindAttribLocation` gives them. */
  attributeLocations?: Record<string, number> | undefined;
  /** As `transformFeedbackVaryings` gives it. The default mode is `interleaved`. */
  feedback?: { varyings: readonly string[]; mode?: 'interleaved' | 'separate' } | undefined;
  /** Adds each stage's `listing`. */
  listing?: boolean | undefined;
  /** Gives `Diagnostic.rendered` a terminal's colours. */
  color?: boolean | undefined;
}

export type TranslateOptions<T extends Target = Target> = CheckOptions &
  TargetOptions &
  Pick<LinkOptions, 'attributeLocations' | 'listing'> & { target: T };

export interface HlslOptions extends SourceOptions {
  /** Such as `ps_5_0` or `cs_6_0`. The default is a library. */
  profile?: string | undefined;
  /** The default is `main`. */
  entry?: string | undefined;
  /** The language of shader model 6. The default is 2021. */
  hlslVersion?: 2016 | 2017 | 2018 | 2021 | undefined;
  /** Makes `half` and the `min16` types take two bytes. */
  enable16BitTypes?: boolean | undefined;
  /** Stores matrices by row where the source does not say. */
  rowMajor?: boolean | undefined;
  /** Whether ray payloads need access qualifiers. By default they do from shader model 6.7 on. */
  payloadQualifiers?: boolean | undefined;
  warningsAsErrors?: boolean | undefined;
}
