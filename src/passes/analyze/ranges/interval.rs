//! Arithmetic on ranges of integers, without overflow. An operation gives `None` where it knows nothing.

use crate::tree::BinaryOp;

/// The integers from `least` to `most`, both included. Those of an operand fit 32 bits, signed or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    pub fn new(least: i64, most: i64) -> Interval {
        Interval { least, most }
    }

    pub fn point(value: i64) -> Interval {
        Interval::new(value, value)
    }

    pub fn is_within(self, outer: Interval) -> bool {
        outer.least <= self.least && self.most <= outer.most
    }

    pub fn union(self, other: Interval) -> Interval {
        Interval::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub fn min(self, other: Interval) -> Interval {
        Interval::new(self.least.min(other.least), self.most.min(other.most))
    }

    pub fn max(self, other: Interval) -> Interval {
        Interval::new(self.least.max(other.least), self.most.max(other.most))
    }

    pub fn negated(self) -> Interval {
        Interval::new(-self.most, -self.least)
    }

    pub fn abs(self) -> Interval {
        self.max(self.negated()).max(Interval::point(0))
    }

    /// `self op right`, for operands of `bits` bits. Nothing is known where GLSL leaves the result undefined.
    pub fn binary(self, op: BinaryOp, right: Interval, bits: u32) -> Option<Interval> {
        let is_plain_division = self.least >= 0 && right.least > 0;
        let is_plain_shift = right.is_within(Interval::new(0, i64::from(bits) - 1));
        match op {
            BinaryOp::Add => Some(Interval::new(self.least + right.least, self.most + right.most)),
            BinaryOp::Subtract => Some(Interval::new(self.least - right.most, self.most - right.least)),
            BinaryOp::Multiply => Some(self.at_corners(right, i64::saturating_mul)),
            BinaryOp::Divide if is_plain_division => Some(self.at_corners(right, |a, b| a / b)),
            BinaryOp::Remainder if is_plain_division => Some(Interval::new(0, self.most.min(right.most - 1))),
            BinaryOp::ShiftLeft if is_plain_shift => Some(self.at_corners(right, |a, b| a.saturating_mul(1 << b))),
            BinaryOp::ShiftRight if is_plain_shift => Some(self.at_corners(right, |a, b| a >> b)),
            BinaryOp::BitAnd => {
                let masks = [self, right].into_iter().filter(|operand| operand.least >= 0);
                masks.map(|mask| mask.most).min().map(|most| Interval::new(0, most))
            }
            BinaryOp::BitOr | BinaryOp::BitXor if self.least >= 0 && right.least >= 0 => {
                let width = i64::BITS - (self.most | right.most).leading_zeros();
                Some(Interval::new(0, (1 << width) - 1))
            }
            _ => None,
        }
    }

    /// For an operation that only rises or only falls with each operand, while the other stays the same.
    fn at_corners(self, right: Interval, apply: fn(i64, i64) -> i64) -> Interval {
        let with = |left| Interval::point(apply(left, right.least)).union(Interval::point(apply(left, right.most)));
        with(self.least).union(with(self.most))
    }
}
