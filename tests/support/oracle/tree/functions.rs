//! The built-in functions that depend only on their arguments (ESSL 3.00 §8.1 to §8.7).

use std::f64::consts::PI;

use subtend::tree::{Builtin, Scalar, Ty};

use super::matrices;
use super::value::{from_bits, from_number, number};
use crate::support::oracle::half;

pub fn apply(op: Builtin, arguments: &[Vec<Scalar>], types: &[Ty], result: Ty) -> Option<Vec<Scalar>> {
    use Builtin::*;
    let kind = result.scalar_kind()?;
    match (op, arguments.first()?) {
        (FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat, scalars) => {
            return Some(scalars.iter().map(|scalar| from_bits(scalar.bits(), kind)).collect());
        }
        (Abs, scalars) if kind.is_integer() => {
            return Some(scalars.iter().map(|scalar| from_bits(scalar.to_i64().unsigned_abs() as u32, kind)).collect());
        }
        _ => {}
    }
    let numbers: Vec<Vec<f64>> = arguments.iter().map(|it| it.iter().copied().map(number).collect()).collect();
    let component = |position: usize| {
        let [x, y, z] = [0, 1, 2].map(|argument| numbers.get(argument).map_or(0.0, |it| it[position % it.len()]));
        component_wise(op, x, y, z)
    };
    let numbers = geometric(op, &numbers, types[0].rows() as usize)
        .or_else(|| packing(op, &numbers[0]))
        .or_else(|| (0..result.components() as usize).map(component).collect())?;
    Some(numbers.into_iter().map(|number| from_number(number, kind)).collect())
}

fn component_wise(op: Builtin, x: f64, y: f64, z: f64) -> Option<f64> {
    use Builtin::*;
    let single = |number: f64| f64::from(number as f32);
    Some(match op {
        Radians => x * PI / 180.0,
        Degrees => x * 180.0 / PI,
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
        InverseSqrt => 1.0 / x.sqrt(),
        Abs => x.abs(),
        Sign => f64::from(x > 0.0) - f64::from(x < 0.0),
        Floor => x.floor(),
        Trunc => x.trunc(),
        Round | RoundEven => x.round_ties_even(),
        Ceil => x.ceil(),
        Fract => x - x.floor(),
        Mod => x - single(y * single(x / y).floor()),
        Min => x.min(y),
        Max => x.max(y),
        Clamp => x.max(y).min(z),
        Mix => x * (1.0 - z) + y * z,
        Step => 1.0 - f64::from(y < x),
        SmoothStep => {
            let along = ((z - x) / (y - x)).clamp(0.0, 1.0);
            along * along * (3.0 - 2.0 * along)
        }
        IsNan => x.is_nan().into(),
        IsInf => x.is_infinite().into(),
        MatrixCompMult => x * y,
        LessThan => (x < y).into(),
        LessThanEqual => (x <= y).into(),
        GreaterThan => (x > y).into(),
        GreaterThanEqual => (x >= y).into(),
        Equal => (x == y).into(),
        NotEqual => (x != y).into(),
        Not => 1.0 - x,
        _ => return None,
    })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn scale(vector: &[f64], factor: f64) -> Vec<f64> {
    vector.iter().map(|component| component * factor).collect()
}

fn subtract(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

/// `rows` is that of the first argument.
fn geometric(op: Builtin, arguments: &[Vec<f64>], rows: usize) -> Option<Vec<f64>> {
    use Builtin::*;
    Some(match (op, arguments) {
        (Length, [vector]) => vec![length(vector)],
        (Distance, [a, b]) => vec![length(&subtract(a, b))],
        (Dot, [a, b]) => vec![dot(a, b)],
        (Cross, [a, b]) => [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - b[i] * a[j]).into(),
        (Normalize, [vector]) => scale(vector, 1.0 / length(vector)),
        (FaceForward, [normal, incident, reference]) => {
            scale(normal, if dot(reference, incident) < 0.0 { 1.0 } else { -1.0 })
        }
        (Reflect, [incident, normal]) => subtract(incident, &scale(normal, 2.0 * dot(normal, incident))),
        (Refract, [incident, normal, ratio]) => {
            let (ratio, cosine) = (ratio[0], dot(normal, incident));
            match 1.0 - ratio * ratio * (1.0 - cosine * cosine) {
                ..0.0 => vec![0.0; rows],
                square => subtract(&scale(incident, ratio), &scale(normal, ratio * cosine + square.sqrt())),
            }
        }
        (OuterProduct, [column, row]) => row.iter().flat_map(|&factor| scale(column, factor)).collect(),
        (Transpose, [matrix]) => matrices::transpose(matrix, rows),
        (Determinant, [matrix]) => vec![matrices::determinant(matrix, rows)],
        (Inverse, [matrix]) => matrices::inverse(matrix, rows),
        (Any, [truths]) => vec![truths.contains(&1.0).into()],
        (All, [truths]) => vec![(!truths.contains(&0.0)).into()],
        _ => return None,
    })
}

fn packing(op: Builtin, argument: &[f64]) -> Option<Vec<f64>> {
    use Builtin::*;
    let pack = |encode: fn(f64) -> u16| vec![f64::from(encode(argument[0])) + 65536.0 * f64::from(encode(argument[1]))];
    let unpack = |decode: fn(u16) -> f64| [0, 16].map(|shift| decode((argument[0] as u32 >> shift) as u16)).into();
    Some(match op {
        PackSnorm2x16 => pack(|it| (it.clamp(-1.0, 1.0) * 32767.0).round_ties_even() as i16 as u16),
        PackUnorm2x16 => pack(|it| (it.clamp(0.0, 1.0) * 65535.0).round_ties_even() as u16),
        PackHalf2x16 => pack(|it| half::encode(it as f32) as u16),
        UnpackSnorm2x16 => unpack(|it| (f64::from(it as i16) / 32767.0).max(-1.0)),
        UnpackUnorm2x16 => unpack(|it| f64::from(it) / 65535.0),
        UnpackHalf2x16 => unpack(|it| half::decode(it.into()).into()),
        _ => return None,
    })
}
