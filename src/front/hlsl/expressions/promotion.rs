//! How numeric types relate: which shapes convert, what several operands have in common, and what a conversion costs.

use crate::tree::{Kind, Node, ScalarKind, Ty};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reshape {
    Same,
    Splat,
    Truncate,
}

/// A vector, or a matrix of one row or one column.
fn is_line(ty: Ty) -> bool {
    ty.rows() == 1 || ty.columns() == 1
}

/// How one numeric shape implicitly becomes another.
pub(super) fn reshape(from: Ty, to: Ty) -> Option<Reshape> {
    let (given, wanted) = (from.components(), to.components());
    let fits = match (from.is_matrix(), to.is_matrix()) {
        _ if given == 1 && wanted > 1 => return Some(Reshape::Splat),
        _ if wanted == 1 => true,
        (true, true) => from.columns() >= to.columns() && from.rows() >= to.rows(),
        _ => given == wanted || given > wanted && is_line(from) && is_line(to),
    };
    fits.then_some(if given == wanted { Reshape::Same } else { Reshape::Truncate })
}

/// The shape in which two operands meet: a scalar spreads, and otherwise the larger is cut down.
pub(super) fn common_shape(a: Ty, b: Ty) -> Option<Ty> {
    match (a.components(), b.components()) {
        (1, 1) => Some(if a.is_scalar() { b } else { a }),
        (1, _) => Some(b),
        (_, 1) => Some(a),
        _ => reshape(b, a).and(Some(a)).or_else(|| reshape(a, b).and(Some(b))),
    }
}

pub(super) fn is_float(kind: ScalarKind) -> bool {
    kind.carrier() == ScalarKind::Float
}

fn rank(kind: ScalarKind) -> usize {
    use ScalarKind::*;
    const RISING: [ScalarKind; 14] =
        [Bool, Min16Int, Int16, Min16Uint, Uint16, Int, Uint, Int64, Uint64, Min16Float, Float16, Half, Float, Double];
    RISING.iter().position(|&it| it == kind).unwrap_or(0)
}

/// A literal `int` or `float` takes its width from its use, so that `h * 2.0` is still a `half`.
pub(in crate::front::hlsl) fn is_literal(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::Constant(_)) && matches!(node.ty(), Ty::INT | Ty::FLOAT)
}

/// The type of component in which numeric operands meet.
pub(super) fn common_kind<'n, 'a: 'n>(operands: impl Iterator<Item = &'n Node<'a>> + Clone) -> ScalarKind {
    let highest = |literal: bool| {
        let kinds = operands.clone().filter(|it| is_literal(it) == literal).filter_map(|it| it.ty().scalar_kind());
        kinds.max_by_key(|&kind| rank(kind)).unwrap_or(ScalarKind::Bool)
    };
    match (highest(false), highest(true)) {
        (ScalarKind::Bool, literal) => literal,
        (kind, ScalarKind::Float) if !is_float(kind) => ScalarKind::Float,
        (kind, _) => kind,
    }
}

/// Arithmetic on `bool` is done in `int`.
pub(super) fn arithmetic(kind: ScalarKind) -> ScalarKind {
    if kind == ScalarKind::Bool { ScalarKind::Int } else { kind }
}

/// What an implicit conversion between numeric types counts against an overload. Each step outweighs any number of
/// the steps before it: spreading a scalar, widening, narrowing, changing between integer and float, truncating.
pub(super) fn conversion_cost(from: Ty, to: Ty) -> Option<u64> {
    let step = |level: u32| 1u64 << (10 * level);
    let shape = match reshape(from, to)? {
        Reshape::Same => u64::from(from.with_scalar(ScalarKind::Bool) != to.with_scalar(ScalarKind::Bool)),
        Reshape::Splat => 2,
        Reshape::Truncate => step(5),
    };
    let (from, to) = (from.scalar_kind()?, to.scalar_kind()?);
    // Where nothing else decides, the everyday types win.
    let is_unusual = u64::from(to != to.carrier() || to == ScalarKind::Bool);
    let kind = match (is_float(from) == is_float(to), rank(to) > rank(from)) {
        _ if from == to => return Some(shape),
        (true, true) => step(1) + if from == ScalarKind::Bool && to != ScalarKind::Int { 4 } else { 0 },
        (true, false) => step(2),
        (false, true) => step(3),
        (false, false) => step(4),
    };
    Some(shape + kind + 16 * is_unusual)
}
