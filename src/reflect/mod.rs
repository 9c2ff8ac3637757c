//! What a shader declares, as owned data that outlives its tree.

mod bindings;
mod collect;
mod flatten;
mod gl_enums;
mod lookup;
mod names;
pub(crate) mod naming;
mod outputs;
pub(crate) mod packing;
mod program;
#[cfg(feature = "serde")]
mod stored;

use std::sync::Arc;

pub use bindings::{Binding, BlockBinding};
pub(crate) use bindings::{Bindings, check_count};
pub(crate) use collect::collect;
pub(crate) use flatten::{FlatSize, LONGEST_LIST, leaves};
pub use lookup::UniformLocation;
pub use packing::fits_in_rows;
pub use program::{ActiveAttribute, ActiveBlock, ActiveUniform, BlockMember, Placement, ProgramInterface};
#[cfg(feature = "serde")]
pub(crate) use stored::StoredInterface;

use crate::source::Location;
use crate::tree::layout::Cursor;
use crate::tree::{BuiltinVariable, Interpolation, Precision, Sampling, Ty};

/// All that is known of a compiled stage apart from its code. The programs that it is linked into share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reflection {
    pub interface: Interface,
    pub bindings: Bindings,
}

/// Every declaration through which a stage meets the host or the other stage, used or not, in the order of the source.
///
/// The built-in variables that the shader mentions are among them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Interface {
    /// A vertex shader's inputs.
    pub attributes: Vec<ShaderVariable>,
    /// The uniforms outside any block, samplers included.
    pub uniforms: Vec<ShaderVariable>,
    /// The uniform blocks.
    pub blocks: Vec<Block>,
    /// A vertex shader's outputs, or a fragment shader's inputs.
    pub varyings: Vec<ShaderVariable>,
    /// A fragment shader's outputs.
    pub outputs: Vec<ShaderVariable>,
    /// From `layout(num_views = …) in;`.
    pub view_count: Option<u32>,
}

/// A variable of an [`Interface`], or a member of a struct or block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShaderVariable {
    /// Its name in the source.
    pub name: String,
    /// Its name in the translated code.
    pub mapped_name: String,
    /// Its type; for an array, that of an element.
    pub ty: VariableType,
    /// Its length, if it is an array.
    pub array_size: Option<u32>,
    /// Its precision, stated or by default.
    pub precision: Precision,
    /// Which built-in variable it is, if any.
    pub builtin: Option<BuiltinVariable>,
    /// Whether the source mentions it anywhere after its declaration. False for the fields of a struct.
    pub is_statically_used: bool,
    /// Whether `main`, or a function that it reaches, mentions it. False for the fields of a struct.
    pub is_active: bool,
    /// Whether it is `invariant`.
    pub is_invariant: bool,
    /// For a varying.
    pub interpolation: Interpolation,
    /// For a varying.
    pub sampling: Sampling,
    /// From `layout(location = …)`.
    pub location: Option<u32>,
    /// From `layout(index = …)`.
    pub blend_index: Option<u32>,
    /// For a member of a block: whether its matrices are stored by row.
    pub is_row_major: bool,
    /// Its name in the source.
    pub declared_at: Location,
    /// For a uniform: whether a host's pass or plugin added it, so that the GL API does not list it.
    pub is_hidden: bool,
    /// For an output: whether dual-source blending leaves it no draw buffer, so that the code lacks it.
    pub(crate) is_dropped: bool,
}

/// The type of a [`ShaderVariable`].
#[derive(Clone, Debug)]
pub enum VariableType {
    /// A scalar, vector, matrix or sampler.
    Basic(Ty),
    /// A struct. Variables of one struct share it.
    Struct(Arc<StructType>),
}

/// A struct in an [`Interface`].
#[derive(Debug)]
#[non_exhaustive]
pub struct StructType {
    /// Its name; empty if it has none.
    pub name: String,
    /// Its members, in order.
    pub fields: Vec<ShaderVariable>,
    flat_size: FlatSize,
    rows: u64,
    has_data: bool,
}

/// A uniform block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// The block's own name.
    pub name: String,
    /// That name in the translated code.
    pub mapped_name: String,
    /// The name through which the shader reaches its members, if it has one.
    pub instance_name: Option<String>,
    /// Its length, if it is an array of blocks.
    pub array_size: Option<u32>,
    /// Its members, in order.
    pub members: Vec<ShaderVariable>,
    /// Its size in std140 layout.
    pub bytes: u64,
    /// Whether the source mentions any of its members.
    pub is_statically_used: bool,
    /// Whether `main`, or a function that it reaches, does.
    pub is_active: bool,
    /// Its name in the source.
    pub declared_at: Location,
}

impl ShaderVariable {
    /// Its type as the author would write it, such as `Light[4]`.
    pub fn type_name(&self) -> String {
        let element = match &self.ty {
            VariableType::Basic(ty) => ty.to_string(),
            VariableType::Struct(declared) if declared.name.is_empty() => "struct".to_owned(),
            VariableType::Struct(declared) => declared.name.clone(),
        };
        self.array_size.map_or(element.clone(), |size| format!("{element}[{size}]"))
    }

    /// Its type, unless that is a struct.
    pub fn basic_type(&self) -> Option<Ty> {
        if let VariableType::Basic(ty) = self.ty { Some(ty) } else { None }
    }

    /// The members of its struct; none for any other type.
    pub fn fields(&self) -> &[ShaderVariable] {
        if let VariableType::Struct(declared) = &self.ty { &declared.fields } else { &[] }
    }
}

impl Block {
    /// The name and the mapped name of each of its elements, or its own if it is no array.
    fn element_names(&self) -> impl Iterator<Item = [String; 2]> {
        (0..self.array_size.unwrap_or(1)).map(|element| {
            let named =
                |name: &String| if self.array_size.is_some() { format!("{name}[{element}]") } else { name.clone() };
            [&self.name, &self.mapped_name].map(named)
        })
    }

    /// Its members as the GL API lists them, with their std140 offsets and strides.
    ///
    /// Empty for a block whose list would pass 262,144 entries, counting one more for every 256 bytes of names. Such a
    /// list could exhaust memory, and the block cannot link under the default `MaxFlattenedVariables`.
    pub fn uniforms(&self) -> Vec<Binding> {
        let (mut cursor, mut found) = (Cursor::std140(), Vec::new());
        if self.flat_size().weight() > LONGEST_LIST {
            return found;
        }
        for member in &self.members {
            leaves(member, &mut cursor, &mut |leaf| found.push(leaf));
        }
        for leaf in found.iter_mut().filter(|_| self.instance_name.is_some()) {
            leaf.name = format!("{}.{}", self.name, leaf.name);
            leaf.mapped_name = format!("{}.{}", self.mapped_name, leaf.mapped_name);
        }
        found
    }
}
