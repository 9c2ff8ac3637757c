//! Recognises `for (T i = a; i < b; i += c)`, the one form of loop that Appendix A of ESSL 1.00 allows.

use crate::tree::{BinaryOp, Kind, Node, Scalar, VariableId};

/// The header of a `for` that declares one scalar index, compares it, and steps it by a constant.
///
/// It says nothing of the body, which may write the index or leave early.
#[derive(Clone, Copy, Debug)]
pub struct CountedLoop<'a> {
    /// The index.
    pub index: VariableId,
    /// Its first value.
    pub start: &'a Node<'a>,
    /// How it is compared with `bound`.
    pub comparison: BinaryOp,
    /// What it is compared with.
    pub bound: &'a Node<'a>,
    /// What each iteration adds to it.
    pub step: f64,
}

/// The part of a header that does not have the form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeaderPart {
    Start,
    Condition,
    Step,
}

fn exact(value: Scalar) -> f64 {
    if let Scalar::Float(x) = value { x.into() } else { value.to_i64() as f64 }
}

impl<'a> CountedLoop<'a> {
    /// The position of the step among the children of a `for`.
    pub(crate) const STEP: usize = 2;

    /// The header of `node`, if it is a loop of this form.
    pub fn of(node: &Node<'a>) -> Option<CountedLoop<'a>> {
        if let Kind::For(_, parts) = node.kind() { CountedLoop::read(parts).ok() } else { None }
    }

    pub(crate) fn read([start, condition, step, _]: &'a [Node<'a>; 4]) -> Result<CountedLoop<'a>, HeaderPart> {
        use BinaryOp::*;
        let (index, start) = match start.kind() {
            Kind::Declare(index, Some(value)) if value.ty().is_scalar() && value.ty() != crate::tree::Ty::BOOL => {
                (index, value)
            }
            _ => return Err(HeaderPart::Start),
        };
        let is_index = |node: &Node<'a>| node.as_variable() == Some(index);
        let (comparison, bound) = match condition.kind() {
            Kind::Binary(op @ (Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual), [left, right])
                if is_index(left) =>
            {
                (op, right)
            }
            _ => return Err(HeaderPart::Condition),
        };
        let (op, amount) = match step.kind() {
            Kind::Unary(op, target) if is_index(target) => (op.step(), Some(1.0)),
            Kind::Assign(op, [target, amount]) if is_index(target) => (op, amount.as_scalar().map(exact)),
            _ => (None, None),
        };
        match (op, amount) {
            (Some(Add), Some(step)) => Ok(CountedLoop { index, start, comparison, bound, step }),
            (Some(Subtract), Some(step)) => Ok(CountedLoop { index, start, comparison, bound, step: -step }),
            _ => Err(HeaderPart::Step),
        }
    }

    /// The number of iterations, if the start and bound are constants and the index gets there without overflowing or
    /// being lost in rounding. For a float index it may be off by the rounding of the steps.
    pub fn iterations(&self) -> Option<u64> {
        let first = self.start.as_scalar()?;
        let (start, bound) = (exact(first), exact(self.bound.as_scalar()?));
        // A GPU may take a denormal for zero.
        let is_denormal = |value: f64| (value as f32).is_subnormal();
        if [start, bound, self.step].into_iter().any(is_denormal) {
            return None;
        }
        let holds = |index: f64| match self.comparison {
            BinaryOp::Less => index < bound,
            BinaryOp::Greater => index > bound,
            BinaryOp::LessEqual => index <= bound,
            BinaryOp::GreaterEqual => index >= bound,
            BinaryOp::Equal => index == bound,
            _ => index != bound,
        };
        if !holds(start) {
            return Some(0);
        }
        // The condition first fails on the bound itself, or one step past it.
        let steps = ((bound - start) / self.step).floor();
        let iterations = [steps, steps + 1.0]
            .into_iter()
            .find(|&iterations| iterations > 0.0 && !holds(start + iterations * self.step))?;
        let last = start + iterations * self.step;
        let is_sound = match first {
            Scalar::Float(_) => {
                let step_survives_rounding = start.abs().max(last.abs()) < self.step.abs() * 1e6;
                self.comparison != BinaryOp::NotEqual && step_survives_rounding
            }
            _ if self.comparison == BinaryOp::NotEqual && last != bound => false,
            Scalar::Uint(_) => (0.0..=u32::MAX.into()).contains(&last),
            _ => (i32::MIN.into()..=i32::MAX.into()).contains(&last),
        };
        is_sound.then_some(iterations as u64)
    }

    /// Whether the header alone brings the loop to an end, whatever its start and bound are.
    pub fn ends(&self) -> bool {
        let closes_in = matches!((self.comparison, self.step), (BinaryOp::Less, 1.0) | (BinaryOp::Greater, -1.0));
        closes_in && self.start.ty().is_integer() || self.iterations().is_some()
    }
}
