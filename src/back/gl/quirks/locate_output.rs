//! States the location of a fragment shader's only output, which Qualcomm's drivers may not take to be 0.
//!
//! ```glsl
//! out vec4 color;    // layout(location = 0) out vec4 color;
//! ```

use crate::tree::{Module, Storage};

/// Expects a fragment shader.
pub(crate) fn locate_output(module: &mut Module<'_>) {
    let outputs = module.variables().filter(|(_, it)| it.storage == Storage::Output && it.builtin.is_none());
    if let [only] = outputs.map(|(id, _)| id).collect::<Vec<_>>()[..] {
        module[only].location.get_or_insert(0);
    }
}
