//! Drops what `main` does not need, and orders the rest so that nothing needs a prototype.
//!
//! ```glsl
//! float f();  void main() { f(); }  float unused() { … }  float f() { … }
//! // becomes
//! float f() { … }  void main() { f(); }
//! ```

use crate::passes::analyze::{CallGraph, Usage};
use crate::tree::{Kind, Module};

/// Removes unreachable functions, and global variables that are neither used nor seen by the host.
/// Afterwards the globals come first, and each function follows those that it calls.
pub(crate) fn prune(module: &mut Module<'_>, calls: &CallGraph, usage: &Usage) {
    let mut definitions = vec![None; module.functions().len()];
    let mut kept = Vec::with_capacity(module.root.children().len());
    for item in module.root.children() {
        match item.kind() {
            Kind::Function(id, _) => definitions[id.index()] = Some(item),
            Kind::Declare(id, _) if !module[id].storage.is_interface() && !usage.is_active(id) => {}
            _ => kept.push(*item),
        }
    }
    let reachable = calls.callees_first().iter().filter(|&&id| calls.is_reachable(id));
    kept.extend(reachable.filter_map(|id| definitions[id.index()].copied()));
    module.root = module.block(&kept);
}
