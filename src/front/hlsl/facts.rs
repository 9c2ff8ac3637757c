//! What HLSL says about variables, fields and functions that the tree has no place for.

use foldhash::{HashMap, HashSet};

use super::attributes::Attribute;
use super::declarations::Modifiers;
use super::expressions::Parameter;
use crate::diagnostic::Diagnostic;
use crate::tree::{FunctionId, Name, Span, Ty, VariableId};

/// From `register(t3, space1)`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Register {
    /// The letter, in lower case, and the number.
    pub slot: Option<(char, u32)>,
    pub space: u32,
    pub span: Span,
}

/// All that a declaration says apart from a name, a type and a value.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Decoration {
    pub modifiers: Modifiers,
    /// The semantic's one token.
    pub semantic: Option<Span>,
    pub register: Option<Register>,
    /// In bytes.
    pub packoffset: Option<(u64, Span)>,
    /// For a bit field: its first bit within its integer, and its width.
    pub bits: Option<(u8, u8)>,
    /// For a field of a ray's payload: whether it has `read(…)`, and whether it has `write(…)`.
    pub access: (bool, bool),
}

#[derive(Default)]
pub(super) struct FunctionFacts {
    /// Those of all its declarations, each once.
    pub attributes: Vec<Attribute>,
    pub result: Decoration,
    /// For a method that is not static: the type of `this`, which the tree has as a first parameter.
    pub object: Option<Ty>,
    /// Its parameters, without `this`.
    pub passing: Vec<Parameter>,
    /// How many parameters have no default.
    pub required: usize,
    pub is_defined: bool,
    /// What a compiler refuses only when it makes code for the function.
    pub faults_if_reached: Vec<Diagnostic<Span>>,
    /// An overload that differs only in which parameters it writes.
    pub twin: Option<FunctionId>,
    /// What its `patchconstantfunc` names.
    pub patch_function: Option<FunctionId>,
}

impl FunctionFacts {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

/// A `cbuffer` or `tbuffer`.
pub(super) struct Buffer {
    pub is_texture: bool,
    pub register: Option<Register>,
    pub members: Vec<VariableId>,
    /// The namespaces around it, outermost first.
    pub qualifiers: Vec<Name>,
}

#[derive(Default)]
pub(crate) struct Facts {
    /// For parameters, and globals that have any.
    pub(super) variables: HashMap<VariableId, Decoration>,
    /// For uniforms in a namespace: the namespaces around each, outermost first.
    pub(super) qualifiers: HashMap<VariableId, Vec<Name>>,
    /// The structs that have `[raypayload]`.
    pub(super) payloads: HashSet<Ty>,
    /// The size of each `groupshared` variable.
    pub(super) shared_bytes: HashMap<VariableId, u64>,
    /// The size of an element of each structured buffer.
    pub(super) element_bytes: HashMap<VariableId, u64>,
    /// By struct and position, for fields that have any.
    pub(super) fields: HashMap<(Ty, usize), Decoration>,
    /// For each struct that inherits: its base, whose fields are also its own first ones.
    pub(super) bases: HashMap<Ty, Ty>,
    pub(super) inherited_fields: u64,
    /// By `FunctionId`.
    pub(super) functions: Vec<FunctionFacts>,
    /// By `BlockId`.
    pub(super) buffers: Vec<Buffer>,
    /// Those that the shader has needed so far.
    pub(super) builtin_structs: Vec<(&'static str, Ty)>,
    /// The global functions that have the entry point's name and a body.
    pub named_entries: Vec<FunctionId>,
}

impl Facts {
    pub(super) fn variable(&self, id: VariableId) -> Decoration {
        self.variables.get(&id).copied().unwrap_or_default()
    }

    pub(super) fn field(&self, ty: Ty, position: usize) -> Decoration {
        self.fields.get(&(ty, position)).copied().unwrap_or_default()
    }

    /// The type, then its base, then that one's.
    pub(super) fn ancestry(&self, ty: Ty) -> impl Iterator<Item = Ty> {
        std::iter::successors(Some(ty), |derived| self.bases.get(derived).copied())
    }

    pub(super) fn function(&self, id: FunctionId) -> &FunctionFacts {
        &self.functions[id.index()]
    }
}
