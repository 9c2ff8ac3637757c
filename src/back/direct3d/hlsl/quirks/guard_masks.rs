//! Hides the result of a mask, where FXC may know some of its bits.
//!
//! It merges a mask and a later shift, product with a power of two, or doubling into one instruction. If it knows all
//! of the remaining bits but the highest, it takes that one for zero: `fixtures/draw/partly-known-bits.frag`.
//!
//! ```glsl
//! int a = (2 * k + 3) & 3;
//! // becomes
//! int a = hidden((2 * k + 3) & 3);
//! ```

use super::hidden::hidden_zero;
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, ScalarKind, Storage, Traverser, rewrite};

/// Expects [`simplify_stores`](super::super::simplify_stores) to have run, so that a store's target can be repeated.
pub(crate) fn guard_masks(module: &mut Module<'_>) {
    rewrite(module, &mut Guard);
}

struct Guard;

/// Whether it is no literal, or one with a component for which `test` holds.
fn may_be(value: &Node<'_>, test: impl Fn(u32) -> bool) -> bool {
    let Kind::Constant(parts) = value.kind() else { return true };
    parts.iter().any(|part| test(part.to_i64() as u32))
}

/// Whether `op` may keep just a run of two or more bits.
fn is_mask(op: BinaryOp, [left, right]: &[Node<'_>; 2]) -> bool {
    let has_run = |mask: u32| mask & mask >> 1 != 0;
    match op {
        BinaryOp::BitAnd => may_be(left, has_run) && may_be(right, has_run),
        // The writer hides a divisor that is no literal.
        BinaryOp::Remainder => right.is_constant() && may_be(right, |it| it > 2 && it.is_power_of_two()),
        BinaryOp::ShiftRight => matches!(left.kind(), Kind::Binary(BinaryOp::ShiftLeft, _)),
        _ => false,
    }
}

/// The bits of a literal are all known, and those of a uniform or input are all unknown.
fn may_be_partly_known(value: &Node<'_>, module: &Module<'_>) -> bool {
    let is_given = |storage: Storage| storage.is_interface() && !storage.is_writable();
    !value.is_constant() && !value.root_variable().is_some_and(|id| is_given(module[id].storage))
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::BIT_MASK))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let (Kind::Binary(op, operands) | Kind::Assign(Some(op), operands)) = node.kind() else { return };
        // A test, or a conversion to float, is no integer arithmetic.
        let ends_here = cx.parent().is_some_and(|it| {
            matches!(it.kind(), Kind::Binary(..) | Kind::Construct(_)) && it.ty().is_numeric() && !it.ty().is_integer()
        });
        if !is_mask(op, operands) || ends_here || !operands.iter().any(|it| may_be_partly_known(it, cx.module)) {
            return;
        }
        let module = &mut *cx.module;
        let zero = hidden_zero(module, node.ty().scalar_kind().unwrap_or(ScalarKind::Int));
        let masked = module.binary(op, operands[0], operands[1]);
        let value = module.binary(BinaryOp::BitXor, masked, zero);
        let is_store = matches!(node.kind(), Kind::Assign(..));
        cx.replace(if is_store { cx.module.assign(operands[0], value) } else { value }.at(node.span()));
    }
}
