// Uniform blocks. The page knows them by subtend's indices, and the browser by its own.

import { INVALID_INDEX, type Overrides } from './context.js';

export const blockOverrides: Overrides = {
  getUniformBlockIndex(context, program, name) {
    const [linked, native] = [context.linked(program), context.native.getUniformBlockIndex(program, name)];
    return linked ? (linked.blockIndex(String(name)) ?? INVALID_INDEX) : native;
  },

  getActiveUniformBlockName(context, program, index) {
    const blocks = context.linked(program)?.interface.blocks;
    return (
      blocks?.[index >>> 0]?.name ?? context.native.getActiveUniformBlockName(program, blocks ? INVALID_INDEX : index)
    );
  },

  getActiveUniformBlockParameter(context, program, index, name) {
    const [gl, blocks] = [context.native, context.linked(program)?.interface.blocks];
    const block = blocks?.[index >>> 0];
    if (!block) return gl.getActiveUniformBlockParameter(program, blocks ? INVALID_INDEX : index, name);
    switch (name) {
      case gl.UNIFORM_BLOCK_BINDING:
        return context.state(program)?.link?.blockBindings[index >>> 0] ?? 0;
      case gl.UNIFORM_BLOCK_DATA_SIZE: {
        // This must be the size that draws are checked against, and the browser need not round that up.
        const nativeIndex = gl.getUniformBlockIndex(program, block.mapped);
        return nativeIndex === INVALID_INDEX
          ? block.bytes
          : gl.getActiveUniformBlockParameter(program, nativeIndex, name);
      }
      case gl.UNIFORM_BLOCK_ACTIVE_UNIFORMS:
        return block.uniformCount;
      case gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES:
        return Uint32Array.from({ length: block.uniformCount }, (_, member) => block.firstUniform + member);
      case gl.UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER:
        return block.vertex !== null;
      case gl.UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER:
        return block.fragment !== null;
      default:
        // `INVALID_ENUM`, even if the browser has no block to ask about.
        return gl.getParameter(gl.NONE);
    }
  },

  uniformBlockBinding(context, program, index, binding) {
    const [gl, blocks, link] = [
      context.native,
      context.linked(program)?.interface.blocks,
      context.state(program)?.link,
    ];
    const block = blocks?.[index >>> 0];
    if (!block || !link || binding >>> 0 >= gl.getParameter(gl.MAX_UNIFORM_BUFFER_BINDINGS)) {
      return gl.uniformBlockBinding(program, blocks ? INVALID_INDEX : index, binding);
    }
    link.blockBindings[index >>> 0] = binding >>> 0;
    // A block that nothing reads may be gone from the translation.
    const nativeIndex = gl.getUniformBlockIndex(program, block.mapped);
    if (nativeIndex !== INVALID_INDEX) gl.uniformBlockBinding(program, nativeIndex, binding);
  },
};
