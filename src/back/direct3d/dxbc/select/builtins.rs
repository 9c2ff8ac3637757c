//! The built-in functions that take only a few instructions. The others have been emulated in the tree.

use std::f32::consts::{LN_2, LOG2_E, PI};

use super::operators::{Columns, for_kind, kind_of};
use super::{Selector, Value};
use crate::back::direct3d::dxbc::ir::{Alu, Lane, Vector};
use crate::tree::{BinaryOp, Builtin, Node, ScalarKind, Ty};

/// How a built-in becomes instructions.
enum Recipe {
    /// It does not: it must be emulated.
    Emulated,
    /// One instruction, for floats, signed integers and unsigned ones.
    Single([Alu; 3]),
    Operator(BinaryOp),
    /// From the vectors of its arguments.
    Formula(fn(&mut Selector<'_, '_>, ScalarKind, [Vector; 3]) -> Vector),
    /// From the columns of its arguments.
    OnMatrices(fn(&mut Selector<'_, '_>, [Columns; 2]) -> Columns),
    Modf,
    Lookup,
    Interpolation,
}

pub fn lacks(op: Builtin, _arguments: &[Node<'_>]) -> bool {
    matches!(recipe(op), Recipe::Emulated)
}

fn recipe(op: Builtin) -> Recipe {
    use Builtin::*;
    use Recipe::{Formula, OnMatrices, Operator};
    let single = |op: Alu| Recipe::Single([op; 3]);
    match op {
        Asin | Acos | Atan | Atan2 | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Mod | IsNan | IsInf | FaceForward
        | PackSnorm2x16 | UnpackSnorm2x16 | PackUnorm2x16 | UnpackUnorm2x16 | Determinant | Inverse => Recipe::Emulated,

        Radians => Formula(|it, _, [x, ..]| it.code.scale(x, PI / 180.0)),
        Degrees => Formula(|it, _, [x, ..]| it.code.scale(x, 180.0 / PI)),
        Sin => single(Alu::Sin),
        Cos => single(Alu::Cos),
        Tan => Formula(|it, _, [x, ..]| {
            let [sine, cosine] = [Alu::Sin, Alu::Cos].map(|op| it.code.alu(op, [x]));
            it.code.divide(sine, cosine)
        }),
        Pow => Formula(|it, _, [base, exponent, _]| it.power(base, exponent)),
        Exp => Formula(|it, _, [x, ..]| {
            let exponent = it.code.scale(x, LOG2_E);
            it.code.alu(Alu::Exp2, [exponent])
        }),
        Log => Formula(|it, _, [x, ..]| {
            let logarithm = it.code.alu(Alu::Log2, [x]);
            it.code.scale(logarithm, LN_2)
        }),
        Exp2 => single(Alu::Exp2),
        Log2 => single(Alu::Log2),
        Sqrt => single(Alu::Sqrt),
        InverseSqrt => single(Alu::InverseSqrt),

        Abs => Formula(|it, kind, [x, ..]| match kind {
            ScalarKind::Float => it.code.absolute(x),
            _ => it.code.alu(Alu::IntAbs, [x]),
        }),
        Sign => Formula(|it, kind, [x, ..]| {
            // True is -1.
            let [negative, positive] =
                [BinaryOp::Less, BinaryOp::Greater].map(|op| it.component_wise(op, kind, x, Lane::ZERO.into()));
            let sign = it.code.alu(Alu::IntSubtract, [negative, positive]);
            it.convert(sign, ScalarKind::Int, kind)
        }),
        Floor => single(Alu::RoundDown),
        Trunc => single(Alu::RoundToZero),
        Round | RoundEven => single(Alu::RoundToEven),
        Ceil => single(Alu::RoundUp),
        Fract => single(Alu::Fraction),
        Modf => Recipe::Modf,
        Min => Formula(|it, kind, [x, y, _]| it.bound([Alu::Min, Alu::IntMin, Alu::UintMin], kind, x, y)),
        Max => Formula(|it, kind, [x, y, _]| it.bound([Alu::Max, Alu::IntMax, Alu::UintMax], kind, x, y)),
        Clamp => Formula(|it, kind, [x, low, high]| {
            let raised = it.bound([Alu::Max, Alu::IntMax, Alu::UintMax], kind, x, low);
            it.bound([Alu::Min, Alu::IntMin, Alu::UintMin], kind, raised, high)
        }),
        Mix => Formula(|it, _, [x, y, share]| it.code.mix(x, y, share)),
        Select => Formula(|it, _, [no, yes, condition]| it.code.select(condition, yes, no)),
        Step => Formula(|it, _, [edge, x, _]| {
            let is_past = it.code.alu(Alu::GreaterEqual, [x, edge]);
            it.convert(is_past, ScalarKind::Bool, ScalarKind::Float)
        }),
        SmoothStep => Formula(|it, _, [low, high, x]| it.smooth_step(low, high, x)),
        FloatBitsToInt | FloatBitsToUint => Formula(|it, _, [x, ..]| it.code.as_bits(x)),
        IntBitsToFloat | UintBitsToFloat => Formula(|_, _, [x, ..]| x),
        PackHalf2x16 => Formula(|it, _, [x, ..]| {
            let (halves, shift) = (it.code.alu(Alu::FloatToHalf, [x]), it.code.uint(1 << 16));
            let high = it.code.alu(Alu::IntMultiply, [halves[1].into(), shift]);
            it.code.alu(Alu::IntAdd, [high, halves[0].into()])
        }),
        UnpackHalf2x16 => Formula(|it, _, [x, ..]| {
            let [mask, shift] = [0xFFFF, 16].map(|bits| it.code.uint(bits));
            let halves = [it.code.alu(Alu::And, [x, mask])[0], it.code.alu(Alu::UintShiftRight, [x, shift])[0]];
            it.code.alu(Alu::HalfToFloat, [halves.into_iter().collect()])
        }),

        Length => Formula(|it, _, [x, ..]| it.length(x)),
        Distance => Formula(|it, _, [x, y, _]| {
            let difference = it.code.subtract(x, y);
            it.length(difference)
        }),
        Dot => Formula(|it, _, [x, y, _]| it.code.dot(x, y)),
        Cross => Formula(|it, _, [x, y, _]| {
            let rotated = |v: Vector, by: usize| (0..3).map(|at| v[(at + by) % 3]).collect();
            let [forwards, backwards] = [1, 2].map(|by| it.code.multiply(rotated(x, by), rotated(y, 3 - by)));
            it.code.subtract(forwards, backwards)
        }),
        Normalize => Formula(|it, _, [x, ..]| {
            let square = it.code.dot(x, x);
            let factor = it.code.alu(Alu::InverseSqrt, [square]);
            it.code.multiply(x, factor)
        }),
        Reflect => Formula(|it, _, [incident, normal, _]| {
            let cosine = it.code.dot(incident, normal);
            let twice = it.code.add(cosine, cosine);
            let along_normal = it.code.multiply(normal, twice);
            it.code.subtract(incident, along_normal)
        }),
        Refract => Formula(|it, _, [incident, normal, eta]| it.refract(incident, normal, eta)),

        MatrixCompMult => Operator(BinaryOp::Multiply),
        OuterProduct => OnMatrices(|it, [column, row]| {
            let factors = column.iter().flat_map(|column| row.iter().flat_map(Vector::lanes).map(move |x| (column, x)));
            factors.map(|(column, x)| it.code.multiply(column, x.into())).collect()
        }),
        Transpose => OnMatrices(|_, [matrix, _]| matrix.transposed()),

        LessThan => Operator(BinaryOp::Less),
        LessThanEqual => Operator(BinaryOp::LessEqual),
        GreaterThan => Operator(BinaryOp::Greater),
        GreaterThanEqual => Operator(BinaryOp::GreaterEqual),
        Equal => Recipe::Single([Alu::Equal, Alu::IntEqual, Alu::IntEqual]),
        NotEqual => Recipe::Single([Alu::NotEqual, Alu::IntNotEqual, Alu::IntNotEqual]),
        Any => Formula(|it, _, [x, ..]| it.code.reduce(Alu::Or, x)),
        All => Formula(|it, _, [x, ..]| it.code.reduce(Alu::And, x)),
        Not => single(Alu::Not),

        Dfdx => single(Alu::CoarseDx),
        Dfdy => single(Alu::CoarseDy),
        DfdxFine => single(Alu::FineDx),
        DfdyFine => single(Alu::FineDy),
        Fwidth => Formula(|it, _, [x, ..]| {
            let [dx, dy] = [Alu::CoarseDx, Alu::CoarseDy].map(|op| {
                let derivative = it.code.alu(op, [x]);
                it.code.absolute(derivative)
            });
            it.code.add(dx, dy)
        }),
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => Recipe::Interpolation,
        Texture(_) | TextureSize | TextureLevels | TexelFetch | TexelFetchOffset => Recipe::Lookup,
    }
}

impl<'a> Selector<'a, '_> {
    /// The value of a call whose arguments' values start at `first`.
    pub(super) fn builtin(&mut self, op: Builtin, ty: Ty, arguments: &[Node<'a>], first: usize) -> Value {
        let typed = |selector: &Self, position: usize| (selector.values[first + position], arguments[position].ty());
        let kind = kind_of(arguments[0].ty());
        Value::Vector(match recipe(op) {
            Recipe::Emulated => unreachable!("`{op}` is emulated before instruction selection"),
            Recipe::Single(ops) => {
                let vectors = self.arguments(arguments, first);
                match arguments {
                    [_] => self.code.alu(for_kind(kind, ops), [vectors[0]]),
                    _ => self.code.alu(for_kind(kind, ops), [vectors[0], vectors[1]]),
                }
            }
            Recipe::Operator(op) => return self.binary(op, typed(self, 0), typed(self, 1)),
            Recipe::Formula(formula) => {
                let vectors = self.arguments(arguments, first);
                formula(self, kind, vectors)
            }
            Recipe::OnMatrices(formula) => {
                let operands =
                    [0, arguments.len() - 1].map(|at| self.columns(self.values[first + at], arguments[at].ty()));
                let result = formula(self, operands);
                return self.value_of(result);
            }
            Recipe::Modf => {
                let x = self.vector(self.values[first], ty);
                let whole = self.code.alu(Alu::RoundToZero, [x]);
                self.assign(self.values[first + 1], Value::Vector(whole), ty);
                self.code.subtract(x, whole)
            }
            Recipe::Lookup => self.lookup(op, ty, arguments, first),
            Recipe::Interpolation => self.interpolate(op, arguments, first),
        })
    }

    /// The vectors of the first three of `arguments`.
    pub(super) fn arguments(&mut self, arguments: &[Node<'a>], first: usize) -> [Vector; 3] {
        std::array::from_fn(|at| {
            arguments.get(at).map_or(Vector::EMPTY, |it| self.vector(self.values[first + at], it.ty()))
        })
    }

    fn bound(&mut self, ops: [Alu; 3], kind: ScalarKind, x: Vector, limit: Vector) -> Vector {
        match kind {
            ScalarKind::Float => self.code.bound(ops[0], x, limit),
            _ => self.code.alu(for_kind(kind, ops), [x, limit]),
        }
    }

    /// A small whole exponent, which inlining may have brought here, is multiplied out as FXC would.
    fn power(&mut self, base: Vector, exponent: Vector) -> Vector {
        let literal = self.code.program.bits(exponent[0]).filter(|_| exponent.lanes().all(|lane| lane == exponent[0]));
        let Some(whole) = literal.map(f32::from_bits).filter(|it| it.fract() == 0.0 && (0.0..=9.0).contains(it)) else {
            let logarithm = self.code.alu(Alu::Log2, [base]);
            let scaled = self.code.multiply(logarithm, exponent);
            return self.code.alu(Alu::Exp2, [scaled]);
        };
        (0..4).rev().fold(Vector::splat(Lane::ONE, base.len()), |power, bit| {
            let squared = self.code.multiply(power, power);
            if whole as u32 & 1 << bit != 0 { self.code.multiply(squared, base) } else { squared }
        })
    }

    fn smooth_step(&mut self, low: Vector, high: Vector, x: Vector) -> Vector {
        let code = &mut self.code;
        let [past, width] = [x, high].map(|it| code.subtract(it, low));
        let share = code.divide(past, width);
        let t = code.alu(Alu::Saturate, [share]);
        let (falling, three) = (code.scale(t, -2.0), code.float(3.0));
        let (factor, square) = (code.add(falling, three), code.multiply(t, t));
        code.multiply(square, factor)
    }

    fn length(&mut self, x: Vector) -> Vector {
        if x.len() == 1 {
            return self.code.absolute(x);
        }
        let square = self.code.dot(x, x);
        self.code.alu(Alu::Sqrt, [square])
    }

    fn refract(&mut self, incident: Vector, normal: Vector, eta: Vector) -> Vector {
        let (code, one) = (&mut self.code, Vector::from(Lane::ONE));
        let cosine = code.dot(incident, normal);
        let [cosine_squared, eta_squared] = [cosine, eta].map(|it| code.multiply(it, it));
        let sine_squared = code.subtract(one, cosine_squared);
        let bent = code.multiply(eta_squared, sine_squared);
        let k = code.subtract(one, bent);
        let (scaled_cosine, root) = (code.multiply(eta, cosine), code.alu(Alu::Sqrt, [k]));
        let depth = code.add(scaled_cosine, root);
        let (along_incident, along_normal) = (code.multiply(incident, eta), code.multiply(normal, depth));
        let (refracted, is_reflected) =
            (code.subtract(along_incident, along_normal), code.alu(Alu::Less, [k, Lane::ZERO.into()]));
        code.select(is_reflected, Vector::splat(Lane::ZERO, incident.len()), refracted)
    }
}
