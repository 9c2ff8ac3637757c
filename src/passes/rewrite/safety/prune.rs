//! Drops what `main` does not need, and orders the rest so that nothing needs a prototype.
//!
//! ```glsl
//! float f();  void main() { f(); }  float unused() { … }  float f() { … }
//! // becomes
//! float f() { … }  void main() { f(); }
//! ```

use crate::passes::analyze::{CallGraph, Usage};
use crate::tree::{Cx, Edit, Flow, Kind, Module, Node, Traverser, rewrite};

/// Removes unreachable functions, and global variables that are neither used nor seen by the host.
/// Afterwards the globals come first, and each function follows those that it calls.
pub(crate) fn prune(module: &mut Module<'_>, calls: &CallGraph, usage: &Usage) {
    let mut pass = Prune { usage, definitions: vec![None; module.functions().len()], calls };
    rewrite(module, &mut pass);
}

struct Prune<'a, 'p> {
    calls: &'p CallGraph,
    usage: &'p Usage,
    definitions: Vec<Option<Node<'a>>>,
}

impl<'a> Traverser<'a, Edit> for Prune<'a, '_> {
    fn pre(&mut self, root: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let mut kept = Vec::with_capacity(root.children().len());
        for item in root.children() {
            match item.kind() {
                Kind::Function(id, _) => self.definitions[id.index()] = Some(*item),
                Kind::Declare(id, _) if !cx.module[id].storage.is_interface() && !self.usage.is_active(id) => {}
                _ => kept.push(*item),
            }
        }
        let reachable = self.calls.callees_first().iter().filter(|&&id| self.calls.is_reachable(id));
        kept.extend(reachable.filter_map(|id| self.definitions[id.index()]));
        cx.replace(cx.module.block(&kept));
        Flow::Skip
    }
}
