//! A linked program's active resources, merged over its stages, as the GL API lists them (OpenGL ES 3.0 §2.12.5–6).

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Binding, Block, Cursor, Reflection, leaves};
use crate::config::Stage;
use crate::tree::{BuiltinVariable, Precision, Ty};

/// What the GL API reports of a program. A position in one of its lists is the index that the API takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ProgramInterface {
    /// For `getActiveAttrib`. `gl_VertexID` and `gl_InstanceID` are among them.
    pub attributes: Vec<ActiveAttribute>,
    /// For `getActiveUniform`. Samplers, the members of blocks and those of `gl_DepthRange` are among them.
    pub uniforms: Vec<ActiveUniform>,
    /// For `getActiveUniformBlockParameter`. A block counts as active even if nothing reads it.
    pub blocks: Vec<ActiveBlock>,
    /// The colour outputs that the author declared, with their locations.
    pub outputs: Vec<Binding>,
    /// From the vertex shader's `layout(num_views = …) in;`.
    pub view_count: Option<u32>,
    /// By name, without an array's `[0]`.
    pub(super) uniform_indices: BTreeMap<String, usize>,
}

/// An entry of [`ProgramInterface::attributes`]. None is an array.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ActiveAttribute {
    /// Its name in the GL API.
    pub name: String,
    /// That name in the translated code.
    pub mapped_name: String,
    /// Its type.
    pub ty: Ty,
    /// Its first location. A built-in variable has none.
    pub location: Option<u32>,
}

/// An entry of [`ProgramInterface::uniforms`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ActiveUniform {
    /// Its name in the GL API. That of an array ends in `[0]`.
    pub name: String,
    /// That name in the translated code.
    pub mapped_name: String,
    /// Its type; for an array, that of an element.
    pub ty: Ty,
    /// Its precision, in the first stage that has it.
    pub precision: Precision,
    /// Its length, if it is an array.
    pub array_size: Option<u32>,
    /// Where it is, if it is in a block.
    pub member: Option<BlockMember>,
    /// Where the vertex shader has it, if it is active there, in no block, and not built in.
    pub vertex: Option<Placement>,
    /// The same for the fragment shader.
    pub fragment: Option<Placement>,
}

/// Where a uniform is in its block, in std140 layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BlockMember {
    /// The index of the block; for an array of blocks, that of the first.
    pub block: usize,
    /// Where it starts, in bytes.
    pub offset: u32,
    /// The bytes from one element to the next; 0 if it is no array.
    pub array_stride: u32,
    /// The bytes from one column, or row, to the next; 0 if it is no matrix.
    pub matrix_stride: u32,
    /// Whether it is a matrix that is stored by row.
    pub is_row_major: bool,
}

/// Where one stage of a program for Direct3D has a uniform that is in no block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Placement {
    /// For a sampler: its register.
    pub register: u32,
    /// For any other: where it starts in `b0`, in bytes.
    pub offset: u32,
    /// The bytes from one element to the next.
    pub array_stride: u32,
    /// The bytes from one column to the next.
    pub matrix_stride: u32,
}

/// An entry of [`ProgramInterface::blocks`]: a block, or one element of an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ActiveBlock {
    /// Its name in the GL API, such as `Lights[1]`.
    pub name: String,
    /// That name in the translated code.
    pub mapped_name: String,
    /// Its size in std140 layout.
    pub bytes: u64,
    /// The indices of its members. The elements of an array of blocks share them.
    pub uniforms: Range<usize>,
    /// If the vertex shader references it: its constant buffer there, for Direct3D.
    pub vertex: Option<u32>,
    /// The same for the fragment shader.
    pub fragment: Option<u32>,
}

impl ActiveUniform {
    /// Its length; 1 if it is no array.
    pub fn size(&self) -> u32 {
        self.array_size.unwrap_or(1)
    }
}

impl ProgramInterface {
    /// `located` are the vertex shader's active attributes.
    pub(crate) fn new(located: &[Binding], [vertex, fragment]: [&Reflection; 2]) -> ProgramInterface {
        let mut program = ProgramInterface {
            attributes: attributes(located, vertex),
            outputs: fragment.bindings.outputs.iter().filter(|it| !it.name.starts_with("gl_")).cloned().collect(),
            view_count: vertex.interface.view_count,
            ..ProgramInterface::default()
        };
        let stages = [(Stage::Vertex, vertex), (Stage::Fragment, fragment)];
        stages.into_iter().for_each(|(stage, reflection)| program.add_plain_uniforms(stage, reflection));
        let mut first_indices = BTreeMap::new();
        for (stage, reflection) in stages {
            let mut add = |block| program.add_block(block);
            let blocks = &reflection.interface.blocks;
            let firsts: Vec<usize> =
                blocks.iter().map(|block| *first_indices.entry(&block.name).or_insert_with(|| add(block))).collect();
            program.note_references(stage, reflection, &firsts);
        }
        program
    }

    fn add_plain_uniforms(&mut self, stage: Stage, Reflection { interface, bindings }: &Reflection) {
        let hidden: Vec<&str> = interface.uniforms.iter().filter(|it| it.is_hidden).map(|it| &*it.name).collect();
        let is_listed = |leaf: &&Binding| !hidden.iter().any(|&name| leaf.name.split(['.', '[']).next() == Some(name));
        for binding in bindings.uniforms.iter().chain(&bindings.samplers).filter(is_listed) {
            let &Binding { slot: register, offset, array_stride, matrix_stride, .. } = binding;
            let placement = Some(Placement { register, offset, array_stride, matrix_stride });
            let uniform = self.uniform(binding);
            match stage {
                Stage::Vertex => uniform.vertex = placement,
                Stage::Fragment => uniform.fragment = placement,
            }
        }
        for builtin in
            interface.uniforms.iter().filter(|it| it.is_active && it.builtin == Some(BuiltinVariable::DepthRange))
        {
            leaves(builtin, &mut Cursor::std140(), &mut |leaf| _ = self.uniform(&leaf));
        }
    }

    /// The entry for `binding`, which is added unless the other stage has it too.
    fn uniform(&mut self, binding: &Binding) -> &mut ActiveUniform {
        let index = *self.uniform_indices.entry(binding.name.clone()).or_insert(self.uniforms.len());
        if index == self.uniforms.len() {
            self.uniforms.push(unplaced(binding));
        }
        &mut self.uniforms[index]
    }

    /// Returns the index of its first element.
    fn add_block(&mut self, block: &Block) -> usize {
        let (first, first_uniform) = (self.blocks.len(), self.uniforms.len());
        for binding in block.uniforms() {
            let Binding { offset, array_stride, matrix_stride, is_row_major, .. } = binding;
            let member = Some(BlockMember { block: first, offset, array_stride, matrix_stride, is_row_major });
            // One stage's block and the other's struct may give the same name. Both are listed.
            self.uniforms.push(ActiveUniform { member, ..unplaced(&binding) });
            self.uniform_indices.entry(binding.name).or_insert(self.uniforms.len() - 1);
        }
        self.blocks.extend(block.element_names().map(|[name, mapped_name]| ActiveBlock {
            name,
            mapped_name,
            bytes: block.bytes,
            uniforms: first_uniform..self.uniforms.len(),
            vertex: None,
            fragment: None,
        }));
        first
    }

    /// `firsts` has the first index of each block that the stage declares.
    fn note_references(&mut self, stage: Stage, Reflection { interface, bindings }: &Reflection, firsts: &[usize]) {
        let arrays = bindings.blocks.chunk_by(|a, b| a.block == b.block);
        for elements in arrays.filter(|elements| interface.blocks[elements[0].block].is_active) {
            for (block, element) in self.blocks[firsts[elements[0].block]..].iter_mut().zip(elements) {
                match stage {
                    Stage::Vertex => block.vertex = Some(element.register),
                    Stage::Fragment => block.fragment = Some(element.register),
                }
            }
        }
    }
}

fn attributes(located: &[Binding], vertex: &Reflection) -> Vec<ActiveAttribute> {
    let attribute = |name: &str, mapped_name: &str, ty, location| ActiveAttribute {
        name: name.to_owned(),
        mapped_name: mapped_name.to_owned(),
        ty,
        location,
    };
    let declared = located.iter().map(|it| attribute(&it.name, &it.mapped_name, it.ty, Some(it.slot)));
    let is_listed = |builtin| matches!(builtin, BuiltinVariable::VertexId | BuiltinVariable::InstanceId);
    let builtins = vertex.interface.attributes.iter().filter(|it| it.is_active && it.builtin.is_some_and(is_listed));
    declared.chain(builtins.map(|it| attribute(&it.name, &it.mapped_name, Ty::INT, None))).collect()
}

fn unplaced(binding: &Binding) -> ActiveUniform {
    let subscript = if binding.array_size.is_some() { "[0]" } else { "" };
    ActiveUniform {
        name: [&binding.name, subscript].concat(),
        mapped_name: [&binding.mapped_name, subscript].concat(),
        ty: binding.ty,
        precision: binding.precision,
        array_size: binding.array_size,
        member: None,
        vertex: None,
        fragment: None,
    }
}
