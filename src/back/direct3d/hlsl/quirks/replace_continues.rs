//! Leaves no `continue` in a loop that stores into an array.
//!
//! If FXC finds that nothing follows a `continue`, and the loop has another, it loses what that arm stored in an array:
//! `fixtures/draw/last-continue.frag`.
//!
//! ```glsl
//! for (…) { if (c) { a[i] = x; continue; }  f(); }
//! // becomes
//! for (…) { bool is_running = true;  if (c) { a[i] = x; is_running = false; }  if (is_running) f(); }
//! ```

use super::array_loops::ArrayLoops;
use crate::passes::rewrite::normalize::replace_jumps;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Traverser, Ty, rewrite};

/// Expects no `switch`.
pub(crate) fn replace_continues(module: &mut Module<'_>) {
    let loops = ArrayLoops::new(module);
    if !loops.is_empty() {
        rewrite(module, &mut Replace { loops });
    }
}

struct Replace {
    loops: ArrayLoops,
}

impl<'a> Traverser<'a, Edit> for Replace {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        self.loops.enter(node);
        Flow::enter_if(node.has(Has::LOOP))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if !self.loops.leave(node) {
            return;
        }
        let mut parts = node.children().to_vec();
        let Some(body) = parts.iter_mut().find(|it| matches!(it.kind(), Kind::Block(_)) && it.has(Has::CONTINUE))
        else {
            return;
        };
        let module = &mut *cx.module;
        let flag = module.temporary(Ty::BOOL, Precision::None);
        let guarded = replace_jumps(module, body, Has::CONTINUE, module.variable(flag));
        *body = module.block(&[&[module.declare(flag, Some(module.bool(true)))], guarded.children()].concat());
        cx.replace(node.with_children(cx.module.arena, &parts));
    }
}
