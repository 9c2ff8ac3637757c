//! Operations on literals, computed as Direct3D computes them.

use half::f16;

use crate::back::direct3d::dxbc::ir::Alu;

pub(super) fn fold(op: Alu, [a, b, c]: [u32; 3]) -> u32 {
    use Alu::*;
    let [x, y, z] = [a, b, c].map(f32::from_bits);
    let [i, j] = [a, b].map(u32::cast_signed);
    let truth = |holds: bool| if holds { u32::MAX } else { 0 };
    // The last bit of `f32::log2` and its like differs between platforms, and the output should not.
    let rounded = |function: fn(f64) -> f64| (function(x.into()) as f32).to_bits();
    match op {
        Move => a,
        Select if a != 0 => b,
        Select => c,

        Add => (x + y).to_bits(),
        Multiply => (x * y).to_bits(),
        MultiplyAdd => (x * y + z).to_bits(),
        Divide => (x / y).to_bits(),
        Min => x.min(y).to_bits(),
        Max => x.max(y).to_bits(),
        Saturate if x.is_nan() => 0,
        Saturate => x.clamp(0.0, 1.0).to_bits(),
        Fraction => (x - x.floor()).to_bits(),
        RoundToEven => x.round_ties_even().to_bits(),
        RoundDown => x.floor().to_bits(),
        RoundUp => x.ceil().to_bits(),
        RoundToZero => x.trunc().to_bits(),
        Exp2 => rounded(f64::exp2),
        Log2 => rounded(f64::log2),
        Sqrt => x.sqrt().to_bits(),
        InverseSqrt => x.sqrt().recip().to_bits(),
        Sin => rounded(f64::sin),
        Cos => rounded(f64::cos),
        CoarseDx | CoarseDy | FineDx | FineDy => 0,
        Less => truth(x < y),
        GreaterEqual => truth(x >= y),
        Equal => truth(x == y),
        NotEqual => truth(x != y),

        IntAdd => a.wrapping_add(b),
        IntSubtract => a.wrapping_sub(b),
        IntNegate => a.wrapping_neg(),
        IntAbs => i.unsigned_abs(),
        IntMultiply => a.wrapping_mul(b),
        IntMultiplyAdd => a.wrapping_mul(b).wrapping_add(c),
        IntMin => i.min(j).cast_unsigned(),
        IntMax => i.max(j).cast_unsigned(),
        IntLess => truth(i < j),
        IntGreaterEqual => truth(i >= j),
        IntEqual => truth(a == b),
        IntNotEqual => truth(a != b),
        UintDivide => a.checked_div(b).unwrap_or(u32::MAX),
        UintRemainder => a.checked_rem(b).unwrap_or(u32::MAX),
        UintMin => a.min(b),
        UintMax => a.max(b),
        UintLess => truth(a < b),
        UintGreaterEqual => truth(a >= b),

        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Not => !a,
        ShiftLeft => a.wrapping_shl(b),
        IntShiftRight => i.wrapping_shr(b).cast_unsigned(),
        UintShiftRight => a.wrapping_shr(b),

        FloatToInt => (x as i32).cast_unsigned(),
        FloatToUint => x as u32,
        IntToFloat => (i as f32).to_bits(),
        UintToFloat => (a as f32).to_bits(),
        FloatToHalf => f16::from_f32(x).to_bits().into(),
        HalfToFloat => f16::from_bits(a as u16).to_f32().to_bits(),
    }
}
