//! The typed tree, and the traverser through which everything reads and rewrites it.
//!
//! Nodes are immutable and `Copy`, and live in an [`Arena`]. A [`Module`] holds the root and the tables that ids
//! point into, and builds new nodes. This module knows no front end, pass or writer.

mod arena;
mod build;
pub(crate) mod builtins;
pub(crate) mod call_graph;
mod fold;
pub(crate) mod layout;
mod module;
mod node;
mod operator;
mod scalar;
mod summary;
mod symbols;
mod traverse;
mod ty;
mod types;

pub use arena::Arena;
pub use builtins::{Builtin, BuiltinVariable, Level, Lookup};
pub(crate) use module::Provenance;
pub use module::{DepthLayout, Language, Module};
pub use node::{Hint, Kind, Node, NodeKey};
pub use operator::{BinaryOp, Swizzle, UnaryOp};
pub use scalar::{Scalar, ScalarKind};
pub use summary::Has;
pub use symbols::{
    BlockId, Direction, Function, FunctionId, Interpolation, PluginId, Precision, Sampling, Storage, UniformBlock,
    Variable, VariableId,
};
pub use traverse::{Cx, Edit, Flow, Mode, Read, Traverser, Visit, rewrite, rewrite_node, walk, walk_node};
pub use ty::{Sampler, Shape, Ty};
pub use types::{Field, Object, Struct, Types};

pub use crate::source::{Name, Span};
