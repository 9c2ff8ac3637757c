//! The instructions that compute a value.

use super::decode::{Instruction, bits};
use super::opcodes::Opcode::{self, *};
use super::registers::flush;
use super::{Fault, Machine, UNWRITTEN};
use crate::support::oracle::half;
use crate::support::oracle::lanes::lanes;

impl Machine<'_> {
    /// Every source is read before any destination is written.
    pub(super) fn compute(&mut self, instruction: &Instruction) -> Result<(), Fault> {
        let saturates = bits(instruction.token, 13, 1) == 1;
        let mut results = [UNWRITTEN; 2];
        for (which, destination) in instruction.destinations.iter().enumerate() {
            for place in (0..4).filter(|place| destination.mask >> place & 1 != 0) {
                for lane in lanes(self.active) {
                    let result = self.result(instruction, which, place, lane)?;
                    results[which][place][lane] = Some(if saturates { saturate(result) } else { result });
                }
            }
        }
        instruction
            .destinations
            .iter()
            .zip(&results)
            .try_for_each(|(destination, values)| self.write(destination, values))
    }

    /// One component of one of an instruction's results.
    fn result(&self, instruction: &Instruction, which: usize, place: usize, lane: usize) -> Result<u32, Fault> {
        let dot = |size: usize| {
            let product = |at| Ok(self.float(instruction, 0, at, lane)? * self.float(instruction, 1, at, lane)?);
            (0..size).map(product).sum::<Result<f32, Fault>>().map(float_result)
        };
        match instruction.opcode {
            Dp2 => dot(2),
            Dp3 => dot(3),
            Dp4 => dot(4),
            Ld | Resinfo | Sample | SampleB | SampleC | SampleCLz | SampleD | SampleL => {
                self.look_up(instruction, place, lane)
            }
            DerivRtxCoarse | DerivRtxFine | DerivRtyCoarse | DerivRtyFine | EvalSnapped => {
                self.differentiate(instruction, place, lane).map(float_result)
            }
            // The target has one sample, at the centre.
            EvalCentroid | EvalSampleIndex => self.source(instruction, 0, place, lane),
            Samplepos => Ok(0),
            opcode => {
                let mut sources = [0; 4];
                for (position, source) in sources.iter_mut().enumerate().take(instruction.sources.len()) {
                    *source = self.source(instruction, position, place, lane)?;
                }
                let result = on_floats(opcode, which, sources).or_else(|| on_integers(opcode, which, sources));
                result.ok_or_else(|| "the interpreter lacks it".into())
            }
        }
    }
}

fn saturate(bits: u32) -> u32 {
    if flush(bits) > 0.0 { flush(bits).min(1.0).to_bits() } else { 0 }
}

fn float_result(value: f32) -> u32 {
    flush(value.to_bits()).to_bits()
}

fn truth(holds: bool) -> u32 {
    if holds { u32::MAX } else { 0 }
}

fn on_floats(opcode: Opcode, which: usize, sources: [u32; 4]) -> Option<u32> {
    let [a, b, c, _] = sources.map(flush);
    Some(float_result(match opcode {
        Add => a + b,
        Mul => a * b,
        Mad => a * b + c,
        Div => a / b,
        Rcp => 1.0 / a,
        Min => a.min(b),
        Max => a.max(b),
        Exp => a.exp2(),
        Log => a.log2(),
        Sqrt => a.sqrt(),
        Rsq => (1.0 / f64::from(a).sqrt()) as f32,
        Sincos if which == 0 => a.sin(),
        Sincos => a.cos(),
        Frc => a - a.floor(),
        RoundNe => a.round_ties_even(),
        RoundNi => a.floor(),
        RoundPi => a.ceil(),
        RoundZ => a.trunc(),
        Eq => return Some(truth(a == b)),
        Ne => return Some(truth(a != b)),
        Lt => return Some(truth(a < b)),
        Ge => return Some(truth(a >= b)),
        Ftoi => return Some(a as i32 as u32),
        Ftou => return Some(a as u32),
        F32tof16 => return Some(half::encode(a)),
        _ => return None,
    }))
}

fn on_integers(opcode: Opcode, which: usize, [a, b, c, d]: [u32; 4]) -> Option<u32> {
    let (signed_a, signed_b) = (a as i32, b as i32);
    let high_then_low = |product: u64| if which == 0 { (product >> 32) as u32 } else { product as u32 };
    // The bit-field instructions start with a width and an offset.
    let (width, offset) = (a & 31, b & 31);
    let unused_bits = 32 - width.min(32 - offset);
    Some(match opcode {
        Mov => a,
        Movc if a != 0 => b,
        Movc => c,
        Swapc if (a != 0) == (which == 0) => c,
        Swapc => b,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Not => !a,
        Ishl => a.wrapping_shl(b),
        Ishr => signed_a.wrapping_shr(b) as u32,
        Ushr => a.wrapping_shr(b),
        Iadd => a.wrapping_add(b),
        Ineg => a.wrapping_neg(),
        Imad | Umad => a.wrapping_mul(b).wrapping_add(c),
        Imul => high_then_low((i64::from(signed_a) * i64::from(signed_b)) as u64),
        Umul => high_then_low(u64::from(a) * u64::from(b)),
        Udiv if b == 0 => u32::MAX,
        Udiv if which == 0 => a / b,
        Udiv => a % b,
        Imin => signed_a.min(signed_b) as u32,
        Imax => signed_a.max(signed_b) as u32,
        Umin => a.min(b),
        Umax => a.max(b),
        Ieq => truth(a == b),
        Ine => truth(a != b),
        Ilt => truth(signed_a < signed_b),
        Ige => truth(signed_a >= signed_b),
        Ult => truth(a < b),
        Uge => truth(a >= b),
        Itof => (signed_a as f32).to_bits(),
        Utof => (a as f32).to_bits(),
        F16tof32 => half::decode(a & 0xffff).to_bits(),
        Ubfe | Ibfe if width == 0 => 0,
        Ubfe => bits(c, offset, width),
        Ibfe => (((c >> offset) as i32) << unused_bits >> unused_bits) as u32,
        Bfi => {
            let field = ((1u32 << width) - 1) << offset;
            c << offset & field | d & !field
        }
        _ => return None,
    })
}
