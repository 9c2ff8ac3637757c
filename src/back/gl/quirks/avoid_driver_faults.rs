//! The [`Workarounds`] that change an expression.
//!
//! ```glsl
//! a && b                               // a ? b : false
//! while (i < n)                        // while (i < n && true)
//! texelFetchOffset(s, p, 0, offset)    // texelFetch(s, p + offset, 0)
//! ```

use crate::config::Workarounds;
use crate::tree::{BinaryOp, Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, rewrite};

pub(crate) fn avoid_driver_faults(module: &mut Module<'_>, workarounds: Workarounds) {
    if workarounds.short_circuit_as_selection
        || workarounds.and_true_in_loop_conditions
        || workarounds.add_fetch_offsets
    {
        rewrite(module, &mut Avoid(workarounds));
    }
}

struct Avoid(Workarounds);

impl Avoid {
    fn logical<'a>(&self, op: BinaryOp, [left, right]: [Node<'a>; 2], module: &mut Module<'a>) -> Node<'a> {
        match op {
            _ if !self.0.short_circuit_as_selection => module.binary(op, left, right),
            BinaryOp::And => module.ternary(left, right, module.bool(false)),
            _ => module.ternary(left, module.bool(true), right),
        }
    }
}

impl<'a> Traverser<'a, Edit> for Avoid {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::SHORT_CIRCUIT | Has::LOOP | Has::SAMPLER))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let module = &mut *cx.module;
        let replacement = match node.kind() {
            Kind::Binary(op @ (BinaryOp::And | BinaryOp::Or), &operands) => self.logical(op, operands, module),
            Kind::For(_, [_, condition, ..]) | Kind::While(_, [condition, _])
                if self.0.and_true_in_loop_conditions && condition.is_expression() =>
            {
                let mut parts = node.children().to_vec();
                let position = if let Kind::For(..) = node.kind() { 1 } else { 0 };
                parts[position] = self.logical(BinaryOp::And, [*condition, module.bool(true)], module);
                node.with_children(module.arena, &parts)
            }
            Kind::Builtin(Builtin::TexelFetchOffset, &[sampler, texel, level, mut offset])
                if self.0.add_fetch_offsets =>
            {
                // The layer of an array has no offset.
                if offset.ty() != texel.ty() {
                    offset = module.construct(texel.ty(), &[offset, module.int(0)]);
                }
                let moved = module.binary(BinaryOp::Add, texel, offset);
                module.builtin(Builtin::TexelFetch, node.ty(), &[sampler, moved, level])
            }
            _ => return,
        };
        cx.replace(replacement.at(node.span()));
    }
}
