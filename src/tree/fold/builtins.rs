//! Built-in functions of constants (ESSL 3.00 §8), computed in double precision and rounded once.

use half::f16;

use super::{components, matrix};
use crate::tree::{Builtin, Module, Node, Scalar, ScalarKind, Ty};

pub(in crate::tree) fn builtin<'a>(
    module: &Module<'a>,
    op: Builtin,
    ty: Ty,
    arguments: &[Node<'a>],
) -> Option<Node<'a>> {
    if arguments.is_empty() || !arguments.iter().all(Node::is_constant) {
        return None;
    }
    let constants: Vec<&[Scalar]> = arguments.iter().map(components).collect::<Option<_>>()?;
    if let Some(values) = reinterpret(op, constants[0]) {
        return Some(module.constant(ty, values));
    }
    // Every `int`, `uint` and `float` is exact as a double.
    let exact = |value: &Scalar| if let Scalar::Float(x) = *value { x.into() } else { value.to_i64() as f64 };
    let values: Vec<Vec<f64>> = constants.iter().map(|values| values.iter().map(exact).collect()).collect();
    let result = match whole_values(op, &values, arguments[0].ty()) {
        Some(result) => result,
        None => (0..ty.components() as usize)
            .map(|at| {
                let argument = |position: usize| values.get(position).map_or(0.0, |values| values[at % values.len()]);
                per_component(op, argument(0), argument(1), argument(2))
            })
            .collect::<Option<_>>()?,
    };
    // Outside its domain a function is undefined. Zero spreads less far than NaN, and is what Chromium gives.
    let keeps_nan = op == Builtin::UnpackHalf2x16 || values.iter().flatten().any(|value| value.is_nan());
    let kind = ty.scalar_kind()?;
    let round = |value: f64| match kind {
        ScalarKind::Float => Scalar::Float(if value.is_nan() && !keeps_nan { 0.0 } else { value as f32 }),
        _ => Scalar::Uint(value as i64 as u32).convert(kind),
    };
    Some(module.constant(ty, result.into_iter().map(round)))
}

fn reinterpret(op: Builtin, values: &[Scalar]) -> Option<impl Iterator<Item = Scalar>> {
    let apply: fn(&Scalar) -> Scalar = match op {
        Builtin::FloatBitsToInt => |x| Scalar::Int(x.to_f32().to_bits() as i32),
        Builtin::FloatBitsToUint => |x| Scalar::Uint(x.to_f32().to_bits()),
        Builtin::IntBitsToFloat | Builtin::UintBitsToFloat => |x| Scalar::Float(f32::from_bits(x.to_i64() as u32)),
        _ => return None,
    };
    Some(values.iter().map(apply))
}

fn per_component(op: Builtin, x: f64, y: f64, z: f64) -> Option<f64> {
    use Builtin::*;
    let truth = |holds: bool| f64::from(u8::from(holds));
    Some(match op {
        Radians => x.to_radians(),
        Degrees => x.to_degrees(),
        Sin => x.sin(),
        Cos => x.cos(),
        Tan => x.tan(),
        Asin => x.asin(),
        Acos => x.acos(),
        Atan => x.atan(),
        Atan2 => x.atan2(y),
        Sinh => x.sinh(),
        Cosh => x.cosh(),
        Tanh => x.tanh(),
        Asinh => x.asinh(),
        Acosh => x.acosh(),
        Atanh => x.atanh(),
        Pow => x.powf(y),
        Exp => x.exp(),
        Log => x.ln(),
        Exp2 => x.exp2(),
        Log2 => x.log2(),
        Sqrt => x.sqrt(),
        InverseSqrt => x.sqrt().recip(),
        Abs => x.abs(),
        Sign => truth(x > 0.0) - truth(x < 0.0),
        Floor => x.floor(),
        Trunc => x.trunc(),
        Round | RoundEven => x.round_ties_even(),
        Ceil => x.ceil(),
        Fract => x - x.floor(),
        // The quotient is rounded as at run time, so that `mod(1.0, 0.1)` lands on the same side of 10.
        Mod => (x as f32 - y as f32 * (x as f32 / y as f32).floor()).into(),
        Min => x.min(y),
        Max => x.max(y),
        Clamp => x.max(y).min(z),
        Mix => x * (1.0 - z) + y * z,
        Select => {
            if z == 0.0 {
                x
            } else {
                y
            }
        }
        Step => truth(y >= x),
        SmoothStep => {
            let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        IsNan => truth(x.is_nan()),
        IsInf => truth(x.is_infinite()),
        MatrixCompMult => x * y,
        LessThan => truth(x < y),
        LessThanEqual => truth(x <= y),
        GreaterThan => truth(x > y),
        GreaterThanEqual => truth(x >= y),
        Equal => truth(x == y),
        NotEqual => truth(x != y),
        Not => truth(x == 0.0),
        Dfdx | Dfdy | DfdxFine | DfdyFine | Fwidth => 0.0,
        _ => return None,
    })
}

/// The functions in which a component of the result depends on several of an argument's.
fn whole_values(op: Builtin, arguments: &[Vec<f64>], first: Ty) -> Option<Vec<f64>> {
    use Builtin::*;
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let blend = |a: &[f64], p: f64, b: &[f64], q: f64| a.iter().zip(b).map(|(a, b)| a * p + b * q).collect::<Vec<_>>();
    let pack = |x: &[f64], encode: fn(f64) -> u32| vec![f64::from(encode(x[0]) & 0xFFFF | encode(x[1]) << 16)];
    let unpack = |x: &[f64], decode: fn(u32) -> f64| vec![decode(x[0] as u32 & 0xFFFF), decode(x[0] as u32 >> 16)];
    let (rows, columns) = (first.rows() as usize, first.columns() as usize);
    Some(match (op, arguments) {
        (Length, [x]) => vec![dot(x, x).sqrt()],
        (Distance, [x, y]) => return whole_values(Length, &[blend(x, 1.0, y, -1.0)], first),
        (Dot, [x, y]) => vec![dot(x, y)],
        (Cross, [x, y]) if rows == 3 => {
            (1..4).map(|at| x[at % 3] * y[(at + 1) % 3] - x[(at + 1) % 3] * y[at % 3]).collect()
        }
        (Normalize, [x]) => x.iter().map(|it| it / dot(x, x).sqrt()).collect(),
        (FaceForward, [n, i, reference]) => {
            n.iter().map(|&it| if dot(reference, i) < 0.0 { it } else { -it }).collect()
        }
        (Reflect, [i, n]) => blend(i, 1.0, n, -2.0 * dot(n, i)),
        (Refract, [i, n, eta]) => match 1.0 - eta[0] * eta[0] * (1.0 - dot(n, i).powi(2)) {
            k if k < 0.0 => vec![0.0; rows],
            k => blend(i, eta[0], n, -(eta[0] * dot(n, i) + k.sqrt())),
        },
        (OuterProduct, [column, row]) => row.iter().flat_map(|r| column.iter().map(move |c| c * r)).collect(),
        (Transpose, [m]) => (0..m.len()).map(|at| m[at % columns * rows + at / columns]).collect(),
        (Determinant, [m]) if rows == columns => vec![matrix::determinant(m, rows)],
        (Inverse, [m]) if rows == columns => matrix::inverse(m, rows),
        (Any, [x]) => vec![x.iter().copied().fold(0.0, f64::max)],
        (All, [x]) => vec![x.iter().copied().fold(1.0, f64::min)],
        (PackSnorm2x16, [x]) if rows == 2 => pack(x, |it| (it.clamp(-1.0, 1.0) * 32767.0).round() as i32 as u32),
        (PackUnorm2x16, [x]) if rows == 2 => pack(x, |it| (it.clamp(0.0, 1.0) * 65535.0).round() as u32),
        (PackHalf2x16, [x]) if rows == 2 => pack(x, |it| f16::from_f32(it as f32).to_bits().into()),
        (UnpackSnorm2x16, [x]) => unpack(x, |it| (f64::from(it as i16) / 32767.0).max(-1.0)),
        (UnpackUnorm2x16, [x]) => unpack(x, |it| f64::from(it) / 65535.0),
        (UnpackHalf2x16, [x]) => unpack(x, |it| f16::from_bits(it as u16).to_f64()),
        _ => return None,
    })
}
