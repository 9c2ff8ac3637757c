//! Adds to the summaries what only the call graph knows: which calls write a global or discard.

use crate::passes::analyze::Usage;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, Visit, rewrite};

/// Afterwards an expression without [`Has::EFFECT`] can be moved, repeated or dropped.
pub(crate) fn mark_effects(module: &mut Module<'_>, usage: &Usage) {
    let main = module.main();
    if module.definitions().any(|(id, _)| usage.has_effects(id) && Some(id) != main) {
        rewrite(module, &mut Mark { usage });
    }
}

struct Mark<'u> {
    usage: &'u Usage,
}

impl<'a> Traverser<'a, Edit> for Mark<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::CALL))
    }

    fn visit_call(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if visit == Visit::Post && matches!(node.kind(), Kind::Call(id, _) if self.usage.has_effects(id)) {
            cx.replace(node.with_effect());
        }
        Flow::Children
    }
}
