//! Drops the `else` after an arm that ends in `break` or `continue`.
//!
//! When the `else` jumps too, FXC forgets what the first arm stored, and refuses its own bytecode
//! (X8000): `fixtures/draw/both-arms-jump.frag`.
//!
//! ```glsl
//! if (a) { x = y; break; } else if (b) continue;
//! // becomes
//! if (a) { x = y; break; }  if (b) continue;
//! ```

use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, UnaryOp, rewrite};

/// Expects no `switch`.
pub(crate) fn drop_else(module: &mut Module<'_>) {
    rewrite(module, &mut DropElse);
}

struct DropElse;

fn ends_in_jump(block: &Node<'_>) -> bool {
    let mut last = block;
    while let Kind::Block([.., inner]) = last.kind() {
        last = inner;
    }
    matches!(last.kind(), Kind::Break | Kind::Continue)
}

impl<'a> Traverser<'a, Edit> for DropElse {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::LOOP | Has::BREAK | Has::CONTINUE))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Kind::If(_, [condition, then, otherwise]) = node.kind() else { return };
        let (condition, jumping, rest) = match (ends_in_jump(then), ends_in_jump(otherwise)) {
            (true, _) if !otherwise.children().is_empty() => (*condition, then, otherwise),
            (false, true) => (cx.module.unary(UnaryOp::Not, *condition), otherwise, then),
            _ => return,
        };
        // As one statement, so that a chain is not copied once for each arm.
        cx.insert_after(if let [only] = rest.children() { *only } else { *rest });
        cx.replace(cx.module.if_else(condition, jumping.children(), &[]).at(node.span()));
    }
}
