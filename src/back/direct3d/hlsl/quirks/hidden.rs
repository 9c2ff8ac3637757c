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

/// A bit for each field or element of a variable. The last stands for all the later ones too.
pub(super) type Parts = u64;
pub(super) const ALL_PARTS: Parts = Parts::MAX;

pub(super) fn part_at(position: u64) -> Parts {
    1 << position.min(63)
}

/// Adds a statement for each scalar and vector in those `parts` of `target`. Types nest only so deep.
pub(super) fn hide<'a>(module: &mut Module<'a>, target: Node<'a>, parts: Parts, statements: &mut Vec<Node<'a>>) {
    let ty = target.ty();
    if ty.is_scalar() || ty.is_vector() {
        let value = hidden(module, target);
        return statements.push(module.assign(target, value));
    }
    let count = module.types.indexed(ty).map_or(module.types.fields(ty).len() as u32, |(_, count)| count);
    for at in (0..count).filter(|&at| parts & part_at(at.into()) != 0) {
        let part = if ty.is_struct() { module.field(target, at) } else { module.index(target, module.int(at as i32)) };
        hide(module, part, ALL_PARTS, statements);
    }
}
