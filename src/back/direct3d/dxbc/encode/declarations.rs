//! The declarations that come before the instructions, in FXC's order.

use super::Encoder;
use super::operands::{Choice, by_mask};
use crate::back::direct3d::dxbc::tokens::*;
use crate::back::direct3d::limits::{BUFFERS, SAMPLERS};
use crate::back::direct3d::points::CORNERS;
use crate::back::direct3d::signature::{Mode, Semantic};
use crate::back::direct3d::{UNIFORMS_REGISTER, driver};
use crate::reflect::Bindings;
use crate::tree::{Interpolation, Sampler, Sampling, ScalarKind, Shape};

const REFACTORING_ALLOWED: u32 = 1;
const IMMEDIATE_CONSTANTS: u32 = 3;
const POINT: u32 = 1;
const TRIANGLE_STRIP: u32 = 5;

/// What the instructions read of the host's resources. A link has checked that each has a register.
#[derive(Default)]
pub(super) struct Used {
    /// The registers up to the last that is read, and whether any index is variable.
    buffers: [(u32, bool); BUFFERS as usize],
    /// With whether its sampler state is used too.
    textures: [Option<(Sampler, bool)>; SAMPLERS as usize],
}

impl Used {
    pub fn read_buffer(&mut self, buffer: u8, register: u32, is_indexed: bool) {
        let (length, has_index) = &mut self.buffers[usize::from(buffer)];
        (*length, *has_index) = ((register + 1).max(*length), *has_index || is_indexed);
    }

    pub fn read_texture(&mut self, register: u8, sampler: Sampler, has_state: bool) {
        self.textures[usize::from(register)].get_or_insert((sampler, false)).1 |= has_state;
    }
}

/// A cube cannot be loaded from, so one of integers is bound as six layers.
pub(super) fn dimension(sampler: Sampler) -> Dimension {
    match sampler.shape {
        Shape::Flat => Dimension::Flat,
        Shape::Volume => Dimension::Volume,
        Shape::Cube if !sampler.texel.is_integer() => Dimension::Cube,
        Shape::Cube | Shape::Layers => Dimension::Layers,
    }
}

/// Four bits for each of a texel's components.
pub(super) fn return_types(sampler: Sampler) -> u32 {
    let each = match sampler.texel {
        ScalarKind::Int => ReturnType::Int,
        ScalarKind::Uint => ReturnType::Uint,
        _ => ReturnType::Float,
    };
    0x1111 * each as u32
}

fn interpolation_mode(mode: Mode) -> InterpolationMode {
    match mode {
        (Interpolation::Flat, _) => InterpolationMode::Constant,
        (Interpolation::Smooth, Sampling::Center) => InterpolationMode::Linear,
        (Interpolation::Smooth, Sampling::Centroid) => InterpolationMode::Centroid,
        (Interpolation::Smooth, Sampling::Sample) => InterpolationMode::Sample,
        (Interpolation::NoPerspective, Sampling::Center) => InterpolationMode::NoPerspective,
        (Interpolation::NoPerspective, Sampling::Centroid) => InterpolationMode::NoPerspectiveCentroid,
        (Interpolation::NoPerspective, Sampling::Sample) => InterpolationMode::NoPerspectiveSample,
    }
}

fn buffer_bytes(bindings: &Bindings, register: u32) -> u64 {
    match register {
        UNIFORMS_REGISTER => bindings.uniform_bytes,
        driver::REGISTER => {
            bindings.driver.last().map_or(0, |last| last.offset + 16 * last.size() - last.offset % 16).into()
        }
        _ => bindings.blocks.iter().find(|block| block.register == register).map_or(0, |block| block.bytes),
    }
}

impl Encoder<'_> {
    pub(super) fn declarations(&mut self, temporaries: u32, bindings: &Bindings) {
        let (program, is_geometry) = (self.program, self.stage == ProgramType::Geometry);
        self.declare(Opcode::DclGlobalFlags, REFACTORING_ALLOWED, &[]);
        if !program.table.is_empty() {
            let first = Opcode::CustomData as u32 | IMMEDIATE_CONSTANTS << CONTROL_SHIFT;
            self.tokens.extend([first, 2 + 4 * program.table.len() as u32]);
            self.tokens.extend_from_slice(program.table.as_flattened());
        }
        self.declare_resources(bindings);
        self.declare_inputs();
        if !is_geometry {
            self.declare_outputs();
        }
        if temporaries > 0 {
            self.declare(Opcode::DclTemps, 0, &[temporaries]);
        }
        program
            .arrays
            .iter()
            .zip(0..)
            .for_each(|(&length, array)| self.declare(Opcode::DclIndexableTemp, 0, &[array, length, 4]));
        if is_geometry {
            self.declare(Opcode::DclInputPrimitive, POINT, &[]);
            self.emit(Opcode::DclStream, 0, |encoder| encoder.register(Bank::Stream, NO_COMPONENTS, &[0]));
            self.declare(Opcode::DclOutputTopology, TRIANGLE_STRIP, &[]);
            self.declare_outputs();
            self.declare(Opcode::DclMaxOut, 0, &[CORNERS.len() as u32]);
        }
    }

    fn declare(&mut self, opcode: Opcode, control: u32, words: &[u32]) {
        self.emit(opcode, control << CONTROL_SHIFT, |encoder| encoder.tokens.extend_from_slice(words));
    }

    fn declare_register(
        &mut self,
        opcode: Opcode,
        control: u32,
        (bank, components, indices): (Bank, u32, &[u32]),
        word: Option<u32>,
    ) {
        self.emit(opcode, control << CONTROL_SHIFT, |encoder| {
            encoder.register(bank, components, indices);
            encoder.tokens.extend(word);
        });
    }

    fn declare_resources(&mut self, bindings: &Bindings) {
        let Used { buffers, textures } = self.used;
        for ((length, is_indexed), register) in buffers.into_iter().zip(0..).filter(|((length, _), _)| *length > 0) {
            let length = if is_indexed { buffer_bytes(bindings, register).div_ceil(16) as u32 } else { length };
            let whole = Choice::new(&[0, 1, 2, 3], &[0, 1, 2, 3]).swizzle();
            self.declare_register(
                Opcode::DclConstantBuffer,
                is_indexed.into(),
                (Bank::Buffer, whole, &[register, length]),
                None,
            );
        }
        let textures = textures.into_iter().zip(0..).filter_map(|(texture, register)| Some((texture?, register)));
        for ((sampler, _), register) in textures.clone().filter(|((_, has_state), _)| *has_state) {
            self.declare_register(
                Opcode::DclSampler,
                sampler.is_shadow.into(),
                (Bank::Sampler, NO_COMPONENTS, &[register]),
                None,
            );
        }
        for ((sampler, _), register) in textures {
            let texture = (Bank::Texture, NO_COMPONENTS, &[register][..]);
            self.declare_register(Opcode::DclResource, dimension(sampler) as u32, texture, Some(return_types(sampler)));
        }
    }

    fn declare_inputs(&mut self) {
        for position in self.inputs.order() {
            let row = &self.inputs.rows[position];
            let (system_value, (interpolation, sampling)) = (row.system_value(), row.element.mode);
            // Declaring these makes the shader run for each sample, which GL demands even if they are not read.
            let is_per_sample = row.element.semantic == Semantic::SampleIndex || sampling == Sampling::Sample;
            let declares_all = self.stage == ProgramType::Geometry || is_per_sample;
            let mask = by_mask(if declares_all { row.mask } else { row.read });
            let is_position = system_value == Some(SystemValue::Position);
            let mode =
                interpolation_mode((if is_position { Interpolation::NoPerspective } else { interpolation }, sampling));
            let (opcode, control, word) = match (self.stage, system_value) {
                _ if mask == by_mask(0) => continue,
                (ProgramType::Pixel, None) => (Opcode::DclInputPs, mode as u32, None),
                (ProgramType::Pixel, Some(it)) if is_position => (Opcode::DclInputPsSiv, mode as u32, Some(it)),
                (ProgramType::Pixel, Some(it)) => (Opcode::DclInputPsSgv, mode as u32, Some(it)),
                (ProgramType::Vertex, Some(it)) => (Opcode::DclInputSgv, 0, Some(it)),
                (ProgramType::Geometry, Some(it)) if is_position => (Opcode::DclInputSiv, 0, Some(it)),
                _ => (Opcode::DclInput, 0, None),
            };
            let word = word.map(|it| it as u32);
            match row.register {
                Some(register) if self.stage == ProgramType::Geometry => {
                    self.declare_register(opcode, control, (Bank::Input, mask, &[1, register]), word)
                }
                Some(register) => self.declare_register(opcode, control, (Bank::Input, mask, &[register]), word),
                None => self.declare_register(Opcode::DclInput, 0, (Bank::CoverageIn, ONE_COMPONENT, &[]), None),
            }
        }
    }

    fn declare_outputs(&mut self) {
        for position in self.outputs.order() {
            let row = &self.outputs.rows[position];
            let (bank, word) = (row.output_bank(), row.system_value().map(|it| it as u32));
            let opcode = if word.is_some() { Opcode::DclOutputSiv } else { Opcode::DclOutput };
            match row.register {
                Some(register) => self.declare_register(opcode, 0, (bank, by_mask(row.mask), &[register]), word),
                None if bank == Bank::CoverageOut => self.declare_register(opcode, 0, (bank, NO_COMPONENTS, &[]), None),
                None => self.declare_register(opcode, 0, (bank, ONE_COMPONENT, &[]), None),
            }
        }
    }
}
