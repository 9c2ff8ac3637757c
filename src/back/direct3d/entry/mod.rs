//! The entry point, as tree: it copies inputs to the shader's variables, turns Direct3D's conventions into GL's, calls
//! the author's `main`, and computes the outputs. So a `return` in `main` skips nothing, and the shader reads back
//! what it wrote.
//!
//! It names what enters and leaves by [`Port`]. Which register a port is in, only the link decides.

mod fragment;
mod vertex;

use super::driver;
use super::limits::{MOST_VECTORS_IN_STAGE, MOST_VECTORS_IN_VARYING};
use crate::config::{Limits, Stage};
use crate::passes::analyze::Usage;
use crate::tree::{Builtin, BuiltinVariable, DepthLayout, Module, Node, Storage, Ty};

/// One scalar or vector that enters or leaves a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Port {
    /// `ordinal` counts the active attributes.
    Attribute {
        ordinal: usize,
        column: u32,
    },
    /// `position` is in the stage's `Interface::varyings`, and `vector` counts through its elements, fields and columns.
    Varying {
        position: usize,
        vector: u32,
    },
    Position,
    PointSize,
    PointCoord,
    ClipDistance(u32),
    CullDistance(u32),
    VertexId,
    InstanceId,
    IsFrontFace,
    SampleIndex,
    /// The offset of the current sample from the pixel's centre. It is computed, and is in no signature.
    SampleOffset,
    Coverage,
    Target(u32),
    Depth(DepthLayout),
}

#[derive(Default)]
pub(super) struct Entry<'a> {
    /// Each with the l-value that it is copied to.
    pub inputs: Vec<(Port, Node<'a>)>,
    /// Assignments that run before `main`. Unlike the author's, they may write to inputs and built-in uniforms.
    pub prologue: Vec<Node<'a>>,
    /// Each with the pure expression that it gets after `main`.
    pub outputs: Vec<(Port, Node<'a>)>,
    /// The vectors of the active varyings. Past [`MOST_VECTORS_IN_STAGE`], they have no ports.
    pub varying_vectors: u64,
}

/// The ports of an [`Entry`] in its order, with their types. It is what a link needs to know of a stage's code.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ports {
    pub inputs: Vec<(Port, Ty)>,
    pub outputs: Vec<(Port, Ty)>,
}

impl<'a> Entry<'a> {
    pub fn new(module: &mut Module<'a>, usage: &Usage, limits: &Limits) -> Entry<'a> {
        let mut builder = Builder { module, usage, entry: Entry::default() };
        builder.builtin_uniforms();
        if builder.module.stage == Some(Stage::Vertex) {
            builder.vertex();
        } else {
            builder.fragment(limits);
        }
        builder.entry
    }

    pub fn ports(&self) -> Ports {
        let typed = |list: &[(Port, Node<'a>)]| list.iter().map(|(port, node)| (*port, node.ty())).collect();
        Ports { inputs: typed(&self.inputs), outputs: typed(&self.outputs) }
    }
}

struct Builder<'a, 'b> {
    module: &'b mut Module<'a>,
    usage: &'b Usage,
    entry: Entry<'a>,
}

impl<'a> Builder<'a, '_> {
    /// A use of the built-in variable, if code that can run has one.
    fn active(&self, builtin: BuiltinVariable) -> Option<Node<'a>> {
        let id = self.module.builtin_variable(builtin).filter(|&id| self.usage.is_active(id))?;
        Some(self.module.variable(id))
    }

    fn assign(&mut self, target: Node<'a>, value: Node<'a>) {
        self.entry.prologue.push(self.module.assign(target, value));
    }

    /// Components of `vector`, in a row.
    fn components(&self, vector: Node<'a>, range: std::ops::Range<u8>) -> Node<'a> {
        self.module.swizzle(vector, crate::tree::Swizzle::new(range))
    }

    fn builtin_uniforms(&mut self) {
        if let Some(range) = self.active(BuiltinVariable::DepthRange) {
            let given = driver::DEPTH_RANGE.read(self.module);
            for field in 0..3 {
                self.assign(self.module.field(range, field.into()), self.components(given, field..field + 1));
            }
        }
        for (builtin, constant) in
            [(BuiltinVariable::DrawId, driver::DRAW_ID), (BuiltinVariable::ViewId, driver::VIEW_ID)]
        {
            if let Some(variable) = self.active(builtin) {
                let given = constant.read(self.module);
                self.assign(variable, given);
            }
        }
        if let Some(count) = self.active(BuiltinVariable::NumSamples) {
            let arguments = [driver::SAMPLE_COUNT.read(self.module), self.module.int(1)];
            self.assign(count, self.module.builtin(Builtin::Max, Ty::INT, &arguments));
        }
    }

    /// The ports of the active variables with this `storage` that `is_wanted` picks.
    fn varyings(&mut self, storage: Storage, is_wanted: fn(Option<BuiltinVariable>) -> bool) -> Vec<(Port, Node<'a>)> {
        let (mut ports, mut vectors) = (Vec::new(), Vec::new());
        for (position, (id, variable)) in self.module.variables().filter(|(_, it)| it.storage == storage).enumerate() {
            // A link that passes a larger one on fails anyway.
            let is_small = self.module.types.components(variable.ty) <= 4 * MOST_VECTORS_IN_VARYING;
            if self.usage.is_active(id) && is_wanted(variable.builtin) && is_small {
                push_vectors(self.module, self.module.variable(id), &mut vectors);
                self.entry.varying_vectors += vectors.len() as u64;
                if self.entry.varying_vectors > MOST_VECTORS_IN_STAGE {
                    break;
                }
                ports.extend(
                    vectors.drain(..).zip(0..).map(|(node, vector)| (Port::Varying { position, vector }, node)),
                );
            }
        }
        ports
    }
}

/// Appends each scalar, vector and matrix column of `value`. The limit on nested structs bounds the recursion.
fn push_vectors<'a>(module: &Module<'a>, value: Node<'a>, vectors: &mut Vec<Node<'a>>) {
    let ty = value.ty();
    if ty.is_struct() {
        (0..module.types.fields(ty).len() as u32).for_each(|at| push_vectors(module, module.field(value, at), vectors));
    } else if let Some((_, count)) = module.types.indexed(ty).filter(|_| !ty.is_vector()) {
        (0..count as i32).for_each(|at| push_vectors(module, module.index(value, module.int(at)), vectors));
    } else {
        vectors.push(value);
    }
}
