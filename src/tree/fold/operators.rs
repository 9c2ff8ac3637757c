use super::{components, matrix, value};
use crate::tree::{BinaryOp, Kind, Module, Node, Scalar, Ty, UnaryOp};

pub(in crate::tree) fn unary(op: UnaryOp, value: Scalar) -> Scalar {
    match (op, value) {
        (UnaryOp::Negate, Scalar::Float(x)) => Scalar::Float(-x),
        (UnaryOp::Negate, Scalar::Int(x)) => Scalar::Int(x.wrapping_neg()),
        (UnaryOp::Negate, Scalar::Uint(x)) => Scalar::Uint(x.wrapping_neg()),
        (UnaryOp::BitNot, Scalar::Int(x)) => Scalar::Int(!x),
        (UnaryOp::BitNot, Scalar::Uint(x)) => Scalar::Uint(!x),
        (UnaryOp::Not, Scalar::Bool(x)) => Scalar::Bool(!x),
        _ => value,
    }
}

#[inline(never)]
pub(in crate::tree) fn binary<'a>(
    module: &mut Module<'a>,
    op: BinaryOp,
    ty: Ty,
    left: &Node<'a>,
    right: &Node<'a>,
) -> Option<Node<'a>> {
    match op {
        BinaryOp::Comma => None,
        BinaryOp::Equal | BinaryOp::NotEqual => {
            if left.ty().is_aggregate() {
                module.folding_budget = module.folding_budget?.checked_sub(module.types.components(left.ty()));
                module.folding_budget?;
            }
            Some(module.bool(are_equal(module, left, right)? == (op == BinaryOp::Equal)))
        }
        BinaryOp::MatrixProduct => {
            let product = matrix::product(components(left)?, components(right)?, right.ty().rows() as usize);
            Some(module.constant(ty, product))
        }
        _ => {
            let pairs = components(left)?.iter().cycle().zip(components(right)?.iter().cycle());
            Some(module.constant(ty, pairs.take(ty.components() as usize).map(|(&a, &b)| scalar(op, a, b))))
        }
    }
}

fn are_equal<'a>(module: &Module<'a>, left: &Node<'a>, right: &Node<'a>) -> Option<bool> {
    let (left, right) = (value(module, left)?, value(module, right)?);
    if let (Kind::Constant(a), Kind::Constant(b)) = (left.kind(), right.kind()) {
        return Some(a == b);
    }
    left.children()
        .iter()
        .zip(right.children())
        .try_fold(true, |so_far, (a, b)| Some(so_far && are_equal(module, a, b)?))
}

/// Where GLSL leaves the result undefined, it is what Direct3D computes: all ones for a division by zero, and a
/// shift by the count's low five bits.
fn scalar(op: BinaryOp, a: Scalar, b: Scalar) -> Scalar {
    use BinaryOp::*;
    let float = |apply: fn(f32, f32) -> f32| Scalar::Float(apply(a.to_f32(), b.to_f32()));
    let (x, y) = (a.to_i64(), b.to_i64());
    let integer =
        |value: i64| if let Scalar::Int(_) = a { Scalar::Int(value as i32) } else { Scalar::Uint(value as u32) };
    match (op, a) {
        (Less, _) => Scalar::Bool(a < b),
        (Greater, _) => Scalar::Bool(a > b),
        (LessEqual, _) => Scalar::Bool(a <= b),
        (GreaterEqual, _) => Scalar::Bool(a >= b),
        (And, _) => Scalar::Bool(x & y != 0),
        (Or, _) => Scalar::Bool(x | y != 0),
        (Xor, _) => Scalar::Bool(x != y),
        (Add, Scalar::Float(_)) => float(|a, b| a + b),
        (Subtract, Scalar::Float(_)) => float(|a, b| a - b),
        (Multiply, Scalar::Float(_)) => float(|a, b| a * b),
        (_, Scalar::Float(_)) => float(|a, b| a / b),
        (Add, _) => integer(x + y),
        (Subtract, _) => integer(x - y),
        (Multiply, _) => integer(x.wrapping_mul(y)),
        (Divide, _) => integer(x.checked_div(y).unwrap_or(-1)),
        (Remainder, _) => integer(x.checked_rem(y).unwrap_or(-1)),
        (ShiftLeft, _) => integer(x << (y & 31)),
        (ShiftRight, _) => integer(x >> (y & 31)),
        (BitAnd, _) => integer(x & y),
        (BitXor, _) => integer(x ^ y),
        _ => integer(x | y),
    }
}
