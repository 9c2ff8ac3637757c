//! Values that FXC's and DXC's folding cannot see through, since they depend on the driver constant `zero`.

use crate::back::direct3d::driver;
use crate::tree::{BinaryOp, Builtin, Cx, Edit, Kind, Module, Node, ScalarKind, UnaryOp};

/// An expression with the value of `value`, a scalar, vector or matrix.
pub(super) fn hidden<'a>(module: &mut Module<'a>, value: Node<'a>) -> Node<'a> {
    let (ty, zero) = (value.ty(), driver::ZERO.read(module));
    if ty.is_matrix() {
        let one = module.binary(BinaryOp::Add, module.convert(zero, ScalarKind::Float), module.float(1.0));
        return module.binary(BinaryOp::Multiply, value, one);
    }
    if ty.is_of(ScalarKind::Float) {
        let bits = module.builtin(Builtin::FloatBitsToInt, ty.with_scalar(ScalarKind::Int), &[value]);
        let bits = module.binary(BinaryOp::BitOr, bits, zero);
        return module.builtin(Builtin::IntBitsToFloat, ty, &[bits]);
    }
    let bits = module.binary(BinaryOp::BitOr, module.convert(value, ScalarKind::Int), zero);
    module.convert(bits, ty.scalar_kind().unwrap_or(ScalarKind::Int))
}

/// Whether the current value is stored, passed, returned or selected as it is.
pub(super) fn is_copied(cx: &Cx<'_, '_, Edit>) -> bool {
    let passes_on = |parent: &&Node<'_>| {
        parent.base().is_some() || matches!(parent.kind(), Kind::Construct(_) | Kind::Unary(UnaryOp::Plus, _))
    };
    let user = cx.ancestors().find(|parent| !passes_on(parent)).map(Node::kind);
    matches!(
        user,
        Some(
            Kind::Declare(..)
                | Kind::Assign(None, _)
                | Kind::Return(_)
                | Kind::Call(..)
                | Kind::Ternary(_)
                | Kind::Binary(BinaryOp::And, _)
                | Kind::Builtin(Builtin::Select, _)
        )
    )
}
