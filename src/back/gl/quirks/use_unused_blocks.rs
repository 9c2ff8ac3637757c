//! Mentions the members of uniform blocks that nothing uses. Every member of a std140 block is active (OpenGL ES 3.0
//! §2.12.6), but the drivers of macOS, and AMD's on Linux, report only those that the code mentions.
//!
//! ```glsl
//! uniform Light { vec3 color; float range; };  void main() { }
//! // becomes
//! uniform Light { vec3 color; float range; };  void main() { color; range; }
//! ```

use crate::passes::analyze::Usage;
use crate::passes::rewrite::prepend_to_main;
use crate::tree::{Module, Storage};

pub(crate) fn use_unused_blocks(module: &mut Module<'_>, usage: &Usage) {
    let mut mentions = Vec::new();
    for (id, variable) in module.variables().filter(|&(id, it)| it.storage.block().is_some() && !usage.is_active(id)) {
        let whole = module.variable(id);
        let Storage::BlockInstance(block) = variable.storage else {
            mentions.push(whole);
            continue;
        };
        let members = module.types.fields(module[block].members).len() as u32;
        for element in (0..module.types.length(variable.ty) as i32).take_while(|_| !module.is_too_large(0)) {
            let instance = if variable.ty.is_array() { module.index(whole, module.int(element)) } else { whole };
            mentions.extend((0..members).map(|position| module.field(instance, position)));
        }
    }
    prepend_to_main(module, &mentions);
}
