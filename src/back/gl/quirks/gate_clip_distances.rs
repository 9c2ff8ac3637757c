//! Sets each clip distance that the host has not turned on to zero, which clips nothing.
//!
//! GL ignores such a distance by itself, but Mesa's software renderers clip by every one that is written.
//!
//! ```glsl
//! void main() { gl_ClipDistance[0] = d; }
//! // becomes
//! void shade() { gl_ClipDistance[0] = d; }
//! void main() { shade(); if ((enabled & 1u) == 0u) gl_ClipDistance[0] = 0.0; }
//! ```

use crate::back::gl::flavor::CLIP_DISTANCES;
use crate::passes::rewrite::append_to_main;
use crate::tree::{BinaryOp, Module, Scalar, Ty, VariableId};

pub(crate) fn gate_clip_distances(module: &mut Module<'_>, distances: VariableId) {
    let enabled = module.driver_constant(CLIP_DISTANCES, Ty::UINT);
    let mut statements = Vec::new();
    for at in 0..module.distance_counts[0].min(32) {
        let bit = module.binary(BinaryOp::BitAnd, enabled, module.scalar(Scalar::Uint(1 << at)));
        let is_off = module.binary(BinaryOp::Equal, bit, module.scalar(Scalar::Uint(0)));
        let clear = module.assign(module.index(module.variable(distances), module.int(at as i32)), module.float(0.0));
        statements.push(module.if_else(is_off, &[clear], &[]));
    }
    append_to_main(module, &statements);
}
