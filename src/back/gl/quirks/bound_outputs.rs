//! Does for `gl_PointSize` and `gl_FragDepth` what GL should do itself.
//!
//! ```glsl
//! void main() { gl_FragDepth = d; }
//! // becomes
//! void shade() { gl_FragDepth = d; }
//! void main() { shade(); gl_FragDepth = clamp(gl_FragDepth, 0.0, 1.0); }
//! ```

use crate::passes::rewrite::{append_to_main, prepend_to_main};
use crate::tree::{Builtin, BuiltinVariable, Module, Storage, Ty, VariableId};

pub(crate) fn clamp_point_size(module: &mut Module<'_>, size: VariableId, largest: u32) {
    let size = module.variable(size);
    let clamped = module.builtin(Builtin::Min, Ty::FLOAT, &[size, module.float(largest as f32)]);
    append_to_main(module, &[module.assign(size, clamped)]);
}

pub(crate) fn clamp_frag_depth(module: &mut Module<'_>, depth: VariableId) {
    let depth = module.variable(depth);
    let clamped = module.builtin(Builtin::Clamp, Ty::FLOAT, &[depth, module.float(0.0), module.float(1.0)]);
    append_to_main(module, &[module.assign(depth, clamped)]);
}

/// To 1, since GL leaves a point of size 0 undefined.
pub(crate) fn init_point_size(module: &mut Module<'_>) {
    let size = module.add_builtin(BuiltinVariable::PointSize, Ty::FLOAT, Storage::Output);
    prepend_to_main(module, &[module.assign(module.variable(size), module.float(1.0))]);
}
