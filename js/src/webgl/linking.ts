// Linking: subtend decides, and the browser is given the translation, or something that cannot link.

import { link, type Program, type Shader, type ValidProgram } from '../index.js';
import type { Context, GL, Overrides, ProgramState } from './context.js';
import { forBrowser, INVALID_SOURCE } from './dialect.js';

function decide(shaders: (Shader<'essl'> | undefined)[], state: ProgramState): Program<'essl'> {
  const [vertex, fragment] = ['vertex', 'fragment'].map((stage) => shaders.find((shader) => shader?.stage === stage));
  if (!vertex?.ok || !fragment?.ok) {
    const log = `ERROR: 0:0: the program has no ${vertex?.ok ? 'fragment' : 'vertex'} shader that compiled\n`;
    return { ok: false, log, diagnostics: [] };
  }
  const attributeLocations = Object.fromEntries(state.attributeLocations);
  return link(vertex, fragment, { attributeLocations, feedback: state.feedback });
}

/** The page's own text goes back afterwards, for `getShaderSource` and the next `compileShader`. */
function compileInBrowser(gl: GL, shader: WebGLShader, code: string): void {
  const source = gl.getShaderSource(shader) ?? '';
  gl.shaderSource(shader, code);
  gl.compileShader(shader);
  gl.shaderSource(shader, source);
}

function bindNames(context: Context, program: WebGLProgram, linked: ValidProgram<'essl'>, state: ProgramState): void {
  const gl = context.native;
  for (const { location, mapped } of linked.vertex.attributes) gl.bindAttribLocation(program, location, mapped);
  if (state.feedback) {
    const mode = state.feedback.mode === 'separate' ? gl.SEPARATE_ATTRIBS : gl.INTERLEAVED_ATTRIBS;
    gl.transformFeedbackVaryings(
      program,
      linked.feedback.map((varying) => varying.mapped),
      mode,
    );
  }
}

export const linkingOverrides: Overrides = {
  bindAttribLocation(context, program, index, name) {
    context.native.bindAttribLocation(program, index, name);
    // A name that the browser refuses is none of a shader's, so only the index needs a check.
    const [state, location] = [context.state(program), index >>> 0];
    if (state && location < (context.settings.limits?.MaxVertexAttribs ?? 0)) {
      state.attributeLocations.set(String(name), location);
    }
  },

  transformFeedbackVaryings(context, program, names, mode) {
    const [gl, state, varyings] = [context.native, context.state(program), [...names].map(String)];
    if (context.succeeds(() => gl.transformFeedbackVaryings(program, varyings, mode)) && state) {
      state.feedback = { varyings, mode: mode === gl.SEPARATE_ATTRIBS ? 'separate' : 'interleaved' };
    }
  },

  linkProgram(context, program) {
    const [gl, state] = [context.native, context.state(program)];
    const attached = (state && gl.getAttachedShaders(program)) ?? [];
    const shaders = attached.map((shader) => context.shaders.get(shader));
    if (!state || shaders.every((shader) => !shader)) {
      // Whatever it has was compiled before `install`, or not at all.
      delete state?.link;
      return gl.linkProgram(program);
    }

    const outcome = decide(shaders, state);
    for (const shader of attached) {
      const stage = context.shaders.get(shader)?.stage;
      if (stage) compileInBrowser(gl, shader, outcome.ok ? forBrowser(outcome[stage].code) : INVALID_SOURCE);
    }
    if (outcome.ok) bindNames(context, program, outcome, state);
    // The browser refuses to link a program that transform feedback is using. Asking whether it did is slow.
    const earlier = state.link?.program;
    if (earlier?.ok && earlier.feedback.length > 0) {
      if (!context.succeeds(() => gl.linkProgram(program))) return;
    } else {
      gl.linkProgram(program);
    }
    state.link = { program: outcome, blockBindings: [] };
    context.report(outcome.diagnostics, program);
  },

  getProgramInfoLog(context, program) {
    const [gl, outcome] = [context.native, context.state(program)?.link?.program];
    if (!outcome) return gl.getProgramInfoLog(program);
    if (!outcome.ok) return outcome.log;
    // It also has what `validateProgram` found.
    const log = gl.getProgramInfoLog(program);
    if (context.linked(program)) return log;
    const logs = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderInfoLog(shader)) ?? [];
    return ['ERROR: 0:0: the browser refused the translation', ...logs, log].filter(Boolean).join('\n');
  },
};
