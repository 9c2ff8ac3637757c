//! Arithmetic that keeps every number an integer that a float holds exactly.
//!
//! An expression is generated to fit a [`Range`]. A variable starts at no more than 900 and only `++`, `+=` and their
//! like make it grow, by at most 15 a step, so [`MAX_STEPS`] keeps it under 2^18. A wide value is at most four products
//! of that and 15, which is under 2^24. Nothing is ever subtracted from a `uint`.

use super::Generator;
use super::types::{FLOAT, Scalar, Type};

/// No call may take a function's count of evaluated expressions past this.
pub const MAX_STEPS: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    /// From 0 to 15.
    Small,
    /// What a variable may hold.
    Stored,
    /// Exact, but it must be wrapped before it is used.
    Wide,
}

use Range::{Small, Stored, Wide};

impl Generator {
    /// A numeric scalar or vector from 0 to `limit - 1`, where `limit` is a power of two.
    pub fn wrapped(&mut self, scalar: Scalar, size: usize, limit: usize, depth: usize) -> String {
        let ty = Type::Vector(scalar, size);
        let value = self.expression(&ty, Wide, depth);
        match scalar {
            Scalar::Float => format!("mod({value}, {limit}.0)"),
            _ if self.essl3 => format!("({value} & {})", scalar.literal(limit - 1)),
            _ => format!("{ty}(mod({}({value}), {limit}.0))", Type::Vector(Scalar::Float, size)),
        }
    }

    pub fn wide_arithmetic(&mut self, ty: &Type, depth: usize) -> String {
        match self.random.below(3) {
            0 => self.product(ty, Stored, depth),
            _ => self.sum(ty, Stored, depth),
        }
    }

    pub fn stored_arithmetic(&mut self, ty: &Type, depth: usize) -> String {
        let (float, signed) = (ty.scalar() == Some(Scalar::Float), ty.scalar() != Some(Scalar::Uint));
        match (self.random.below(8), ty) {
            (0, _) if signed => self.negation(ty, depth),
            (3, &FLOAT) => self.magnitude(depth),
            (5, Type::Vector(..)) => self.eager_selection(ty, depth),
            (1, Type::Vector(..)) if float || self.essl3 => {
                let name = self.random.pick(&["min", "max"]);
                format!("{name}({}, {})", self.argument(ty, Stored, depth), self.argument(ty, Stored, depth))
            }
            (2, Type::Vector(..)) if signed && (float || self.essl3) => {
                format!("{}({})", self.random.pick(&["abs", "sign"]), self.argument(ty, Stored, depth))
            }
            (3, Type::Vector(scalar, _)) if !float => {
                let operator = if self.essl3 { self.random.pick(&["/", "%", "^", "|", ">>"]) } else { "/" };
                let (left, right) = (self.operand(ty, Small, depth), self.operand(ty, Small, depth));
                format!("({left} {operator} ({right} + {}))", scalar.literal(1))
            }
            (1, &Type::Matrix { columns, rows }) if self.essl3 => {
                format!("transpose({})", self.argument(&Type::Matrix { columns: rows, rows: columns }, Stored, depth))
            }
            (2, Type::Matrix { .. }) => {
                format!("matrixCompMult({}, {})", self.argument(ty, Small, depth), self.argument(ty, Small, depth))
            }
            (4, _) => self.sum(ty, Small, depth),
            _ => self.product(ty, Small, depth),
        }
    }

    fn sum(&mut self, ty: &Type, operands: Range, depth: usize) -> String {
        let operator = if ty.scalar() == Some(Scalar::Uint) { "+" } else { self.random.pick(&["+", "-"]) };
        let right = self.same_or_scalar(ty);
        format!("({} {operator} {})", self.operand(ty, operands, depth), self.operand(&right, operands, depth))
    }

    /// One factor is small, and the other is in `other`.
    fn product(&mut self, ty: &Type, other: Range, depth: usize) -> String {
        let vector = |size| Type::Vector(Scalar::Float, size);
        let matrix = |columns, rows| Type::Matrix { columns, rows };
        let outer = ty.parts().len().max(2);
        let inner = if self.essl3 { self.random.between(2, 3) } else { outer };
        let (left, right) = match (self.random.below(3), ty) {
            (0, &FLOAT) => {
                let factor = vector(inner);
                return format!(
                    "dot({}, {})",
                    self.argument(&factor, other, depth),
                    self.argument(&factor, Small, depth)
                );
            }
            (0, Type::Vector(Scalar::Float, 2..)) => (matrix(inner, outer), vector(inner)),
            (1, Type::Vector(Scalar::Float, 2..)) => (vector(inner), matrix(outer, inner)),
            (0, Type::Matrix { .. }) => (ty.clone(), FLOAT),
            (_, &Type::Matrix { columns, rows }) => (matrix(inner, rows), matrix(columns, inner)),
            _ => (ty.clone(), self.same_or_scalar(ty)),
        };
        format!("({} * {})", self.operand(&left, other, depth), self.operand(&right, Small, depth))
    }

    pub fn same_or_scalar(&mut self, ty: &Type) -> Type {
        match ty.scalar() {
            Some(scalar) if self.random.percent(30) => Type::Vector(scalar, 1),
            _ => ty.clone(),
        }
    }
}
