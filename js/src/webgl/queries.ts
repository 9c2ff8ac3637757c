// A linked program's answers. A question that has none goes on to the browser, which raises the right error.

import type { ActiveUniform, ActiveVariable } from '../index.js';
import { type Context, type GL, INVALID_INDEX, type Overrides } from './context.js';

function activeInfo({ name, glType, size }: ActiveVariable): WebGLActiveInfo {
  const field = (value: unknown) => ({ value, enumerable: true });
  return Object.create(WebGLActiveInfo.prototype, { name: field(name), type: field(glType), size: field(size) });
}

function activeEntry(
  method: 'getActiveAttrib' | 'getActiveUniform' | 'getTransformFeedbackVarying',
  list: 'attributes' | 'uniforms' | 'feedback',
) {
  return (context: Context, program: WebGLProgram, index: number) => {
    const entries = context.linked(program)?.interface[list];
    const entry = entries?.[index >>> 0];
    return entry ? activeInfo(entry) : context.native[method](program, entries ? INVALID_INDEX : index);
  };
}

function location(method: 'getAttribLocation' | 'getFragDataLocation', query: 'attributeLocation' | 'outputLocation') {
  return (context: Context, program: WebGLProgram, name: string) => {
    const [linked, native] = [context.linked(program), context.native[method](program, name)];
    return linked ? (linked[query](String(name)) ?? -1) : native;
  };
}

function uniformProperty(gl: GL, name: number): ((uniform: ActiveUniform) => number | boolean) | undefined {
  const properties: Record<number, (uniform: ActiveUniform) => number | boolean> = {
    [gl.UNIFORM_TYPE]: (uniform) => uniform.glType,
    [gl.UNIFORM_SIZE]: (uniform) => uniform.size,
    [gl.UNIFORM_BLOCK_INDEX]: ({ member }) => member?.block ?? -1,
    [gl.UNIFORM_OFFSET]: ({ member }) => member?.offset ?? -1,
    [gl.UNIFORM_ARRAY_STRIDE]: ({ member }) => member?.arrayStride ?? -1,
    [gl.UNIFORM_MATRIX_STRIDE]: ({ member }) => member?.matrixStride ?? -1,
    [gl.UNIFORM_IS_ROW_MAJOR]: ({ member }) => member?.rowMajor ?? false,
  };
  return properties[name >>> 0];
}

export const queryOverrides: Overrides = {
  getActiveAttrib: activeEntry('getActiveAttrib', 'attributes'),
  getActiveUniform: activeEntry('getActiveUniform', 'uniforms'),
  getTransformFeedbackVarying: activeEntry('getTransformFeedbackVarying', 'feedback'),
  getAttribLocation: location('getAttribLocation', 'attributeLocation'),
  getFragDataLocation: location('getFragDataLocation', 'outputLocation'),

  getProgramParameter(context, program, name) {
    const gl = context.native;
    const lists: Record<number, 'attributes' | 'uniforms' | 'blocks' | 'feedback' | undefined> = {
      [gl.ACTIVE_ATTRIBUTES]: 'attributes',
      [gl.ACTIVE_UNIFORMS]: 'uniforms',
      ...(context.isWebGl2 && { [gl.ACTIVE_UNIFORM_BLOCKS]: 'blocks', [gl.TRANSFORM_FEEDBACK_VARYINGS]: 'feedback' }),
    };
    const list = lists[name >>> 0];
    return (list && context.linked(program)?.interface[list].length) ?? gl.getProgramParameter(program, name);
  },

  getUniformLocation(context, program, given) {
    const [gl, linked, name] = [context.native, context.linked(program), String(given)];
    const found = name.length <= (context.isWebGl2 ? 1024 : 256) && linked?.uniformLocation(name);
    if (found) return gl.getUniformLocation(program, found.mapped);
    const native = gl.getUniformLocation(program, name);
    return linked ? null : native;
  },

  getUniformIndices(context, program, names) {
    const linked = context.linked(program);
    if (!linked) return context.native.getUniformIndices(program, names);
    return [...names].map((name) => linked.uniformIndex(String(name)) ?? INVALID_INDEX);
  },

  getActiveUniforms(context, program, indices, name) {
    const [gl, linked] = [context.native, context.linked(program)];
    const property = uniformProperty(gl, name);
    if (!linked || !property) return gl.getActiveUniforms(program, indices, name);
    const uniforms = [...indices].map((index) => linked.interface.uniforms[index >>> 0]);
    const areFound = uniforms.every((uniform) => uniform !== undefined);
    return areFound ? uniforms.map(property) : gl.getActiveUniforms(program, [INVALID_INDEX], name);
  },
};
