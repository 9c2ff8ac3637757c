//! Values that FXC's and DXC's folding cannot see through, since they depend on the driver constant `zero`.

use crate::back::direct3d::driver;
use crate::tree::{BinaryOp, Builtin, Module, Node, ScalarKind, Ty};

/// A scalar zero.
pub(crate) fn hidden_zero<'a>(module: &mut Module<'a>, kind: ScalarKind) -> Node<'a> {
    let zero = driver::ZERO.read(module);
    match kind {
        ScalarKind::Float => module.builtin(Builtin::IntBitsToFloat, zero.ty().with_scalar(kind), &[zero]),
        _ => module.convert(zero, kind),
    }
}

/// An expression with the value of `value`, a scalar or vector.
pub(super) fn hidden<'a>(module: &mut Module<'a>, value: Node<'a>) -> Node<'a> {
    let (ty, zero) = (value.ty(), driver::ZERO.read(module));
    if ty.is_of(ScalarKind::Float) {
        let bits = module.builtin(Builtin::FloatBitsToInt, ty.with_scalar(ScalarKind::Int), &[value]);
        let bits = module.binary(BinaryOp::BitXor, bits, zero);
        return module.builtin(Builtin::IntBitsToFloat, ty, &[bits]);
    }
    if ty == Ty::BOOL {
        return module.binary(BinaryOp::NotEqual, value, module.convert(zero, ScalarKind::Bool));
    }
    let bits = module.binary(BinaryOp::BitXor, module.convert(value, ScalarKind::Int), zero);
    module.convert(bits, ty.scalar_kind().unwrap_or(ScalarKind::Int))
}
