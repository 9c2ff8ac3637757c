//! Ends every loop once a shader's loops have made so many iterations together. A cap on each would multiply.
//!
//! ```glsl
//! while (test) { body }   // becomes
//! while (test) { if (--iterations_left < 0) break; body }
//! ```

use subtend::passes::rewrite::add_global;
use subtend::tree::{BinaryOp, Cx, Edit, Has, Kind, Module, Node, Precision, Traverser, Ty, UnaryOp, rewrite};

pub fn limit_loops(module: &mut Module<'_>, iterations: i32) {
    if !module.root.has(Has::LOOP) {
        return;
    }
    let left = add_global(module, "iterations_left", Ty::INT, Precision::High, Some(module.int(iterations)));
    let is_spent =
        module.binary(BinaryOp::Less, module.unary(UnaryOp::PreDecrement, module.variable(left)), module.int(0));
    let exit = module.if_else(is_spent, &[Node::statement(Kind::Break)], &[]);
    rewrite(module, &mut StartLoopsWith(exit));
}

struct StartLoopsWith<'a>(Node<'a>);

impl<'a> Traverser<'a, Edit> for StartLoopsWith<'a> {
    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if node.is_loop() {
            let mut parts = node.children().to_vec();
            let body = if let Kind::DoWhile(..) = node.kind() { 0 } else { parts.len() - 1 };
            parts[body] = cx.module.block(&[&[self.0], parts[body].children()].concat());
            cx.replace(node.with_children(cx.module.arena, &parts));
        }
    }
}
