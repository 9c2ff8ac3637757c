//! Passes that read a tree and return facts about it.

mod counted_loop;
mod definite_assignment;
mod dependencies;
mod discontinuity;
mod evaluate;
mod glsl_version;
mod gradients;
mod inlining;
mod mapped_names;
mod ranges;
mod repetition;
mod search_symbol;
mod steady_loops;
mod unique_names;
mod usage;
mod writes;

pub use counted_loop::CountedLoop;
pub(crate) use counted_loop::HeaderPart;
pub(crate) use definite_assignment::{Components, DefiniteAssignment, Unwritten, selected_components};
pub use dependencies::{DependencyGraph, Flows, Test, Vertex, VertexId};
pub use discontinuity::Divergence;
pub use evaluate::evaluate;
pub use glsl_version::{Feature, GlslNeeds};
pub use gradients::Gradients;
pub(crate) use inlining::inlined_size;
pub use inlining::{CallSite, call_sites, inlined_copies, node_count};
pub(crate) use mapped_names::stable_hash;
pub use mapped_names::{Collision, MappedNames};
pub(crate) use ranges::{Arithmetic, Interval, Ranges};
pub(crate) use repetition::Repetition;
pub use search_symbol::search_symbol;
pub(crate) use steady_loops::SteadyLoops;
pub use unique_names::UniqueNames;
pub use usage::Usage;
pub use writes::Writes;

pub use crate::tree::call_graph::{Call, CallGraph};
