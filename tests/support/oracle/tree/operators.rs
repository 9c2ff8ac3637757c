//! Operators on scalars (ESSL 3.00 §5.9).

use subtend::tree::{BinaryOp, Scalar, UnaryOp};

use super::value::{from_bits, from_number, number};

pub fn unary(op: UnaryOp, operand: Scalar) -> Scalar {
    let (kind, bits) = (operand.kind(), operand.bits());
    match (op, operand) {
        (UnaryOp::Plus, _) => operand,
        (UnaryOp::Negate, Scalar::Float(value)) => Scalar::Float(-value),
        (UnaryOp::Negate, _) => from_bits(bits.wrapping_neg(), kind),
        (UnaryOp::Not, _) => Scalar::Bool(bits == 0),
        (UnaryOp::BitNot, _) => from_bits(!bits, kind),
        (UnaryOp::PreIncrement | UnaryOp::PostIncrement, _) => binary(BinaryOp::Add, operand, from_number(1.0, kind)),
        (UnaryOp::PreDecrement | UnaryOp::PostDecrement, _) => {
            binary(BinaryOp::Subtract, operand, from_number(1.0, kind))
        }
    }
}

/// Where GLSL leaves the result undefined, a division by zero gives all ones and a shift takes five bits of its count.
pub fn binary(op: BinaryOp, left: Scalar, right: Scalar) -> Scalar {
    use BinaryOp::*;
    let integer = |compute: fn(i64, i64) -> i64| from_bits(compute(left.to_i64(), right.to_i64()) as u32, left.kind());
    match (op, left, right) {
        (Less, ..) => Scalar::Bool(number(left) < number(right)),
        (Greater, ..) => Scalar::Bool(number(left) > number(right)),
        (LessEqual, ..) => Scalar::Bool(number(left) <= number(right)),
        (GreaterEqual, ..) => Scalar::Bool(number(left) >= number(right)),
        (Add, Scalar::Float(a), Scalar::Float(b)) => Scalar::Float(a + b),
        (Subtract, Scalar::Float(a), Scalar::Float(b)) => Scalar::Float(a - b),
        (Multiply, Scalar::Float(a), Scalar::Float(b)) => Scalar::Float(a * b),
        (Divide, Scalar::Float(a), Scalar::Float(b)) => Scalar::Float(a / b),
        (Add, ..) => integer(|a, b| a + b),
        (Subtract, ..) => integer(|a, b| a - b),
        (Multiply, ..) => integer(i64::wrapping_mul),
        (Divide, ..) => integer(|a, b| if b == 0 { -1 } else { a / b }),
        (Remainder, ..) => integer(|a, b| if b == 0 { -1 } else { a % b }),
        (ShiftLeft, ..) => integer(|a, b| a << (b & 31)),
        (ShiftRight, ..) => integer(|a, b| a >> (b & 31)),
        (BitAnd, ..) => integer(|a, b| a & b),
        (BitOr, ..) => integer(|a, b| a | b),
        (BitXor | Xor, ..) => integer(|a, b| a ^ b),
        (MatrixProduct | Equal | NotEqual | And | Or | Comma, ..) => unreachable!("{op:?} takes whole values"),
    }
}
