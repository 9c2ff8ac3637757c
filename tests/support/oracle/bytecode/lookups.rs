//! The instructions that need a texture or the neighbouring pixels.

use subtend::tree::{ScalarKind, Shape};

use super::decode::{Instruction, Operand, bits};
use super::opcodes::Opcode::*;
use super::{Fault, Machine};
use crate::support::oracle::buffer::encode;
use crate::support::oracle::lanes::{Axis, derivative, lanes};
use crate::support::oracle::texture::{Detail, LEVELS, Texel, Texture};

/// The first `count` values, filled up with zeros.
fn first<T: Default + Copy>(count: u32, value: impl Fn(usize) -> Result<T, Fault>) -> Result<[T; 3], Fault> {
    let mut values = [T::default(); 3];
    for (place, slot) in values.iter_mut().enumerate().take(count as usize) {
        *slot = value(place)?;
    }
    Ok(values)
}

impl Machine<'_> {
    /// The change of a component of the first source.
    fn slope(&self, instruction: &Instruction, place: usize, axis: Axis, lane: usize) -> Result<f32, Fault> {
        let mut values = [None; 4];
        for neighbour in lanes(self.active) {
            values[neighbour] = Some(self.float(instruction, 0, place, neighbour)?);
        }
        Ok(derivative(values, axis, lane))
    }

    pub(super) fn differentiate(&self, instruction: &Instruction, place: usize, lane: usize) -> Result<f32, Fault> {
        let slope = |axis, lane| self.slope(instruction, place, axis, lane);
        match instruction.opcode {
            DerivRtxCoarse => slope(Axis::X, 0),
            DerivRtyCoarse => slope(Axis::Y, 0),
            DerivRtxFine => slope(Axis::X, lane),
            DerivRtyFine => slope(Axis::Y, lane),
            _ => {
                // `eval_snapped` takes four bits of each offset, in sixteenths of a pixel.
                let [x, y, _] = first(2, |axis| self.source(instruction, 1, axis, lane))?;
                let [x, y] = [x, y].map(|offset| ((offset as i32) << 28 >> 28) as f32 / 16.0);
                Ok(self.float(instruction, 0, place, lane)? + x * slope(Axis::X, lane)? + y * slope(Axis::Y, lane)?)
            }
        }
    }

    pub(super) fn look_up(&self, instruction: &Instruction, place: usize, lane: usize) -> Result<u32, Fault> {
        let resource = &instruction.sources[1];
        let (texture, component) = (self.texture(resource)?, resource.swizzle[place]);
        let integer = |place| self.source(instruction, 0, place, lane).map(|bits| bits as i32);
        let shape = texture.sampler.shape;
        let is_cube = shape == Shape::Cube && !texture.sampler.texel.is_integer();
        match instruction.opcode {
            Resinfo => {
                let [width, height, depth] = texture.size(integer(0)?);
                let depth = if is_cube || shape == Shape::Flat { 0 } else { depth };
                let kind = if bits(instruction.token, 11, 2) == 2 { ScalarKind::Uint } else { ScalarKind::Float };
                Ok(encode([width, height, depth, LEVELS][component].into(), kind))
            }
            Ld if is_cube => Err("a cube cannot be loaded from".into()),
            Ld => {
                let address =
                    first(shape.coordinates(), |at| Ok(integer(at)?.wrapping_add(instruction.texel_offset[at])))?;
                Ok(encode(texture.load(address, integer(3)?)[component], texture.sampler.texel))
            }
            _ => Ok(encode(self.sample(instruction, texture, lane)?[component], ScalarKind::Float)),
        }
    }

    /// What the host has bound, if it is what the code declares.
    fn texture(&self, resource: &Operand) -> Result<Texture, Fault> {
        let slot = resource.slot();
        let texture = *self.bindings.textures.get(&slot).ok_or_else(|| format!("the reflection has no t{slot}"))?;
        let dimension = match texture.sampler.shape {
            Shape::Flat => 3,
            Shape::Volume => 5,
            Shape::Cube if !texture.sampler.texel.is_integer() => 6,
            Shape::Cube | Shape::Layers => 8,
        };
        let return_type = match texture.sampler.texel {
            ScalarKind::Int => 3,
            ScalarKind::Uint => 4,
            _ => 5,
        };
        match self.code.resources.get(&slot) {
            Some(declared) if (declared.dimension, declared.return_type) == (dimension, return_type) => Ok(texture),
            _ => Err(format!("t{slot} is not declared as what the host binds")),
        }
    }

    fn sample(&self, instruction: &Instruction, texture: Texture, lane: usize) -> Result<Texel, Fault> {
        let (sampler, state) = (texture.sampler, instruction.sources[2].slot());
        let compares = matches!(instruction.opcode, SampleC | SampleCLz);
        let is_state_right =
            state == instruction.sources[1].slot() && self.code.samplers.get(&state) == Some(&compares);
        if sampler.texel.is_integer() || sampler.is_shadow != compares || !is_state_right {
            return Err(format!("s{state} is not the state that the host binds for this lookup"));
        }
        let floats = |position, count| first(count, |place| self.float(instruction, position, place, lane));
        let slopes = |axis| first(sampler.shape.dimensions(), |place| self.slope(instruction, place, axis, lane));
        let gradient = |position| floats(position, sampler.shape.dimensions());
        let detail = match instruction.opcode {
            SampleCLz => Detail::Level(0.0),
            SampleL => Detail::Level(floats(3, 1)?[0]),
            SampleD => Detail::Gradients([gradient(3)?, gradient(4)?], 0.0),
            SampleB => Detail::Gradients([slopes(Axis::X)?, slopes(Axis::Y)?], floats(3, 1)?[0]),
            _ => Detail::Gradients([slopes(Axis::X)?, slopes(Axis::Y)?], 0.0),
        };
        let (point, offset) = (floats(0, sampler.shape.coordinates())?, instruction.texel_offset);
        Ok(match compares {
            true => [texture.compare(point, detail, offset, floats(3, 1)?[0]).into(); 4],
            false => texture.sample(point, detail, offset),
        })
    }
}
