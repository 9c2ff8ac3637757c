//! What a check finds out about a valid shader.

use super::Stage;
use crate::diagnostic::Diagnostics;
use crate::source::Location;

/// A valid HLSL shader or library.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shader {
    /// One, or for a library any number, in the order of declaration.
    pub entry_points: Vec<EntryPoint>,
    /// Every resource, used or not, in the order of declaration. Loose uniforms are in a buffer called `$Globals`,
    /// and before shader model 6 the entry point's `uniform` parameters in one called `$Params`.
    pub resources: Vec<Resource>,
    /// What is valid, and probably not meant.
    pub warnings: Diagnostics,
}

/// A function that the pipeline calls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The function's name.
    pub name: String,
    /// What it is run for.
    pub stage: Stage,
    /// From `numthreads`.
    pub threads: Option<[u32; 3]>,
    /// What it reads from the pipeline.
    pub inputs: Vec<Element>,
    /// What it gives the pipeline.
    pub outputs: Vec<Element>,
    /// For a hull shader: what its patch constant function gives.
    pub patch_constants: Vec<Element>,
    /// The positions in [`Shader::resources`] of those that it, or a function that it reaches, mentions.
    pub resources: Vec<usize>,
    /// Its name in the definition.
    pub at: Location,
}

/// One value of a signature: a scalar, vector or matrix, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Element {
    /// The way to it from a parameter or from `return`, such as `corner.uv`.
    pub name: String,
    /// Its type, such as `float4`.
    pub type_name: String,
    /// Its semantic as written, without the number.
    pub semantic: String,
    /// The semantic's number.
    pub index: u32,
    /// How many numbers it takes, from `index` on.
    pub rows: u32,
    /// Whether the semantic is a system value.
    pub is_system_value: bool,
    /// The interpolation modifiers that apply to it, such as `centroid`.
    pub interpolation: Vec<&'static str>,
}

/// The kind of register that a resource is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RegisterClass {
    /// `b`
    ConstantBuffer,
    /// `t`
    ShaderResource,
    /// `u`
    UnorderedAccess,
    /// `s`
    Sampler,
}

impl RegisterClass {
    /// The letter that its registers start with.
    pub fn letter(self) -> char {
        match self {
            RegisterClass::ConstantBuffer => 'b',
            RegisterClass::ShaderResource => 't',
            RegisterClass::UnorderedAccess => 'u',
            RegisterClass::Sampler => 's',
        }
    }
}

/// A constant buffer, texture, buffer or sampler, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resource {
    /// Its name, after any namespaces, as in `Sky::clouds`.
    pub name: String,
    /// `cbuffer`, `tbuffer`, or the type of one element, such as `Texture2D<float4>`.
    pub type_name: String,
    /// The kind of register that it takes.
    pub class: RegisterClass,
    /// Its first register. Absent where the source leaves the choice to the compiler.
    pub register: Option<u32>,
    /// Its register space.
    pub space: u32,
    /// How many registers it takes. Absent for an array without a bound.
    pub count: Option<u32>,
    /// For a constant or texture buffer: its size, a multiple of 16.
    pub bytes: Option<u32>,
    /// For a constant or texture buffer: its values, with structs flattened.
    pub constants: Vec<Constant>,
}

/// A scalar, vector or matrix in a constant buffer, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constant {
    /// Its name, such as `lights[1].color`.
    pub name: String,
    /// Its type, such as `float4x4[2]`.
    pub type_name: String,
    /// Where it starts in the buffer, in bytes.
    pub offset: u32,
    /// The bytes from its start to the end of its last component.
    pub bytes: u32,
    /// For an array: the bytes from one innermost element to the next.
    pub array_stride: u32,
    /// For a matrix: whether each register holds a row, and not a column.
    pub is_row_major: bool,
    /// For a bit field: the bits that it takes of the integer at `offset`, counted from the lowest.
    pub bits: Option<std::ops::Range<u32>>,
}
