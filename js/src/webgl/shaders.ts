// Compiling. The browser sees nothing of a shader until it is linked.

import { compile } from '../index.js';
import type { Overrides } from './context.js';
import { TARGET_OPTIONS } from './dialect.js';

export const shaderOverrides: Overrides = {
  getExtension(context, name) {
    const extension = context.native.getExtension(name) as Partial<WEBGL_debug_shaders> | null;
    if (extension && context.addExtension(String(name), extension) && extension.getTranslatedShaderSource) {
      const native = extension.getTranslatedShaderSource.bind(extension);
      extension.getTranslatedShaderSource = (shader: WebGLShader) => {
        const compiled = context.compiled(shader);
        return compiled ? (compiled.ok ? compiled.code : '') : native(shader);
      };
    }
    return extension;
  },

  getError(context) {
    const error = context.native.getError();
    const [first = error] = error === context.native.NO_ERROR ? context.errors : [];
    context.errors.delete(first);
    return first;
  },

  compileShader(context, shader) {
    const gl = context.native;
    if (!context.hasShader(shader)) return;
    const stage = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? 'vertex' : 'fragment';
    // Browsers refuse `__` in a name, so a page that had one would work only with this in front.
    const options = { ...context.settings, ...TARGET_OPTIONS, refuseDoubleUnderscores: true };
    const compiled = compile(gl.getShaderSource(shader) ?? '', { ...options, stage });
    context.shaders.set(shader, compiled);
    context.report(compiled.diagnostics, shader);
  },

  getShaderParameter(context, shader, name) {
    const compiled = name === context.native.COMPILE_STATUS && context.compiled(shader);
    return compiled ? compiled.ok : context.native.getShaderParameter(shader, name);
  },

  getShaderInfoLog(context, shader) {
    return context.compiled(shader)?.log ?? context.native.getShaderInfoLog(shader);
  },
};
