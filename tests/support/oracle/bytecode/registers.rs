//! Reads sources and writes destinations.

use super::decode::{Bank, Instruction, Operand};
use super::opcodes::SourceType;
use super::{Fault, Machine, Register};
use crate::support::oracle::lanes::lanes;

const SIGN: u32 = 1 << 31;

/// Direct3D's float arithmetic takes a denormal for zero, so an integer does not survive it.
pub fn flush(bits: u32) -> f32 {
    let float = f32::from_bits(bits);
    if float.is_subnormal() { f32::from_bits(bits & SIGN) } else { float }
}

fn out_of_range(operand: &Operand, index: usize) -> Fault {
    format!("the index {} into {:?} is out of range", index as i32, operand.bank)
}

impl Machine<'_> {
    /// A component of a source, after its swizzle and modifiers.
    pub(super) fn source(&self, of: &Instruction, position: usize, place: usize, lane: usize) -> Result<u32, Fault> {
        let operand = of.sources.get(position).ok_or("a source is missing")?;
        let bits = self.read(operand, place, lane)?;
        match (of.opcode.source_type(position), operand.is_absolute, operand.is_negated) {
            (_, false, false) => Ok(bits),
            (SourceType::Integer, false, true) => Ok(bits.wrapping_neg()),
            (SourceType::Float, is_absolute, is_negated) => {
                let magnitude = if is_absolute { flush(bits).abs() } else { flush(bits) };
                Ok(magnitude.to_bits() ^ if is_negated { SIGN } else { 0 })
            }
            _ => Err("a source has a modifier that the instruction does not take".into()),
        }
    }

    pub(super) fn float(&self, of: &Instruction, position: usize, place: usize, lane: usize) -> Result<f32, Fault> {
        self.source(of, position, place, lane).map(flush)
    }

    /// The last index of an operand, which selects the register.
    fn index(&self, operand: &Operand, lane: usize) -> Result<usize, Fault> {
        let Some(index) = operand.indices.last() else { return Ok(0) };
        let variable_part = index.register.as_ref().map_or(Ok(0), |register| self.read(register, 0, lane))?;
        Ok(index.constant.wrapping_add(variable_part) as usize)
    }

    fn read(&self, operand: &Operand, place: usize, lane: usize) -> Result<u32, Fault> {
        let (index, component) = (self.index(operand, lane)?, operand.swizzle[place]);
        let from = |registers: &[Register]| registers.get(index).map(|register| register[component][lane]);
        let found = match operand.bank {
            Bank::Literal(values) => return Ok(values[component]),
            Bank::CoverageIn => return Ok(1),
            Bank::Temporary => from(&self.temporaries),
            Bank::Input => from(&self.inputs),
            Bank::Array => self.arrays.get(&operand.slot()).and_then(|array| from(array)),
            Bank::ImmediateBuffer => self.code.immediate_buffer.get(4 * index + component).copied().map(Some),
            Bank::ConstantBuffer => {
                let length = self.code.buffer_lengths.get(&operand.slot()).map_or(0, |&length| length as usize);
                (index < length).then(|| self.bindings.constant(operand.slot(), 4 * index + component))
            }
            other => return Err(format!("{other:?} cannot be read")),
        };
        let name = || format!("{:?} {index}.{}", operand.bank, ["x", "y", "z", "w"][component]);
        found.ok_or_else(|| out_of_range(operand, index))?.ok_or_else(|| format!("{} was never written", name()))
    }

    /// Writes what `values` has, which is the masked components in the active invocations.
    pub(super) fn write(&mut self, operand: &Operand, values: &Register) -> Result<(), Fault> {
        for lane in lanes(self.active) {
            let index = self.index(operand, lane)?;
            let register = match operand.bank {
                Bank::Null => return Ok(()),
                Bank::Temporary => self.temporaries.get_mut(index),
                Bank::Output => self.outputs.get_mut(index),
                Bank::Array => self.arrays.get_mut(&operand.slot()).and_then(|array| array.get_mut(index)),
                Bank::Depth => Some(&mut self.depth),
                Bank::CoverageOut => Some(&mut self.coverage),
                other => return Err(format!("{other:?} cannot be written")),
            };
            for (target, value) in register.ok_or_else(|| out_of_range(operand, index))?.iter_mut().zip(values) {
                target[lane] = value[lane].or(target[lane]);
            }
        }
        Ok(())
    }
}
