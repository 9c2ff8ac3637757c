//! IEEE 754's 16-bit floats.

const SIGN: u32 = 0x8000;
const INFINITY: u32 = 0x7c00;

pub fn decode(bits: u32) -> f32 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f32);
    let magnitude = match exponent {
        0 => fraction * 2f32.powi(-24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1024.0 + fraction) * 2f32.powi(exponent - 25),
    };
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}

/// Rounds to the nearest, and to the even one of two.
pub fn encode(value: f32) -> u32 {
    let sign = if value.is_sign_negative() { SIGN } else { 0 };
    if value.is_nan() {
        return sign | INFINITY | 512;
    }
    let exponent = ((value.abs().to_bits() >> 23) as i32 - 127).clamp(-14, 16);
    let steps = (value.abs() * 2f32.powi(10 - exponent)).round_ties_even().min(2048.0) as u32;
    sign | (((exponent + 14) as u32 * 1024) + steps).min(INFINITY)
}
