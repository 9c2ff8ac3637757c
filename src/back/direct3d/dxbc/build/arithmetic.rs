//! Arithmetic that takes a choice among instructions, or several of them.

use super::Builder;
use crate::back::direct3d::dxbc::ir::{Alu, Lane, Modifier, Op, Test, Vector};

impl Builder {
    pub fn float(&mut self, value: f32) -> Vector {
        self.uint(value.to_bits())
    }

    pub fn uint(&mut self, value: u32) -> Vector {
        self.program.literal(value).into()
    }

    pub fn negate(&mut self, a: Vector) -> Vector {
        self.program.modified(a, Modifier::NEGATE)
    }

    pub fn absolute(&mut self, a: Vector) -> Vector {
        self.program.modified(a, Modifier::ABSOLUTE)
    }

    /// The same floats, fit to be taken as bits.
    pub fn as_bits(&mut self, a: Vector) -> Vector {
        if a.lanes().any(Lane::is_modified) { self.alu(Alu::Move, [a]) } else { a }
    }

    pub fn add(&mut self, a: Vector, b: Vector) -> Vector {
        self.alu(Alu::Add, [a, b])
    }

    pub fn subtract(&mut self, a: Vector, b: Vector) -> Vector {
        let negated = self.negate(b);
        self.add(a, negated)
    }

    pub fn multiply(&mut self, a: Vector, b: Vector) -> Vector {
        self.alu(Alu::Multiply, [a, b])
    }

    pub fn scale(&mut self, a: Vector, factor: f32) -> Vector {
        let factor = self.float(factor);
        self.multiply(a, factor)
    }

    /// Multiplies by the reciprocal where that is exact, since a product can fuse with a sum.
    pub fn divide(&mut self, a: Vector, b: Vector) -> Vector {
        const SIGNIFICAND: u32 = (1 << 23) - 1;
        let has_reciprocal = |bits: u32| bits & SIGNIFICAND == 0 && f32::from_bits(bits).recip().is_normal();
        if b.lanes().all(|lane| self.program.bits(lane).is_some_and(has_reciprocal)) {
            let reciprocal = self.alu(Alu::Divide, [Lane::ONE.into(), b]);
            return self.multiply(a, reciprocal);
        }
        self.alu(Alu::Divide, [a, b])
    }

    /// `op` is [`Alu::Min`] or [`Alu::Max`]. Together, with 1 and 0, they saturate.
    pub fn bound(&mut self, op: Alu, a: Vector, b: Vector) -> Vector {
        let (a, b) = if a.is_literal() { (b, a) } else { (a, b) };
        let (limit, other, other_limit) =
            if op == Alu::Min { (Lane::ONE, Alu::Max, Lane::ZERO) } else { (Lane::ZERO, Alu::Min, Lane::ONE) };
        let unbounded = a.map(|lane| match self.program.operands_of(other, lane) {
            Some([operand, bound, _]) if bound == other_limit => operand,
            _ => Lane::NONE,
        });
        if b.lanes().all(|lane| lane == limit) && unbounded.mask() == a.mask() && a.len() >= b.len() {
            return self.alu(Alu::Saturate, [unbounded]);
        }
        self.alu(op, [a, b])
    }

    /// A share that is a comparison made into a float selects. Shaders rely on that to drop a NaN in the other side.
    pub fn mix(&mut self, x: Vector, y: Vector, share: Vector) -> Vector {
        let is_comparison = |lane: Lane| {
            let comparisons = [Alu::Less, Alu::GreaterEqual, Alu::Equal, Alu::NotEqual];
            comparisons.into_iter().any(|op| self.program.operands_of(op, lane).is_some())
        };
        let condition = share.map(|lane| match self.program.operands_of(Alu::And, lane) {
            Some([holds, Lane::ONE, _] | [Lane::ONE, holds, _]) if is_comparison(holds) => holds,
            _ => Lane::NONE,
        });
        if condition.mask() == share.mask() {
            return self.select(condition, y, x);
        }
        let difference = self.subtract(y, x);
        let step = self.multiply(difference, share);
        self.add(step, x)
    }

    pub fn dot(&mut self, a: Vector, b: Vector) -> Vector {
        let terms = a.lanes().zip(b.lanes()).filter(|(x, y)| !x.is_zero() && !y.is_zero());
        let (a, b): (Vector, Vector) = (terms.clone().map(|(x, _)| x).collect(), terms.map(|(_, y)| y).collect());
        let variable_terms = a.lanes().zip(b.lanes()).filter(|(x, y)| !x.is_literal() || !y.is_literal()).count();
        if variable_terms > 1 {
            return self.pure(Op::Dot, [a, b], 1);
        }
        let products = self.multiply(a, b);
        self.sum(products.lanes().map(Vector::from))
    }

    /// Adds the terms that are no products first, so that each product can fuse with an addition.
    pub fn sum(&mut self, terms: impl Iterator<Item = Vector> + Clone) -> Vector {
        let mut sum = Vector::from(Lane::ZERO);
        for are_products in [false, true] {
            for term in terms.clone() {
                if self.program.operands_of(Alu::Multiply, term[0].unmodified()).is_some() == are_products {
                    sum = self.add(term, sum);
                }
            }
        }
        sum
    }

    pub fn not(&mut self, a: Vector) -> Vector {
        self.alu(Alu::Not, [a])
    }

    /// `yes` where the boolean `condition` is true, else `no`.
    pub fn select(&mut self, condition: Vector, yes: Vector, no: Vector) -> Vector {
        if condition.len() == 1 && yes.len() == 1 {
            match (yes[0], no[0]) {
                (Lane::TRUE, Lane::ZERO) => return condition,
                (Lane::ZERO, Lane::TRUE) => return self.not(condition),
                _ => {}
            }
        }
        let test = self.condition(condition[0]).1;
        if condition.lanes().any(|lane| self.condition(lane).1 != test) {
            return self.alu(Alu::Select, [condition, yes, no]);
        }
        let tested = condition.map(|lane| self.condition(lane).0);
        let (yes, no) = if test == Test::Zero { (no, yes) } else { (yes, no) };
        // Within a side, another selection by the same condition has only one outcome.
        let within = |side: Vector, operand: usize| {
            side.map(|lane| match self.program.operands_of(Alu::Select, lane) {
                Some(operands) if Vector::from(operands[0]) == tested => operands[operand],
                _ => lane,
            })
        };
        self.alu(Alu::Select, [tested, within(yes, 1), within(no, 2)])
    }

    /// Combines the components of `a` with `op`, half of them at a time.
    pub fn reduce(&mut self, op: Alu, mut a: Vector) -> Vector {
        while a.len() > 1 {
            let half = a.len() / 2;
            let [low, high]: [Vector; 2] = [0, half].map(|first| a.lanes().skip(first).take(half).collect());
            a = self.alu(op, [low, high]).lanes().chain(a.lanes().skip(2 * half)).collect();
        }
        a
    }

    /// `op` is [`Alu::UintDivide`] or [`Alu::UintRemainder`].
    pub fn divide_unsigned(&mut self, op: Alu, a: Vector, b: Vector) -> Vector {
        if !b.lanes().all(|lane| self.program.bits(lane).is_some_and(u32::is_power_of_two)) {
            return self.alu(op, [a, b]);
        }
        let (op, operand): (Alu, fn(u32) -> u32) =
            if op == Alu::UintDivide { (Alu::UintShiftRight, u32::trailing_zeros) } else { (Alu::And, |it| it - 1) };
        let operand = b.map(|lane| self.program.literal(self.program.bits(lane).map_or(0, operand)));
        self.alu(op, [a, operand])
    }

    /// Likewise. Direct3D has no signed division, so this divides the sizes and mends the sign.
    pub fn divide_signed(&mut self, op: Alu, a: Vector, b: Vector) -> Vector {
        let [dividend, divisor] = [a, b].map(|operand| self.alu(Alu::IntAbs, [operand]));
        let size = self.divide_unsigned(op, dividend, divisor);
        let is_divisor_positive =
            b.lanes().all(|lane| self.program.bits(lane).is_some_and(|bits| bits.cast_signed() > 0));
        let sign = if op == Alu::UintRemainder || is_divisor_positive { a } else { self.alu(Alu::Xor, [a, b]) };
        let is_negative = self.alu(Alu::IntLess, [sign, Lane::ZERO.into()]);
        let negated = self.alu(Alu::IntNegate, [size]);
        self.select(is_negative, negated, size)
    }
}
