//! IEEE 754 half-precision numbers, for `packHalf2x16` and `unpackHalf2x16`.

const INFINITY: u32 = 0x7C00;

/// Rounds to the nearest, ties to even.
pub(super) fn encode(value: f64) -> u32 {
    let (sign, size) = (u32::from(value.is_sign_negative()) << 15, value.abs());
    if value.is_nan() {
        return INFINITY | 0x200;
    }
    let exponent = size.log2().floor().clamp(-14.0, 16.0);
    // With its leading one still in it, the significand carries into the exponent by itself.
    let significand = (size * (10.0 - exponent).exp2()).round_ties_even().min(2048.0);
    sign | ((((exponent + 14.0) as u32) << 10) + significand as u32).min(INFINITY)
}

pub(super) fn decode(bits: u32) -> f64 {
    let (exponent, fraction) = (f64::from(bits >> 10 & 31), f64::from(bits & 0x3FF));
    let size = match bits & INFINITY {
        0 => fraction * (-24f64).exp2(),
        INFINITY if fraction == 0.0 => f64::INFINITY,
        INFINITY => f64::NAN,
        _ => (1024.0 + fraction) * (exponent - 25.0).exp2(),
    };
    if bits & 0x8000 == 0 { size } else { -size }
}

#[cfg(test)]
mod tests {
    use super::{decode, encode};

    #[test]
    fn every_half_survives_a_round_trip() {
        for bits in (0..=0xFFFF).filter(|&bits| !decode(bits).is_nan()) {
            assert_eq!(encode(decode(bits)), bits);
        }
        assert_eq!((encode(1.0), encode(-2.5), encode(1e9), encode(1e-9)), (0x3C00, 0xC100, 0x7C00, 0));
    }
}
