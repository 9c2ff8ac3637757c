//! Declares a `switch`'s variables before it. A later case can see them, and jumps past their declarations.
//!
//! ```glsl
//! switch (k) { case 0: float x = 1.0; case 1: use(x); }
//! // becomes
//! float x;  switch (k) { case 0: x = 1.0; case 1: use(x); }
//! ```

use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, Visit, rewrite};

/// Afterwards no variable is declared in one case and used in another.
pub(crate) fn hoist_case_declarations(module: &mut Module<'_>) {
    rewrite(module, &mut Hoist);
}

struct Hoist;

impl<'a> Traverser<'a, Edit> for Hoist {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::SWITCH) && node.has(Has::DECLARATION))
    }

    fn visit_switch(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let (Visit::Post, Kind::Switch([selector, block])) = (visit, node.kind()) else { return Flow::Children };
        let last_label = block.children().iter().rposition(|item| matches!(item.kind(), Kind::Case(_))).unwrap_or(0);
        let mut kept = Vec::new();
        for (position, item) in block.children().iter().enumerate() {
            match item.kind() {
                Kind::Declare(id, _) if position < last_label && cx.module[id].value.is_some() => {
                    cx.insert_before(*item)
                }
                Kind::Declare(id, value) if position < last_label => {
                    cx.insert_before(cx.module.declare(id, None).at(item.span()));
                    kept.extend(value.map(|&value| cx.module.assign(cx.module.variable(id), value).at(item.span())));
                }
                _ => kept.push(*item),
            }
        }
        cx.replace(node.with_children(cx.module.arena, &[*selector, cx.module.block(&kept)]));
        Flow::Children
    }
}
