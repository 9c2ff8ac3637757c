//! Drops a `continue` that nothing in its loop follows.
//!
//! If the loop has another one, FXC loses what the arm before it stored at a variable index:
//! `fixtures/draw/last-continue.frag`.
//!
//! ```glsl
//! for (…) { …  if (c) { a[i] = x; continue; } }
//! // becomes
//! for (…) { …  if (c) { a[i] = x; } }
//! ```

use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, rewrite};

/// Expects no `switch`.
pub(crate) fn drop_last_continues(module: &mut Module<'_>) {
    if module.root.has(Has::DYNAMIC_INDEX) {
        rewrite(module, &mut DropLast);
    }
}

struct DropLast;

impl<'a> Traverser<'a, Edit> for DropLast {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let is_followed = |(parent, position): (&Node<'a>, usize)| matches!(parent.kind(), Kind::Block(statements) if position + 1 < statements.len());
        if matches!(node.kind(), Kind::Continue) && !cx.steps().take_while(|(it, _)| !it.is_loop()).any(is_followed) {
            cx.remove();
        }
        Flow::enter_if(node.has(Has::LOOP | Has::CONTINUE))
    }
}
