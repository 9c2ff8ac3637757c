//! What FXC may make of an expression, once it has inlined every call and folded the constants.

use super::stores::{Slot, Stores};
use crate::tree::{BinaryOp, Builtin, Kind, Module, Node, Storage, UnaryOp, VariableId};

/// Further back than this, a value is taken to be any constant. That bounds the recursion.
const DEEPEST_SEARCH: u32 = 48;

/// Which constants some component of a value may fold to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Constants {
    None,
    NotNegative,
    Any,
}

pub(super) struct Folding<'s, 'a> {
    module: &'s Module<'a>,
    stores: &'s Stores<'a>,
    by_slot: Vec<Option<Constants>>,
}

/// The operator and operands of a sum, difference, quotient or any kind of product.
fn arithmetic<'a>(node: &Node<'a>) -> Option<(BinaryOp, &'a Node<'a>, &'a Node<'a>)> {
    use Builtin::{Cross, Dot, MatrixCompMult, OuterProduct};
    match node.kind() {
        Kind::Binary(op, [left, right]) | Kind::Assign(Some(op), [left, right]) => {
            Some((if op == BinaryOp::MatrixProduct { BinaryOp::Multiply } else { op }, left, right))
        }
        Kind::Builtin(Dot | Cross | MatrixCompMult | OuterProduct, [left, right]) => {
            Some((BinaryOp::Multiply, left, right))
        }
        _ => None,
    }
}

/// Whether `node` is a literal with a component for which `test` holds. `None` if it is no literal.
fn literal_has(node: &Node<'_>, test: impl Fn(f32) -> bool) -> Option<bool> {
    if let Kind::Constant(parts) = node.kind() { Some(parts.iter().any(|part| test(part.to_f32()))) } else { None }
}

fn read_same_variable(left: &Node<'_>, right: &Node<'_>) -> bool {
    left.root_variable().is_some() && left.root_variable() == right.root_variable()
}

/// Whether `term` is a literal multiple of `other`, as in `x - 2.0 * x`.
fn is_multiple_of(term: &Node<'_>, other: &Node<'_>) -> bool {
    let scales = |factor: &Node<'_>, scaled| factor.is_constant() && read_same_variable(scaled, other);
    matches!(arithmetic(term), Some((BinaryOp::Multiply, left, right)) if scales(left, right) || scales(right, left))
}

fn is_square(node: &Node<'_>) -> bool {
    matches!(arithmetic(node), Some((BinaryOp::Multiply, left, right)) if read_same_variable(left, right))
}

impl<'s, 'a> Folding<'s, 'a> {
    pub fn new(module: &'s Module<'a>, stores: &'s Stores<'a>) -> Self {
        Folding { module, stores, by_slot: vec![None; stores.slots()] }
    }

    /// Whether it may fold to `-x`, `abs(x)` or a negative zero.
    pub fn may_be_sign_change(&mut self, node: &Node<'a>) -> bool {
        use Builtin::*;
        if let Some((op, left, right)) = arithmetic(node) {
            let cancels = is_multiple_of(left, right) || is_multiple_of(right, left);
            return match op {
                BinaryOp::Multiply => self.may_negate(left, right) || self.may_negate(right, left),
                BinaryOp::Divide => self.may_negate(right, left),
                BinaryOp::Subtract => cancels || self.may_be(left, 0.0),
                _ => cancels,
            };
        }
        let is_negation = |node: &Node<'_>| matches!(node.kind(), Kind::Unary(UnaryOp::Negate, _));
        match node.kind() {
            Kind::Unary(UnaryOp::Negate, _) | Kind::Builtin(Abs, _) => true,
            Kind::Builtin(Length | Distance, points) => {
                points[0].ty().is_scalar() || points.iter().all(|point| self.may_be_constant(point))
            }
            Kind::Builtin(Sqrt, [value]) => match self.stores.slot(value) {
                Some(slot) => self.stores.values(slot).next().is_some_and(|it| is_square(&it.node)),
                None => is_square(value),
            },
            Kind::Builtin(Min | Max, pair) => pair.iter().any(is_negation) && !pair.iter().any(Node::is_constant),
            Kind::Builtin(Mix, [_, _, weight]) => literal_has(weight, |it| !(0.0..=1.0).contains(&it)) == Some(true),
            Kind::Builtin(Reflect, [_, normal]) => self.may_be_constant(normal),
            Kind::Builtin(FaceForward, operands) => operands[1..].iter().all(|it| self.may_be_constant(it)),
            _ => false,
        }
    }

    /// Gives each operand that `node` may fold to, wholly or in part.
    pub fn for_each_possible_result(&mut self, node: &Node<'a>, mut give: impl FnMut(Node<'a>)) {
        use Builtin::*;
        if let Some((op, left, right)) = arithmetic(node) {
            let identity = if matches!(op, BinaryOp::Multiply | BinaryOp::Divide) { 1.0 } else { 0.0 };
            for (operand, other) in [(left, right), (right, left)] {
                if self.may_be(other, identity) {
                    give(*operand);
                }
            }
            return;
        }
        let operands: &[Node<'a>] = match node.kind() {
            Kind::Construct(parts) => parts,
            Kind::Unary(UnaryOp::Plus, _) | Kind::Swizzle(..) | Kind::Field(..) | Kind::Index(_) => {
                &node.children()[..1]
            }
            Kind::Builtin(Transpose | FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat, only) => {
                only
            }
            Kind::Builtin(Mix, [ends @ .., weight]) if self.may_be(weight, 0.0) || self.may_be(weight, 1.0) => ends,
            _ => &[],
        };
        operands.iter().copied().for_each(give);
    }

    /// Whether `factor` may be -1, or may make a negative zero of `other`.
    fn may_negate(&mut self, factor: &Node<'a>, other: &Node<'a>) -> bool {
        self.constants(factor, 0) == Constants::Any && (self.may_be(factor, -1.0) || self.may_be(other, 0.0))
    }

    fn may_be(&mut self, node: &Node<'a>, value: f32) -> bool {
        literal_has(node, |it| it == value).unwrap_or_else(|| self.may_be_constant(node))
    }

    fn may_be_constant(&mut self, node: &Node<'a>) -> bool {
        self.constants(node, 0) != Constants::None
    }

    fn constants(&mut self, node: &Node<'a>, depth: u32) -> Constants {
        if let Some(is_negative) = literal_has(node, |it| it < 0.0) {
            return if is_negative { Constants::Any } else { Constants::NotNegative };
        }
        if depth == DEEPEST_SEARCH {
            return Constants::Any;
        }
        if let Some(slot) = self.stores.slot(node) {
            // A global without an initialiser starts at zero.
            let starts_at_zero =
                |id: VariableId| self.module[id].is_global && self.module[id].storage == Storage::Private;
            let least =
                if node.as_variable().is_some_and(starts_at_zero) { Constants::NotNegative } else { Constants::None };
            return least.max(self.stored_constants(slot, depth));
        }
        // Every one of `needed` must be a constant, and the value is then one of `results`, or made of them.
        let (needed, results): (&[Node<'a>], &[Node<'a>]) = match node.kind() {
            Kind::Construct([]) => return Constants::NotNegative,
            Kind::Builtin(op, _) if op.reads_texels() => return Constants::None,
            Kind::Construct(parts) => (&[], parts),
            Kind::Ternary(parts) => parts.split_at(1),
            Kind::Builtin(Builtin::Select, parts) => (&parts[2..], &parts[..2]),
            _ => (node.children(), &[]),
        };
        let mut most = Constants::None;
        for operand in needed {
            match self.constants(operand, depth + 1) {
                Constants::None => return Constants::None,
                constants => most = most.max(constants),
            }
        }
        let keeps_sign = node.base().is_some()
            || matches!(arithmetic(node), Some((BinaryOp::Add | BinaryOp::Multiply | BinaryOp::Divide, ..)));
        let chosen = results.iter().map(|result| self.constants(result, depth + 1)).max();
        chosen.unwrap_or(if keeps_sign { most } else { Constants::Any })
    }

    fn stored_constants(&mut self, slot: Slot, depth: u32) -> Constants {
        if let Some(known) = self.by_slot[slot.0] {
            return known;
        }
        // A store such as `x -= 1.0` reads the slot itself, and sees what has been found so far.
        let (stores, mut most) = (self.stores, Constants::None);
        let values: Vec<_> = stores.values(slot).collect();
        self.by_slot[slot.0] = Some(most);
        for value in values.into_iter().rev() {
            most = most.max(self.constants(&value.node, depth + 1));
            self.by_slot[slot.0] = Some(most);
        }
        most
    }
}
