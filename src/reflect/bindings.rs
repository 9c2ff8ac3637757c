//! The flat lists that a host binds values from.

use super::{Block, Cursor, Interface, leaves};
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic};
use crate::tree::{Precision, Ty};

/// An attribute, uniform, sampler, output or driver constant, as the GL API sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Binding {
    /// Its name in the GL API, such as `lights[1].color`. An array is named without `[0]`.
    pub name: String,
    /// That name in the translated code.
    pub mapped_name: String,
    /// A scalar, vector, matrix or sampler type; for an array, that of an element.
    pub ty: Ty,
    /// Its precision.
    pub precision: Precision,
    /// Its length, if it is an array.
    pub array_size: Option<u32>,
    /// An attribute's or output's first location, or a sampler's first register.
    pub slot: u32,
    /// For an output: 1 if it is the second source of dual-source blending.
    pub blend_index: u32,
    /// For a uniform: where it starts in its buffer, in bytes.
    pub offset: u32,
    /// For a uniform array: the bytes from one element to the next.
    pub array_stride: u32,
    /// For a uniform matrix: the bytes from one column, or row, to the next.
    pub matrix_stride: u32,
    /// For a matrix in a block: whether it is stored by row.
    pub is_row_major: bool,
}

impl Binding {
    pub(crate) fn new(name: String, mapped_name: String, ty: Ty, array_size: Option<u32>) -> Binding {
        let precision = Precision::None;
        Binding {
            name,
            mapped_name,
            ty,
            precision,
            array_size,
            slot: 0,
            blend_index: 0,
            offset: 0,
            array_stride: 0,
            matrix_stride: 0,
            is_row_major: false,
        }
    }

    /// Its length; 1 if it is no array.
    pub fn size(&self) -> u32 {
        self.array_size.unwrap_or(1)
    }

    /// For a uniform: one past its last byte.
    pub(crate) fn end(&self) -> u32 {
        let last_column = (self.size() - 1) * self.array_stride + (self.ty.columns() - 1) * self.matrix_stride;
        self.offset + last_column + 4 * self.ty.rows()
    }
}

/// A uniform block, or one element of an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BlockBinding {
    /// Its name in the GL API, such as `Lights[1]`.
    pub name: String,
    /// That name in the translated code.
    pub mapped_name: String,
    /// For Direct3D: its constant buffer.
    pub register: u32,
    /// Its size in std140 layout.
    pub bytes: u64,
    /// Its position in [`Interface::blocks`].
    pub block: usize,
}

/// What is active in one stage, and fixed before any link.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bindings {
    pub uniforms: Vec<Binding>,
    pub samplers: Vec<Binding>,
    pub blocks: Vec<BlockBinding>,
    pub outputs: Vec<Binding>,
    pub driver: Vec<Binding>,
    /// For each of `Interface::uniforms`: the offset of its first value, and the register of its first sampler.
    pub starts: Vec<(u32, u32)>,
    pub uniform_bytes: u64,
    pub sampler_count: u64,
}

/// `b0` has the plain uniforms and `b1` the driver constants.
const FIRST_BLOCK_REGISTER: u32 = 2;

impl Bindings {
    /// `needs_buffer` picks the blocks that the host must bind.
    pub fn new(interface: &Interface, needs_buffer: fn(&Block) -> bool) -> Bindings {
        let (mut bindings, mut cursor) = (Bindings::default(), Cursor::constant_buffer());
        for uniform in &interface.uniforms {
            let (first_value, first_sampler) = (bindings.uniforms.len(), bindings.sampler_count as u32);
            if uniform.is_active && uniform.builtin.is_none() {
                leaves(uniform, &mut cursor, &mut |leaf| bindings.add_uniform(leaf));
            }
            bindings.starts.push((bindings.uniforms.get(first_value).map_or(0, |leaf| leaf.offset), first_sampler));
        }
        bindings.uniform_bytes = cursor.offset;
        for (position, block) in interface.blocks.iter().enumerate().filter(|(_, block)| needs_buffer(block)) {
            for [name, mapped_name] in block.element_names() {
                let register = FIRST_BLOCK_REGISTER + bindings.blocks.len() as u32;
                bindings.blocks.push(BlockBinding { name, mapped_name, register, bytes: block.bytes, block: position });
            }
        }
        for output in interface.color_outputs() {
            let (slot, blend_index) = (output.location.unwrap_or(0), output.is_second_source().into());
            leaves(output, &mut Cursor::std140(), &mut |leaf| {
                bindings.outputs.push(Binding { slot, blend_index, offset: 0, array_stride: 0, ..leaf })
            });
        }
        bindings
    }

    /// Moves every plain uniform up by one register.
    pub fn skip_first_register(&mut self) {
        const REGISTER: u32 = 16;
        let starts = self.starts.iter_mut().map(|(offset, _)| offset);
        for offset in self.uniforms.iter_mut().map(|leaf| &mut leaf.offset).chain(starts) {
            *offset = offset.saturating_add(REGISTER);
        }
        self.uniform_bytes += if self.uniforms.is_empty() { 0 } else { REGISTER.into() };
    }

    fn add_uniform(&mut self, leaf: Binding) {
        if leaf.ty.is_numeric() {
            return self.uniforms.push(leaf);
        }
        let slot = self.sampler_count as u32;
        self.sampler_count += u64::from(leaf.size());
        self.samplers.push(Binding { slot, ..leaf });
    }
}

/// A few lines of nested structs can stand for millions of entries, so this comes before anything flattens them.
pub(crate) fn check_count(interface: &Interface, limits: &Limits) -> Result<(), Box<Diagnostic>> {
    let variables = interface
        .uniforms
        .iter()
        .filter(|it| it.is_statically_used || it.is_active)
        .chain(&interface.varyings)
        .map(|it| (it.flat_size().weight(), &it.declared_at));
    // Each element of an array of blocks has a name of its own.
    let weight = |block: &Block| u64::from(block.array_size.unwrap_or(1)) * (1 + block.name.len() as u64 / 256);
    let blocks = interface.blocks.iter().map(|it| (weight(it), &it.declared_at));
    let mut total = 0u64;
    for (count, at) in variables.chain(blocks) {
        total = total.saturating_add(count);
        if total > limits.max_flattened_variables.into() {
            let error = Diagnostic::error(
                Code::TooManyVariables,
                at.clone(),
                "the uniforms and varyings up to this one have too many parts",
            );
            return Err(error.limit("MaxFlattenedVariables", limits.max_flattened_variables).into());
        }
    }
    Ok(())
}
