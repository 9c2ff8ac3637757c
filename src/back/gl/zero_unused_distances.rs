//! Sets the clip and cull distances that a vertex shader only declares to zero, which neither clips nor culls.
//!
//! GL goes by the size of these arrays, and the fragment shader may read them.
//!
//! ```glsl
//! out float gl_CullDistance[1]; void main() {}
//! // becomes
//! out float gl_CullDistance[1]; void main() { gl_CullDistance[0] = 0.0; }
//! ```

use crate::passes::analyze::Usage;
use crate::passes::rewrite::append_to_main;
use crate::tree::BuiltinVariable::{ClipDistance, CullDistance};
use crate::tree::Module;

pub(super) fn zero_unused_distances(module: &mut Module<'_>, usage: &Usage) {
    let mut statements = Vec::new();
    for (builtin, count) in [ClipDistance, CullDistance].into_iter().zip(module.distance_counts) {
        let Some(array) = module.builtin_variable(builtin).filter(|&id| !usage.is_active(id)) else { continue };
        let element = |at| module.index(module.variable(array), module.int(at as i32));
        statements.extend((0..count.min(32)).map(|at| module.assign(element(at), module.float(0.0))));
    }
    if !statements.is_empty() {
        append_to_main(module, &statements);
    }
}
