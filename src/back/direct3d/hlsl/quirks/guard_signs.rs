//! Changes a float's sign in a way that FXC cannot see through, wherever the result might be selected.
//!
//! - It merges two selects with swapped operands into one instruction, which cannot negate an operand or take its
//!   absolute value, and then refuses its own bytecode (X8000): `fixtures/draw/swapped-selects.frag`.
//! - If it folds a component to a negative zero, it takes a later `if (c) v.y = 1.0` to happen always:
//!   `fixtures/draw/negative-zeros.frag`.
//!
//! An `if` becomes selects too. A value that arithmetic consumes is safe; any other may be copied there.
//!
//! ```glsl
//! x = c ? -a : abs(b);
//! // becomes
//! x = c ? -hidden(0.0) - a : uintBitsToFloat(floatBitsToUint(b) & 0x7fffffffu);
//! ```

use super::hidden::{hidden, is_copied};
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Scalar, ScalarKind, Traverser, UnaryOp, rewrite,
};

/// Expects `unfold` to have run, so that a place can be repeated.
pub(crate) fn guard_signs(module: &mut Module<'_>) {
    if module.root.has(Has::SELECTION) {
        rewrite(module, &mut Guard);
    }
}

struct Guard;

fn negated<'a>(module: &mut Module<'a>, value: Node<'a>) -> Node<'a> {
    let zero = hidden(module, module.float(0.0));
    let negative_zero = module.unary(UnaryOp::Negate, zero);
    module.binary(BinaryOp::Subtract, negative_zero, value)
}

fn absolute<'a>(module: &mut Module<'a>, value: Node<'a>) -> Node<'a> {
    let bits = module.builtin(Builtin::FloatBitsToUint, value.ty().with_scalar(ScalarKind::Uint), &[value]);
    let cleared = module.binary(BinaryOp::BitAnd, bits, module.scalar(Scalar::Uint(0x7fff_ffff)));
    module.builtin(Builtin::UintBitsToFloat, value.ty(), &[cleared])
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::FLOAT_SIGN))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Some(&operand) =
            node.kind().sign_operand().filter(|it| it.ty() == node.ty() && it.ty().is_of(ScalarKind::Float))
        else {
            return;
        };
        let guarded = match node.kind() {
            Kind::Assign(..) => {
                let value = negated(cx.module, operand);
                cx.module.assign(operand, value)
            }
            _ if !is_copied(cx) => return,
            Kind::Builtin(..) => absolute(cx.module, operand),
            _ => negated(cx.module, operand),
        };
        cx.replace(guarded.at(node.span()));
    }
}
